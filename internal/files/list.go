package files

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/paging"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

const (
	defaultLimit = 100
	// Past this much, a folder is hashed only on request: most listings are not for a move or a delete.
	largestUnasked = 1 << 30
	// entryChars covers a listed file but for its path.
	entryChars = len(`{"path":"","size":1000000000000,"sha256":""},`) + 64
)

// List gives a page of the files below a folder, and the folder's digest.
func List(ctx context.Context, view workspace.View, in *api.ProjectFilesListInput) (*api.ProjectFilesListResult, error) {
	root := view.Root
	dir, err := root.Resolve(in.Path.Or(project.Top.String()))
	if err != nil {
		return nil, err
	}
	wanted, err := newFilter(dir, in.Glob.Value, in.Sidecars.Value)
	if err != nil {
		return nil, err
	}
	after, err := cursorIn(dir, in.Cursor.Value)
	if err != nil {
		return nil, err
	}
	// The root can be neither moved nor deleted, so nothing needs its digest.
	withDigest, reach := dir != project.Top && in.Digest.Or(after == ""), wanted
	if withDigest {
		reach = filter{}
	}
	all, err := entriesBelow(ctx, root, dir, reach)
	if project.IsMissing(err) {
		err = root.Missing(dir)
	}
	if err != nil {
		return nil, err
	}
	result := &api.ProjectFilesListResult{Path: dir.String()}
	isFile := len(all) == 1 && all[0].Path == dir
	if withDigest && !isFile {
		addDigest(ctx, root, dir, all, in.Digest.Value, result)
	}
	matching := slices.DeleteFunc(all, func(e Entry) bool { return !isFile && (ctx.Err() != nil || !wanted.accepts(e.Path)) })
	result.Total = len(matching)
	remaining := slices.DeleteFunc(matching, func(e Entry) bool { return project.Compare(e.Path, after) <= 0 })
	page := pageOf(remaining, in.Limit.Or(defaultLimit), roomBeside(dir)-paging.Chars(strings.Join(result.Notes, "")))
	if len(page) < len(remaining) {
		result.NextCursor.SetTo(page[len(page)-1].Path.String())
	}
	if err := addFiles(ctx, root, page, result); err != nil {
		return nil, err
	}
	return result, ctx.Err()
}

// cursorIn gives the last path of the page before. Unlike an offset, it stays right while files come and go.
func cursorIn(dir project.Path, cursor string) (project.Path, error) {
	if cursor != "" && !strings.HasPrefix(cursor, strings.TrimSuffix(dir.String(), "/")+"/") {
		return "", fault.Invalid("the cursor %.200q is not from a listing of %s", cursor, dir).
			Next("Give the nextCursor of the page before, or none to start again.")
	}
	return project.Path(strings.TrimPrefix(cursor, project.Top.String())), nil
}

func pageOf(entries []Entry, limit, room int) []Entry {
	for i, entry := range entries {
		// The last path is there twice, as it is also the cursor.
		pathChars := paging.Chars(entry.Path.String())
		if room -= entryChars + pathChars; i == limit || room < pathChars {
			return entries[:i]
		}
	}
	return entries
}

// addDigest leaves a note in place of a digest that it cannot give, since the listing is of use without.
func addDigest(ctx context.Context, root *project.Root, dir project.Path, all []Entry, asked bool, result *api.ProjectFilesListResult) {
	var size int64
	for _, entry := range all {
		size += sizeOf(root, entry.Path)
	}
	if !asked && size > largestUnasked {
		result.Notes = append(result.Notes, fmt.Sprintf("The folder holds %d MiB. For its sha256, repeat the call with digest: true.", size>>20))
		return
	}
	digest, err := digestOf(ctx, root, dir, all)
	if err != nil {
		result.Notes = append(result.Notes, "The folder has no sha256: "+fault.From(err).Message)
		return
	}
	result.SHA256.SetTo(digest)
}

func addFiles(ctx context.Context, root *project.Root, page []Entry, result *api.ProjectFilesListResult) error {
	result.Files = make([]api.ListedFile, len(page))
	err := project.InParallel(ctx, len(page), func(i int, _ *[]byte) error {
		entry := page[i]
		if entry.SHA256 == "" {
			// One file that cannot be read must not hide the others.
			entry.SHA256, _ = root.Hash(entry.Path)
		}
		result.Files[i] = api.ListedFile{Path: entry.Path.String(), Size: sizeOf(root, entry.Path), SHA256: entry.SHA256}
		return nil
	})
	if slices.ContainsFunc(result.Files, func(file api.ListedFile) bool { return file.SHA256 == "" }) {
		result.Notes = append(result.Notes, "A file with an empty sha256 could not be read.")
	}
	return err
}
