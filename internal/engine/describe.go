package engine

import (
	"context"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/variant"
)

// Describe returns the properties that the subject lists and a bare object of its class does not,
// such as shader parameters. Order is each one's index in the result, and none has a Default.
func (e *Engine) Describe(ctx context.Context, subject Subject) ([]classdb.Property, error) {
	packer := newPacker(subject)
	packed, err := packer.subject(subject)
	if err != nil {
		return nil, err
	}
	var result api.HelperDescribeResult
	input := api.HelperDescribeInput{Subject: packed}
	got, err := e.commandOn(ctx, &input.Subject, packer.fonts, contract.CommandHelperDescribe, &input, &result)
	if err != nil {
		return nil, err
	}
	if err := brokenShader(subject, got); err != nil {
		return nil, err
	}
	properties := make([]classdb.Property, len(result.Properties))
	for i, listed := range result.Properties {
		p := &properties[i]
		p.Name, p.Type, p.Order = listed.Name, contract.ValueType(listed.Type), i
		p.Stored, p.ReadOnly, p.Element = listed.Stored, listed.ReadOnly.Value, variant.ElementType{Name: listed.Element.Value}
		p.Enum, p.Flags = classdb.ConstantsOfHint(listed.Options.Value, listed.Flags.Value), listed.Flags.Value
		p.Classes, p.Excluded = classdb.ClassesOfHint(listed.Classes)
	}
	return properties, nil
}
