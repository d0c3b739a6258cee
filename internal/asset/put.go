package asset

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/picture"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

// checkedText are the files that the text tools check before they write them.
const checkedText = ".gd .tscn .tres .import .uid .godot"

// Put plans a file that one call brings whole.
func Put(ctx context.Context, view workspace.View, in *api.AssetPutInput) (journal.Plan, error) {
	p, content, err := received(view.Root, in)
	if err != nil {
		return journal.Plan{}, err
	}
	if in.Offset.Value > 0 || in.Size.Or(int64(len(content))) != int64(len(content)) {
		return journal.Plan{}, fault.Invalid("content is not the whole file").
			Next("Send each chunk in a call of its own, with offset and the whole file's size and sha256.")
	}
	if in.SHA256.Set && project.Sum(content) != in.SHA256.Value {
		return journal.Plan{}, fault.Invalid("content has the sha256 %s, and not the one given", project.Sum(content)).
			Next("Encode the file again. If content is only a chunk, add offset and the whole file's size.")
	}
	return planPut(ctx, view, journal.Change{Path: p, Expected: in.ExpectedSha256.Value, Data: content}, bytes.NewReader(content))
}

// received checks what is the same for a whole file and a chunk.
func received(root *project.Root, in *api.AssetPutInput) (project.Path, []byte, error) {
	p, err := root.Resolve(in.Path)
	switch {
	case err != nil:
		return "", nil, err
	case strings.HasSuffix(in.Path, "/"):
		return "", nil, fault.Invalid("%q names a folder", in.Path).Next("Give the path of a file. Its folders are created with it.")
	case hasExtension(p, checkedText):
		return "", nil, fault.Invalid("%s is text that Godot parses", p).Next("Write it with %s or %s, which check it.", contract.ToolFileCreate, contract.ToolFilePatch)
	case in.Size.Value > contract.MaxAssetBytes:
		return "", nil, fault.Invalid("size is past the limit of %d GiB for an asset", contract.MaxAssetBytes>>30).Next("Copy the file into the project by other means.")
	}
	content, err := base64.StdEncoding.DecodeString(in.Content)
	if err != nil {
		return "", nil, fault.Invalid("content is not base64: %v", err).Next("Use the standard alphabet with padding, and no data: prefix.")
	}
	if len(content) > contract.MaxChunkBytes {
		return "", nil, fault.Invalid("content is past the limit of %d MiB for one call", contract.MaxChunkBytes>>20).
			Next("Send it in chunks, each with offset and the whole file's size and sha256.")
	}
	return p, content, nil
}

func planPut(ctx context.Context, view workspace.View, change journal.Change, content io.Reader) (journal.Plan, error) {
	companions, err := Companions(ctx, view, change.Path)
	if err != nil {
		return journal.Plan{}, err
	}
	plan := journal.Plan{Subject: change.Path, Changes: append([]journal.Change{change}, companions...)}
	if _, err := picture.SizeIn(change.Path, content); err != nil {
		plan.Report.Notes = []string{unreadable(change.Path, err)}
	}
	return plan, nil
}

func unreadable(p project.Path, err error) string {
	return fmt.Sprintf("%s does not start as a %s image does (%.200v), so Godot may fail to import it.", p, p.Ext(), err)
}
