package workspace

import (
	"cmp"
	"context"
	"errors"
	"os"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
)

// Create writes a project's first files into a folder that need not exist, and makes that project the
// workspace's. Where there is one already, the write goes to that, so a repeated call is replayed.
func (w *Workspace) Create(ctx context.Context, request journal.Request, folder string, planner journal.Planner) (*api.WriteResult, error) {
	writes, err := w.Journal()
	if err == nil {
		return writes.Write(ctx, request, planner)
	}
	if !fault.Is(err, contract.CodeUnavailable) {
		return nil, err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.root != nil {
		return nil, cmp.Or[error](w.root.CheckPlace(), fault.Conflict("another call has just created the project in %s", w.root.Dir()))
	}
	dir, err := project.PlaceNew(w.config.Project, w.config.WorkDir, folder)
	if err != nil {
		return nil, err
	}
	result, err := writeInto(ctx, dir, request, planner)
	if err != nil {
		return nil, err
	}
	result.Notes = append(result.Notes, "Its folder is "+dir)
	if !request.DryRun {
		w.config.Project = dir
	}
	return result, nil
}

func writeInto(ctx context.Context, dir string, request journal.Request, planner journal.Planner) (result *api.WriteResult, err error) {
	if _, err = os.Stat(dir); project.IsMissing(err) {
		if request.DryRun {
			dir, err = os.MkdirTemp("", "godot-mcp-empty-")
		} else {
			err = os.MkdirAll(dir, 0o777)
		}
		defer func() { _ = os.Remove(dir) }() // This takes only a folder that stayed empty.
	}
	if err != nil {
		return nil, fault.Denied("the project's folder cannot be made: %w", err).Next("Choose a folder that this user may write to.")
	}
	root, err := project.Open(dir)
	if err != nil {
		return nil, err
	}
	writes := journal.New(root, false)
	defer func() { err = errors.Join(err, writes.Close(), root.Close()) }()
	return writes.Write(ctx, request, planner)
}
