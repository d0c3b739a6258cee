package resourcefile

import (
	"context"
	"fmt"

	"godot-mcp/gen/api"
	"godot-mcp/internal/animation"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/tiles"
	"godot-mcp/internal/variant"
	"godot-mcp/internal/workspace"
)

// Create plans a new resource.
func Create(ctx context.Context, view workspace.View, in *api.ResourceCreateInput) (journal.Plan, error) {
	library, err := resource.NewLibrary(ctx, view)
	if err != nil {
		return journal.Plan{}, err
	}
	file, err := library.Create(in.Path, ".tres")
	if err != nil {
		return journal.Plan{}, err
	}
	kind, err := library.KindNamed(in.Type, "Resource")
	if err != nil {
		return journal.Plan{}, err
	}
	fields, err := resource.Fields(in.Properties.Value)
	if err != nil {
		return journal.Plan{}, err
	}
	main := file.NewMain(kind.ClassName)
	var created resource.Verdict
	if err := main.Initialize(kind, fields, &created); err != nil {
		return journal.Plan{}, err
	}
	planned, err := plan(ctx, main, in.Operations, in.DryRun.Value)
	planned.Report.Notes = append(planned.Report.Notes, created.Notes...)
	return planned, err
}

// Apply plans a batch of operations on a resource.
func Apply(ctx context.Context, view workspace.View, in *api.ResourceBatchApplyInput) (journal.Plan, error) {
	library, err := resource.NewLibrary(ctx, view)
	if err != nil {
		return journal.Plan{}, err
	}
	file, err := library.Edit(in.Path, in.ExpectedSha256)
	if err != nil {
		return journal.Plan{}, err
	}
	main, err := file.MainResource()
	if err != nil {
		return journal.Plan{}, err
	}
	return plan(ctx, main, in.Operations, in.DryRun.Value)
}

func plan(ctx context.Context, main *resource.Object, operations []api.ResourceOperation, dryRun bool) (journal.Plan, error) {
	batch := resource.Batch{DryRun: dryRun}
	for i := range operations {
		op := &operations[i]
		if err := batch.Apply(ctx, string(op.Type), func(v *resource.Verdict) error { return apply(main, op, v) }); err != nil {
			return journal.Plan{}, err
		}
		if err := main.File.CheckGrowth(); err != nil {
			return journal.Plan{}, err
		}
	}
	return batch.Plan(main.File)
}

func apply(o *resource.Object, op *api.ResourceOperation, v *resource.Verdict) error {
	switch op.Type {
	case api.SetResourcePropertyResourceOperation:
		return o.SetTagged(op.SetResourceProperty.Property, op.SetResourceProperty.Value, v)
	case api.ClearResourcePropertyResourceOperation:
		return o.Clear(op.ClearResourceProperty.Property, v)
	case api.SetResourceSubresourceResourceOperation:
		set := &op.SetResourceSubresource
		return o.SetNew(set.Property, set.Type, set.Properties.Value, v)
	case api.AttachResourceScriptResourceOperation:
		return o.SetScript(variant.Resource(op.AttachResourceScript.Script), v)
	case api.DetachResourceScriptResourceOperation:
		return o.SetScript(variant.Nil{}, v)
	case api.SetAtlasResourceOperation:
		return tiles.SetAtlas(o, &op.SetAtlas, v)
	case api.SetAnimationResourceOperation:
		return animation.Set(o, &op.SetAnimation, nil, v)
	}
	return fmt.Errorf("the operation %s has no implementation", op.Type)
}
