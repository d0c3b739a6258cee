package asset

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/progress"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

var errSpoilt = errors.New("the chunks together do not have the sha256 given")

// IsChunk reports whether a call brings only a part of its file. It decodes nothing.
func IsChunk(in *api.AssetPutInput) bool {
	digits := len(in.Content) - strings.Count(in.Content, "=") - strings.Count(in.Content, "\n") - strings.Count(in.Content, "\r")
	return in.Size.Set && (in.Offset.Value > 0 || int64(digits)*3/4 != in.Size.Value)
}

// PutChunk stores a chunk, and with the last one that was missing writes the file. Only that call is a
// transaction. The others can be repeated as they are.
func PutChunk(ctx context.Context, w *workspace.Workspace, request journal.Request, in *api.AssetPutInput) (*api.WriteResult, error) {
	view, err := w.View()
	if err != nil {
		return nil, err
	}
	writes, err := w.Journal()
	if err != nil {
		return nil, err
	}
	p, chunk, err := receivedChunk(view.Root, in)
	if err != nil {
		return nil, err
	}
	upload := journal.Upload{Path: p, SHA256: in.SHA256.Value, Size: in.Size.Value}
	write := func() (*api.WriteResult, error) {
		return writes.Write(ctx, request, func(root *project.Root) (journal.Plan, error) {
			return planUpload(ctx, w.ViewOf(root), upload, in.ExpectedSha256.Value)
		})
	}
	// The target is checked as an upload starts and as it ends, since hashing it for each chunk is quadratic.
	if begun, ok := journal.UploadTo(view.Root, p); !ok || begun.SHA256 != upload.SHA256 || request.DryRun {
		isThere, err := checkTarget(view.Root, upload, in.ExpectedSha256.Value)
		if err != nil {
			return nil, err
		}
		if isThere {
			return write()
		}
	}
	result := &api.WriteResult{IdempotencyId: cmp.Or(request.IdempotencyID, rand.Text()), Files: []api.FileChange{}}
	if request.DryRun {
		result.DryRun.SetTo(true)
		result.Notes = []string{"The chunk would be taken. The file's hash is checked once all have come."}
		return result, nil
	}
	if upload, err = writes.Receive(ctx, upload, in.Offset.Value, chunk); err != nil {
		return nil, err
	}
	if !upload.IsWhole() {
		result.NextOffset.SetTo(upload.Next())
		result.Notes = []string{fmt.Sprintf("%s is not written yet: %d of %d bytes have come. Go on at offset %d.", p, upload.Received(), upload.Size, upload.Next())}
		return result, nil
	}
	// After any other failure the bytes stay, and repeating one chunk tries again.
	if result, err = write(); err == nil || errors.Is(err, errSpoilt) {
		writes.Discard(ctx, upload.SHA256)
	}
	return result, err
}

func receivedChunk(root *project.Root, in *api.AssetPutInput) (project.Path, []byte, error) {
	p, chunk, err := received(root, in)
	switch {
	case err != nil:
	case !in.SHA256.Set:
		err = fault.Invalid("sha256 is missing").Next("Each chunk needs the sha256 of the whole file.")
	case len(chunk) == 0:
		err = fault.Invalid("the chunk is empty").Next("Give its bytes as base64 in content.")
	case in.Offset.Value > in.Size.Value-int64(len(chunk)):
		err = fault.Invalid("%d bytes at offset %d end past size, %d", len(chunk), in.Offset.Value, in.Size.Value).
			Next("size is that of the whole file. It and offset count bytes, not base64 digits.")
	}
	return p, chunk, err
}

// checkTarget reports whether the file already has the upload's content, or else that it may be written.
func checkTarget(root *project.Root, upload journal.Upload, expected string) (isThere bool, err error) {
	actual, err := root.Hash(upload.Path)
	if err != nil && !project.IsMissing(err) {
		return false, err
	}
	if actual == upload.SHA256 {
		return true, nil
	}
	return false, journal.ExpectHash(upload.Path, actual, expected)
}

func planUpload(ctx context.Context, view workspace.View, upload journal.Upload, expected string) (journal.Plan, error) {
	if isThere, err := checkTarget(view.Root, upload, expected); isThere || err != nil {
		return journal.Plan{Subject: upload.Path}, err
	}
	file, err := journal.OpenUpload(view.Root, upload.SHA256)
	if err != nil {
		return journal.Plan{}, fault.Conflict("the upload to %s is gone", upload.Path).Next("Send it again from offset 0.")
	}
	defer file.Close()
	progress.Reportf(ctx, "checking and writing %s", upload.Path)
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return journal.Plan{}, err
	}
	if actual := hex.EncodeToString(sum.Sum(nil)); actual != upload.SHA256 {
		return journal.Plan{}, fault.Invalid("%w, but %s", errSpoilt, actual).Next("Nothing was written, and the upload is discarded. Send it again from offset 0.")
	}
	return planPut(ctx, view, journal.Change{Path: upload.Path, Expected: expected, Uploaded: upload.SHA256}, io.NewSectionReader(file, 0, upload.Size))
}
