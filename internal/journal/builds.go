package journal

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"time"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// A build is made in a yard of its own and then moved into the project. It can be made again, so it is
// no transaction. The journal only remembers what it delivered, and replaces nothing else.

const (
	yardsFolder  = project.StateFolder + "/yards"
	buildsFile   = project.StateFolder + "/builds"
	buildsFormat = 1
	// No export runs for longer than a job.
	yardLife = 2 * contract.MaxJobSeconds * time.Second
)

// Yard is an empty folder, on the project's disk, for a program to write a build into.
type Yard struct {
	// Dir is absolute.
	Dir     string
	name    string
	journal *Journal
}

// builds gives, for each path, the digests of what was delivered there. The one before the last stays,
// since a delivery may be cut off.
type builds struct {
	Format  int                       `json:"format"`
	Digests map[project.Path][]string `json:"digests"`
}

// OpenYard returns a new yard, which the caller must close.
func (j *Journal) OpenYard(ctx context.Context) (*Yard, error) {
	y := &Yard{name: yardsFolder + "/" + rand.Text(), journal: j}
	return y, j.withHome(ctx, func(h *home) error {
		if err := h.clearUnless(yardsFolder, fs.ModeDir); err != nil {
			return err
		}
		left, _ := fs.ReadDir(h.disk.FS(), yardsFolder)
		for _, entry := range left {
			if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > yardLife {
				_ = h.disk.RemoveAll(yardsFolder + "/" + entry.Name())
			}
		}
		y.Dir = h.absolute(y.name)
		return h.disk.MkdirAll(y.name, privateFolder)
	})
}

// Close removes the yard with what was not delivered.
func (y *Yard) Close() { _ = y.journal.root.Disk().RemoveAll(y.name) }

// MayReplace returns the conflict if something is at p that no delivery left as it is.
func (y *Yard) MayReplace(p project.Path) error {
	_, err := readBuilds(y.journal.root).replaceable(y.journal.root, p)
	return err
}

// Deliver moves each file and folder of the yard into a folder of the project, and lists them. A folder
// that it has to create is hidden from Godot.
func (y *Yard) Deliver(ctx context.Context, folder project.Path) (delivered []api.ListedFile, err error) {
	root := y.journal.root
	entries, err := fs.ReadDir(root.Disk().FS(), y.name)
	if err != nil {
		return nil, writeFailure(err)
	}
	for _, entry := range entries {
		digest, size, err := digestOf(root, y.name+"/"+entry.Name())
		if err != nil {
			return nil, writeFailure(err)
		}
		delivered = append(delivered, api.ListedFile{Path: folder.Join(entry.Name()).String(), Size: size, SHA256: digest})
	}
	return delivered, y.journal.withHome(ctx, func(h *home) error {
		known := readBuilds(h.root)
		for i, entry := range entries {
			target := folder.Join(entry.Name())
			present, err := known.replaceable(root, target)
			if err != nil {
				return err
			}
			known.Digests[target] = []string{present, delivered[i].SHA256}
		}
		if err := errors.Join(h.replaceJSON(buildsFile, known), h.makeBuildFolder(folder)); err != nil {
			return err
		}
		return y.moveAll(entries, folder)
	})
}

func (y *Yard) moveAll(entries []fs.DirEntry, folder project.Path) error {
	disk := y.journal.root.Disk()
	for _, entry := range entries {
		target := string(folder.Join(entry.Name()))
		var err error
		if entry.IsDir() {
			err = disk.RemoveAll(target)
		}
		if err = errors.Join(err, disk.Rename(y.name+"/"+entry.Name(), target)); err != nil {
			return fault.Unavailable("project: only a part of the build reached %s: %w", folder, err).Next("Stop the old build if it runs, and export again.")
		}
	}
	return nil
}

func (h *home) makeBuildFolder(folder project.Path) error {
	if _, err := h.root.Stat(folder); !project.IsMissing(err) {
		return err
	}
	if err := h.disk.MkdirAll(string(folder), defaultFolder); err != nil {
		return err
	}
	return h.disk.WriteFile(string(folder.Join(".gdignore")), nil, defaultFile)
}

// readBuilds knows of no build if the record is missing or damaged, which errs towards keeping files.
func readBuilds(root *project.Root) builds {
	var known builds
	if record, _ := root.ReadOwn(buildsFile); json.Unmarshal(record, &known) == nil && known.Format == buildsFormat && known.Digests != nil {
		return known
	}
	return builds{buildsFormat, map[project.Path][]string{}}
}

// replaceable returns the digest of what is at p, or "" if nothing is.
func (b builds) replaceable(root *project.Root, p project.Path) (digest string, err error) {
	if _, err = root.Stat(p); project.IsMissing(err) {
		return "", nil
	}
	if err == nil && b.Digests[p] != nil {
		digest, _, err = digestOf(root, string(p))
	}
	if err == nil && (digest == "" || !slices.Contains(b.Digests[p], digest)) {
		err = fault.Conflict("%s is there, and is not as an export by this server left it", p).Next("Export to another path, or delete that first.")
	}
	return digest, err
}

// digestOf gives a file's SHA-256, or one over the names and contents in a folder.
func digestOf(root *project.Root, name string) (digest string, size int64, err error) {
	sum := sha256.New()
	err = fs.WalkDir(root.Disk().FS(), name, func(below string, entry fs.DirEntry, err error) error {
		if below != name {
			fmt.Fprintf(sum, "%q", below[len(name):])
		}
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		file, err := root.OpenOwn(below)
		if err != nil {
			return err
		}
		defer file.Close()
		count, err := io.Copy(sum, file)
		size += count
		return err
	})
	return hex.EncodeToString(sum.Sum(nil)), size, err
}
