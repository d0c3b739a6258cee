package engine

import (
	"context"
	"strconv"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/variant"
)

// Describe returns the properties that the subject lists and a bare object of its class does not,
// such as shader parameters. Order is each one's index in the result, and none has a Default.
func (e *Engine) Describe(ctx context.Context, subject Subject) ([]classdb.Property, error) {
	packed, err := newPacker(subject).subject(subject)
	if err != nil {
		return nil, err
	}
	var result api.HelperDescribeResult
	got, err := e.command(ctx, contract.CommandHelperDescribe, &api.HelperDescribeInput{Subject: packed}, &result)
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
		p.Enum, p.Flags = enumOfHint(listed.Options.Value, listed.Flags.Value), listed.Flags.Value
		for _, class := range listed.Classes {
			if excluded, ok := strings.CutPrefix(class, "-"); ok {
				p.Excluded = append(p.Excluded, excluded)
			} else {
				p.Classes = append(p.Classes, class)
			}
		}
	}
	return properties, nil
}

// enumOfHint turns "Top Left,Center:8" into TOP_LEFT = 0 and CENTER = 8.
func enumOfHint(hint string, flags bool) []classdb.EnumValue {
	var enum []classdb.EnumValue
	next := int64(0)
	for i, option := range strings.FieldsFunc(hint, func(r rune) bool { return r == ',' }) {
		label, digits, _ := strings.Cut(option, ":")
		if value, err := strconv.ParseInt(digits, 10, 64); err == nil {
			next = value
		} else if flags {
			next = 1 << i
		}
		enum = append(enum, classdb.EnumValue{Name: strings.ToUpper(strings.ReplaceAll(label, " ", "_")), Value: next})
		next++
	}
	return enum
}
