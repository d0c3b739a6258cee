package files

import (
	"context"
	"fmt"
	"io/fs"
	"slices"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
	"godot-mcp/internal/refs"
)

// taken is what a move or a delete takes from its place.
type taken struct {
	path     project.Path
	isFolder bool
	files    []Entry
}

// take returns a file or a folder that still has the expected hash.
func take(ctx context.Context, root *project.Root, given, expected string) (*taken, error) {
	p, err := root.Resolve(given)
	if err != nil {
		return nil, err
	}
	if p == project.Top || project.Fold(string(p)) == string(project.Settings) {
		return nil, fault.Denied("there would be no project without %s", p).Next("Name a file or a folder inside the project.")
	}
	info, err := root.Stat(p)
	if err != nil {
		return nil, root.Missing(p)
	}
	source := &taken{path: p, isFolder: info.IsDir()}
	var sum string
	if source.isFolder {
		var folder Folder
		folder, err = FolderDigest(ctx, root, p)
		source.files, sum = folder.Files, folder.Digest
	} else {
		sum, err = root.Hash(p)
		source.files = []Entry{{Path: p, SHA256: sum}}
	}
	switch {
	case err != nil:
		return nil, err
	case len(source.files) == 0:
		return nil, fault.Unsupported("the folder %s holds no file", p).Next("Leave it: folders come with their first file and go with their last.")
	case sum != expected:
		return nil, fault.Conflict("%s has changed since it was read: its sha256 is now %s%.0w", p, sum, project.Stale{Path: p, SHA256: sum}).
			Next("Look at it again with %s, and repeat the call with that sha256.", contract.ToolProjectFilesList)
	}
	return source, nil
}

// addCompanions takes those of some files that exist.
func (t *taken) addCompanions(root *project.Root, companions []project.Path) error {
	for _, p := range companions {
		// A name may be too long to have a sidecar.
		if info, err := root.Stat(p); project.IsMissing(err) || p.Check() != nil || err == nil && info.IsDir() {
			continue
		}
		sum, err := root.Hash(p)
		if err != nil {
			return err
		}
		t.files = append(t.files, Entry{Path: p, SHA256: sum})
	}
	return nil
}

// leftNotes names what stays in a folder because no tool touches it, such as links and empty folders.
func (t *taken) leftNotes(root *project.Root) (notes []string) {
	if !t.isFolder {
		return nil
	}
	goes := map[project.Path]bool{t.path: true}
	for _, file := range t.files {
		for p := file.Path; !goes[p]; p = p.Dir() {
			goes[p] = true
		}
	}
	look := func(dir project.Path) {
		names, _ := root.Names(dir) // It was read a moment ago.
		slices.Sort(names)
		for _, name := range names {
			if p := dir.Join(name); !goes[p] {
				notes = append(notes, fmt.Sprintf("%s stays, as it is a link, an empty folder or off limits.", p))
			}
		}
	}
	look(t.path)
	_ = root.Walk(t.path, func(p project.Path, entry fs.DirEntry) error {
		if entry.IsDir() && goes[p] {
			look(p)
		}
		return nil
	})
	return notes
}

// referenceNotes gives a note for each reference that keep accepts. The format takes its place and what it says.
func referenceNotes(format string, references []refs.Reference, keep func(refs.Reference) bool) (notes []string) {
	for _, r := range references {
		if keep == nil || keep(r) {
			notes = append(notes, fmt.Sprintf(format, r.Place(), r.Written))
		}
	}
	return notes
}
