package scene

import (
	"cmp"
	"context"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/bridge"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/workspace"
)

// Apply plans a batch of operations on a scene's file.
func Apply(ctx context.Context, view workspace.View, in *api.SceneBatchApplyInput) (journal.Plan, error) {
	s, err := edit(ctx, view, in)
	if err != nil {
		return journal.Plan{}, err
	}
	return s.plan(ctx, in.Operations, in.DryRun.Value)
}

// ApplyAnywhere is Apply, but leaves a scene that the editor has open to the editor.
func ApplyAnywhere(ctx context.Context, view workspace.View, in *api.SceneBatchApplyInput) (plan journal.Plan, errand *journal.Errand, err error) {
	s, err := edit(ctx, view, in)
	if err != nil {
		return plan, nil, err
	}
	var editor *bridge.Editor
	if !in.DryRun.Value {
		if editor, err = view.Editor.Holder(ctx, s.Path); err != nil {
			return plan, nil, err
		}
	}
	if editor == nil {
		plan, err = s.plan(ctx, in.Operations, in.DryRun.Value)
		return plan, nil, err
	}
	lower := s.startLowering()
	batch, err := s.run(ctx, in.Operations, false)
	if err != nil {
		return plan, nil, err
	}
	lower.noteReordered()
	s.layOut()
	if plan, err = batch.Plan(s.File); err != nil || len(plan.Changes) == 0 {
		return plan, nil, err
	}
	plan.Report.Backend.SetTo(api.WriteResultBackendEditor)
	command := lower.command(in.ExpectedSha256)
	errand = editor.Errand(contract.CommandBridgeEdit, command, &command.Token)
	errand.Saves, errand.Review = command.SHA256, lower.review
	return plan, errand, nil
}

func edit(ctx context.Context, view workspace.View, in *api.SceneBatchApplyInput) (*Scene, error) {
	library, err := resource.NewLibrary(ctx, view)
	if err != nil {
		return nil, err
	}
	file, err := library.Edit(in.Path, in.ExpectedSha256)
	if err != nil {
		return nil, err
	}
	return sources{}.build(file)
}

// Create plans a new scene.
func Create(ctx context.Context, view workspace.View, in *api.SceneCreateInput) (journal.Plan, error) {
	if in.RootType.Set == in.BaseScene.Set {
		return journal.Plan{}, fault.Invalid("give exactly one of rootType and baseScene").Next(`For example "rootType": "Node2D".`)
	}
	library, err := resource.NewLibrary(ctx, view)
	if err != nil {
		return journal.Plan{}, err
	}
	file, err := library.Create(in.Path, ".tscn")
	if err != nil {
		return journal.Plan{}, err
	}
	s := &Scene{File: file, sources: sources{}, hasIDs: library.Since(6), reshaped: true}
	var rootVerdict resource.Verdict
	if err := s.createRoot(in, &rootVerdict); err != nil {
		return journal.Plan{}, err
	}
	plan, err := s.plan(ctx, in.Operations, in.DryRun.Value)
	plan.Report.Notes = append(plan.Report.Notes, rootVerdict.Notes...)
	return plan, err
}

func (s *Scene) createRoot(in *api.SceneCreateInput, v *resource.Verdict) (err error) {
	section := s.Doc.NewSection(nodeSection)
	var kind resource.Kind
	if in.BaseScene.Set {
		_, err = s.linkScene(section, in.BaseScene.Value, v)
	} else if kind, err = s.KindNamed(in.RootType.Value, "Node"); err == nil {
		setAttr(section, "type", kind.ClassName)
	}
	name := in.RootName.Or(rootNameFor(s.Path))
	if err := cmp.Or(err, checkName(name)); err != nil {
		return err
	}
	s.root = &Node{scene: s, name: name, local: true, section: section, placement: placement{fresh: true}}
	s.AddSection(s.Doc.Last(), section)
	return s.root.initialize(kind, nil, v)
}

func (s *Scene) plan(ctx context.Context, operations []api.SceneOperation, dryRun bool) (journal.Plan, error) {
	batch, err := s.run(ctx, operations, dryRun)
	if err != nil {
		return journal.Plan{}, err
	}
	s.layOut()
	return batch.Plan(s.File)
}

func (s *Scene) run(ctx context.Context, operations []api.SceneOperation, dryRun bool) (*resource.Batch, error) {
	batch, named := &resource.Batch{DryRun: dryRun}, 0
	for i := range operations {
		op := &operations[i]
		err := batch.Apply(ctx, string(op.Type), func(v *resource.Verdict) error {
			n, err := s.apply(op, v)
			if n != nil {
				v.Node.SetTo(n.path())
				named += len(v.Node.Value)
			}
			return err
		})
		if err := cmp.Or(err, s.CheckGrowth(), resource.CheckSize(s.Path, named)); err != nil {
			return nil, err
		}
	}
	if !s.reshaped {
		return batch, nil
	}
	// Each node spells its parent's path, so one long name can be written many times.
	return batch, resource.CheckSize(s.Path, s.root.pathBytes(0))
}

// pathBytes adds up the paths of the parents of all below a node, whose own path has this length.
func (n *Node) pathBytes(length int) (total int) {
	for _, child := range n.children {
		total += length + child.pathBytes(length+len(child.name)+1)
	}
	return total
}
