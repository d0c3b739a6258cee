package engine

import (
	"context"
	"fmt"
	"slices"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

// Settle has Godot build the subject, apply the sets in order, and then get the reads.
func (e *Engine) Settle(ctx context.Context, subject Subject, sets []variant.Field, reads []string) (Outcome, error) {
	packer := newPacker(subject)
	input := api.HelperSettleInput{Reads: reads}
	var err error
	if input.Sets, err = packer.fields(sets); err != nil {
		return Outcome{}, err
	}
	if input.Subject, err = packer.subject(subject); err != nil {
		return Outcome{}, err
	}
	var result api.HelperSettleResult
	got, err := e.commandOn(ctx, &input.Subject, packer.fonts, contract.CommandHelperSettle, &input, &result)
	if err != nil {
		return Outcome{}, err
	}
	if err := brokenShader(subject, got); err != nil {
		return Outcome{}, err
	}
	values, err := valueTable(slices.Concat(subject.Object.Fields, sets), result)
	if err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Before: linesOf(result.Before, values), After: linesOf(result.After, values)}
	for _, printed := range got.printed {
		outcome.Errors = append(outcome.Errors, printed.text)
	}
	for i, set := range result.Sets {
		outcome.Sets = append(outcome.Sets, SetOutcome{set.Known, values[set.Was], values[set.Now], got.bySet[i]})
	}
	for _, index := range result.Reads {
		outcome.Reads = append(outcome.Reads, values[index])
	}
	return outcome, nil
}

// valueTable lists the values to which a result refers by index.
func valueTable(given []variant.Field, result api.HelperSettleResult) ([]variant.Value, error) {
	values := make([]variant.Value, 0, len(given)+len(result.Values))
	for _, field := range given {
		values = append(values, field.Value)
	}
	for _, raw := range result.Values {
		value, err := variant.FromJSON(raw)
		if err != nil {
			return nil, fault.From(fmt.Errorf("reading a value from the Godot helper: %s", fault.From(err).Message))
		}
		values = append(values, value)
	}
	return values, nil
}

func linesOf(lines []api.HelperLine, values []variant.Value) []variant.Field {
	var fields []variant.Field
	for _, line := range lines {
		fields = append(fields, variant.Field{Name: line.Name, Value: values[line.Value]})
	}
	return fields
}

// brokenShader tells a material whose parameters cannot be known from one that has none.
func brokenShader(subject Subject, got answer) error {
	text := got.first(shaderError)
	if text == "" || subject.Object.Class != "ShaderMaterial" {
		return nil
	}
	return fault.Unsupported("the shader does not compile, so its parameters are unknown: %s", text).Next("Mend the shader first.")
}
