package journal

import (
	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// Change creates, replaces, moves or deletes one file. A plan names each path at most once.
type Change struct {
	Path     project.Path
	Expected string       // the SHA-256 of what it replaces, moves or deletes; "" if Path must not exist
	Data     []byte       // on a move, nil keeps the bytes
	From     project.Path // makes it a move, to a Path that must not exist
	Delete   bool
	Uploaded string // instead of Data: the SHA-256 of a finished Upload, which is streamed
}

// Plan is what a call wants done.
type Plan struct {
	Subject project.Path // the file whose new hash the result carries
	Changes []Change
	Report  api.WriteResult // the tool's own fields: backend, verdicts and notes
}

// Planner makes a plan without touching the disk.
type Planner func(*project.Root) (Plan, error)

// Expect returns the conflict for a stale hash, so that a planner need not work on the wrong bytes.
func Expect(file project.File, expectedSha256 string) error {
	return expect(file.Path, file.SHA256(), expectedSha256)
}

// ExpectHash is Expect for a file that is too large to read, or with actual "" for one that is missing.
func ExpectHash(p project.Path, actual, expected string) error { return expect(p, actual, expected) }

// ExpectIfThere is for a tool that changes a file or else creates it. source is the tool that gives the hash.
func ExpectIfThere(p project.Path, actual string, expected api.OptString, source string) error {
	switch {
	case actual != "" && !expected.Set:
		return fault.Invalid("expectedSha256 is missing%.0w", project.Stale{Path: p, SHA256: actual}).Next("Give that of %s, which %s shows.", p, source)
	case actual == "" && expected.Set:
		return fault.Conflict("%s does not exist", p).Next("Leave expectedSha256 out, and it is created.")
	}
	return expect(p, actual, expected.Value)
}

func expect(p project.Path, actual, expected string) error {
	switch {
	case actual == expected:
		return nil
	case expected == "":
		return fault.Conflict("%s already exists", p).Next("Choose another path, or read the file and change it with its sha256.")
	case actual == "":
		return fault.Conflict("%s no longer exists", p).Next("List the project's files with %s, and plan the change again.", contract.ToolProjectFilesList)
	}
	return fault.Conflict("%s has changed since it was read: its sha256 is now %s%.0w", p, actual, project.Stale{Path: p, SHA256: actual}).
		Next("Read it again, and make the change against what it holds now.")
}

// Verify gives the error that writing a plan to root would give, and writes nothing.
func Verify(root *project.Root, plan Plan) error {
	_, err := fromPlan(root, plan)
	return err
}

// fromPlan confines a plan and checks it against the disk.
func fromPlan(root *project.Root, plan Plan) (*transaction, error) {
	tx := &transaction{subject: plan.Subject, report: plan.Report}
	named := make(map[project.Path]bool, len(plan.Changes))
	for _, change := range plan.Changes {
		slots, err := slotsOf(root, change)
		if err != nil {
			return nil, err
		}
		for _, s := range slots {
			if named[s.Path] {
				return nil, fault.Invalid("the call changes %s twice", s.Path).Next("Change each file once.")
			}
			named[s.Path] = true
			if s.Old.Hash != s.New.Hash {
				tx.Files = append(tx.Files, s)
			}
		}
	}
	tx.Emptied = foldersLeft(root, tx.Files)
	return tx, tx.admit(root)
}

func slotsOf(root *project.Root, change Change) ([]slot, error) {
	target := slot{Path: change.Path, Twin: change.From, data: change.Data}
	var err error
	if change.From == "" {
		hashed := project.File{Data: change.Data}.Hashing()
		if target.Old, err = require(root, change.Path, change.Expected); err != nil || change.Delete {
			return []slot{target}, err
		}
		if change.Uploaded != "" {
			target.New, target.uploaded = version{change.Uploaded, target.Old.Mode}, true
			return []slot{target}, nil
		}
		target.New = version{hashed(), target.Old.Mode}
		if target.data == nil {
			target.data = []byte{}
		}
		return []slot{target}, nil
	}
	source := slot{Path: change.From, Twin: change.Path}
	if _, err = require(root, change.Path, ""); err != nil {
		return nil, err
	}
	if source.Old, err = require(root, change.From, change.Expected); err != nil {
		return nil, err
	}
	if !source.Old.exists() {
		return nil, root.Missing(change.From)
	}
	if target.New = source.Old; change.Data != nil {
		target.New.Hash = project.Sum(change.Data)
	}
	return []slot{target, source}, nil
}

// require returns what a path holds, or the conflict if that is not what was expected.
func require(root *project.Root, p project.Path, expected string) (version, error) {
	found, err := observe(root, p)
	if err != nil {
		return version{}, err
	}
	return found, expect(p, found.Hash, expected)
}

func observe(root *project.Root, p project.Path) (version, error) {
	before, err := root.Stat(p)
	if project.IsMissing(err) {
		return version{}, nil
	}
	if err != nil {
		return version{}, err
	}
	if before.IsDir() {
		return version{}, fault.Conflict("%s is a folder", p).Next("Give the path of a file.")
	}
	hash, err := root.Hash(p)
	if err != nil {
		return version{}, err
	}
	// Hashing a large file takes long enough for someone to save it meanwhile.
	if after, err := root.Stat(p); err != nil || after.Size() != before.Size() || !after.ModTime().Equal(before.ModTime()) {
		return version{}, fault.Conflict("another program is writing %s", p).Next("Read it again once that has finished.")
	}
	return version{hash, before.Mode().Perm()}, nil
}

// foldersLeft returns the folders that may be empty once the files have gone.
func foldersLeft(root *project.Root, files []slot) []folder {
	var folders []folder
	seen := map[project.Path]bool{project.Top: true}
	for _, s := range files {
		for dir := s.Path.Dir(); !s.New.exists() && !seen[dir]; dir = dir.Dir() {
			seen[dir] = true
			if info, err := root.Stat(dir); err == nil {
				folders = append(folders, folder{dir, info.Mode().Perm()})
			}
		}
	}
	return folders
}
