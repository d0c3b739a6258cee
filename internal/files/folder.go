// Package files reads, lists, writes, moves and deletes any file of a project.
package files

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io/fs"

	"godot-mcp/internal/project"
)

// Entry is one file of a folder.
type Entry struct {
	Path   project.Path
	SHA256 string
}

// Folder is every file below a folder, sidecars too, in the order of Root.Walk.
type Folder struct {
	Files []Entry
	// Digest is what a move or a delete of the folder must name. It covers each file's content and
	// its path within the folder, so it survives a move.
	Digest string
}

// FolderDigest hashes every file below dir.
func FolderDigest(ctx context.Context, root *project.Root, dir project.Path) (Folder, error) {
	entries, err := entriesBelow(ctx, root, dir, filter{})
	if err != nil {
		return Folder{}, err
	}
	digest, err := digestOf(ctx, root, dir, entries)
	return Folder{Files: entries, Digest: digest}, err
}

// entriesBelow gives only paths, and passes over the folders in which reach can match nothing.
func entriesBelow(ctx context.Context, root *project.Root, dir project.Path, reach filter) ([]Entry, error) {
	var entries []Entry
	err := root.Walk(dir, func(p project.Path, entry fs.DirEntry) error {
		switch {
		case !entry.IsDir():
			entries = append(entries, Entry{Path: p})
			return nil
		case !reach.enters(p):
			return fs.SkipDir
		}
		return ctx.Err()
	})
	return entries, err
}

// sizeOf is 0 for a file that has gone since its folder was read.
func sizeOf(root *project.Root, p project.Path) int64 {
	if info, err := root.Stat(p); err == nil {
		return info.Size()
	}
	return 0
}

// digestOf fills in the hashes of entries, and sums them up.
func digestOf(ctx context.Context, root *project.Root, dir project.Path, entries []Entry) (string, error) {
	err := project.InParallel(ctx, len(entries), func(i int, _ *[]byte) (err error) {
		entries[i].SHA256, err = root.Hash(entries[i].Path)
		return err
	})
	if err != nil {
		return "", err
	}
	digest := sha256.New()
	for _, entry := range entries {
		digest.Write([]byte(entry.SHA256 + "  " + within(dir, entry.Path) + "\n"))
	}
	return hex.EncodeToString(digest.Sum(nil)), nil
}

// within gives the path of p from the folder dir, which holds it.
func within(dir, p project.Path) string {
	if dir == project.Top {
		return string(p)
	}
	return string(p[min(len(dir)+1, len(p)):])
}
