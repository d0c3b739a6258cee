package files

import (
	"context"

	"godot-mcp/gen/api"
	"godot-mcp/internal/asset"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/options"
	"godot-mcp/internal/patch"
	"godot-mcp/internal/project"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/workspace"
)

// Create plans a new file that holds exactly the content given.
func Create(ctx context.Context, view workspace.View, in *api.FileCreateInput) (journal.Plan, error) {
	return writer{View: view}.create(ctx, in)
}

// Patch plans a change to a text file.
func Patch(ctx context.Context, view workspace.View, in *api.FilePatchInput) (journal.Plan, error) {
	return writer{View: view}.patch(ctx, in)
}

// writer plans the writes of the file tools and the script tools, so that both check alike.
type writer struct {
	workspace.View
	onlyScripts, allowParseErrors bool
}

func (w writer) create(ctx context.Context, in *api.FileCreateInput) (journal.Plan, error) {
	p, err := w.Root.Resolve(in.Path)
	if err != nil {
		return journal.Plan{}, err
	}
	if in.Path[len(in.Path)-1] == '/' {
		return journal.Plan{}, fault.Invalid("%q names a folder", in.Path).Next("Give the path of a file. Its folders are created with it.")
	}
	plan, err := w.planText(ctx, journal.Change{Path: p, Data: []byte(in.Content)}, nil)
	if err != nil {
		return plan, err
	}
	sidecars, err := w.sidecars(ctx, p)
	plan.Changes = append(plan.Changes, sidecars...)
	return plan, err
}

// sidecars gives a new file its UID, so that the next call can refer to it as the editor would.
func (w writer) sidecars(ctx context.Context, p project.Path) ([]journal.Change, error) {
	if !w.Root.KeepsUIDFile(p) {
		return asset.Companions(ctx, w.View, p)
	}
	// One that is there already has a UID by which other files may know this one.
	uidFile := p.Sidecars()[1]
	if _, err := w.Root.Stat(uidFile); !project.IsMissing(err) {
		return nil, nil
	}
	return []journal.Change{{Path: uidFile, Data: []byte(w.Root.NewUID() + "\n")}}, nil
}

func (w writer) patch(ctx context.Context, in *api.FilePatchInput) (journal.Plan, error) {
	file, sum, err := readText(w.Root, in.Path)
	if err != nil {
		return journal.Plan{}, err
	}
	if sum != in.ExpectedSha256 {
		return journal.Plan{}, journal.Expect(file, in.ExpectedSha256)
	}
	data, err := changed(file.Data, &in.Change)
	if err != nil && file.Path.MayHoldCredentials() {
		err = discreetRefusal(file, &in.Change)
	}
	if err != nil {
		return journal.Plan{}, err
	}
	return w.planText(ctx, journal.Change{Path: file.Path, Expected: sum, Data: data}, file.Data)
}

// discreetRefusal says why a change does not fit the text that the caller can read, since the
// refusal quotes the file.
func discreetRefusal(file project.File, change *api.TextChange) error {
	if _, err := changed([]byte(options.HideSecrets(string(file.Data))), change); err != nil {
		return err
	}
	return fault.Invalid("the diff quotes a hidden credential of %s", file.Path).Next("Leave that line out of its context, or give edits by line number.")
}

func changed(data []byte, change *api.TextChange) ([]byte, error) {
	switch {
	case change.Content.Set:
		return patch.Replace(data, change.Content.Value), nil
	case change.RemoveBom.Set && !change.RemoveBom.Value:
		return data, nil
	case change.RemoveBom.Set:
		return patch.Of(data).Body, nil
	case change.UnifiedDiff.Set:
		return patch.Diff(data, change.UnifiedDiff.Value)
	}
	edits := make([]patch.LineEdit, len(change.Edits))
	for i, edit := range change.Edits {
		edits[i] = patch.LineEdit{StartLine: edit.StartLine, EndLine: edit.EndLine, Text: edit.Text}
	}
	return patch.Edit(data, edits)
}

func (w writer) planText(ctx context.Context, change journal.Change, before []byte) (journal.Plan, error) {
	if err := resource.CheckSize(change.Path, len(change.Data)); err != nil {
		return journal.Plan{}, err
	}
	notes, err := w.check(ctx, change.Path, before, change.Data)
	if err != nil {
		return journal.Plan{}, err
	}
	return journal.Plan{Subject: change.Path, Changes: []journal.Change{change}, Report: api.WriteResult{Notes: notes}}, nil
}
