package resource

import (
	"context"
	"fmt"

	"godot-mcp/gen/api"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/variant"
	"godot-mcp/internal/workspace"
)

// Create plans a new resource.
func Create(ctx context.Context, view workspace.View, in *api.ResourceCreateInput) (journal.Plan, error) {
	library, err := NewLibrary(ctx, view)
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
	fields, err := Fields(in.Properties.Value)
	if err != nil {
		return journal.Plan{}, err
	}
	file.header.SetAttr("type", variant.String(kind.ClassName))
	file.main = file.Doc.NewSection(mainSection)
	file.AddSection(file.header, file.main)
	v := &Verdict{api.Verdict{Op: "create", Persists: true}}
	if err := file.Main().Initialize(kind, fields, v); err != nil {
		return journal.Plan{}, err
	}
	return (&Batch{verdicts: []*Verdict{v}}).Plan(file), nil
}

// Apply plans a batch of operations on a resource.
func Apply(ctx context.Context, view workspace.View, in *api.ResourceBatchApplyInput) (journal.Plan, error) {
	library, err := NewLibrary(ctx, view)
	if err != nil {
		return journal.Plan{}, err
	}
	file, err := library.Edit(in.Path, string(in.ExpectedSha256))
	if err != nil {
		return journal.Plan{}, err
	}
	main, err := file.mainResource()
	if err != nil {
		return journal.Plan{}, err
	}
	batch := Batch{DryRun: in.DryRun.Value}
	for i := range in.Operations {
		op := &in.Operations[i]
		if err := batch.Apply(ctx, string(op.Type), func(v *Verdict) error { return main.apply(op, v) }); err != nil {
			return journal.Plan{}, err
		}
	}
	return batch.Plan(file), nil
}

func (o *Object) apply(op *api.ResourceOperation, v *Verdict) error {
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
	}
	return fmt.Errorf("the operation %s has no implementation", op.Type)
}
