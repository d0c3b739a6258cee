package server

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/fault"
)

var errRequestTooLarge = fault.Invalid("the request is larger than the limit of %d MiB", contract.MaxRequestBytes>>20).
	Next("Split it into smaller calls.")

// place spells a path as operations[2].value.
func place(steps []any) string {
	var text strings.Builder
	for _, step := range steps {
		if index, ok := step.(int); ok {
			fmt.Fprintf(&text, "[%d]", index)
		} else {
			fmt.Fprintf(&text, ".%s", step)
		}
	}
	return cmp.Or(strings.TrimPrefix(text.String(), "."), "the call")
}

func (c *checker) invalid(format string, args ...any) *fault.Error {
	return fault.Invalid("%s %s", place(c.path), fmt.Sprintf(format, args...))
}

func (c *checker) unknownField(schema *jsonschema.Schema, name string) error {
	known := slices.Sorted(maps.Keys(schema.Properties))
	return c.invalid("has the unknown field %q", name).
		Next("Its fields are: %s.", cmp.Or(strings.Join(known, ", "), "none")).Suggest(name, known)
}

func (c *checker) missingField(schema *jsonschema.Schema, name string) error {
	missing := c.invalid("needs the field %s", name)
	if about := describe(schema.Properties[name]); about != "" {
		return missing.Next("%s: %s", name, about)
	}
	return missing
}

func describe(schema *jsonschema.Schema) string {
	return cmp.Or(schema.Description, target(schema).Description)
}

func (c *checker) unknownCase(union *registry.Union, tag string, value any) error {
	tags := slices.Sorted(maps.Keys(union.Cases))
	if tag == "" && holdsValues(union) {
		return c.invalid("must be a tagged value").Next("Give its type beside it, as in %s", contract.ValueForms[likelyType(value)].Example)
	}
	problem := c.invalid("has the unknown %s %q", union.Tag, tag)
	if tag == "" {
		problem = c.invalid("must be an object with the field %s", union.Tag)
	}
	return problem.Next("%s is one of: %s.", union.Tag, strings.Join(tags, ", ")).Suggest(tag, tags)
}

// likelyType picks the example that is closest to an untagged value.
func likelyType(value any) contract.ValueType {
	switch value := value.(type) {
	case nil:
		return contract.TypeNil
	case bool:
		return contract.TypeBool
	case json.Number:
		return contract.TypeFloat
	case string:
		if strings.Contains(value, "://") {
			return contract.TypeResource
		}
		return contract.TypeString
	case []any:
		if len(value) == 3 {
			return contract.TypeVector3
		}
	}
	return contract.TypeVector2
}

// explain turns the validator's tree of causes into one sentence about one field.
func (c *checker) explain(schema *jsonschema.Schema, err error) error {
	cause, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return err
	}
	for len(cause.Causes) > 0 && path.Base(cause.KeywordLocation) != "anyOf" {
		cause = slices.MinFunc(cause.Causes, func(a, b *jsonschema.ValidationError) int {
			return cmp.Compare(a.InstanceLocation, b.InstanceLocation)
		})
	}
	steps := slices.Clone(c.path)
	for step := range strings.FieldsFuncSeq(cause.InstanceLocation, func(r rune) bool { return r == '/' }) {
		if index, err := strconv.Atoi(step); err == nil && target(schema).Items2020 != nil {
			steps, schema = append(steps, index), target(schema).Items2020
		} else if inner := target(schema).Properties[step]; inner != nil {
			steps, schema = append(steps, step), inner
		}
	}
	problem := fault.Invalid("%s: %s", place(steps), cause.Message)
	// The validator would spell a million as 1e+06.
	switch keyword, bounded := path.Base(cause.KeywordLocation), target(schema); {
	case keyword == "anyOf" || keyword == "pattern":
		problem = fault.Invalid("%s has the wrong form", place(steps))
	case keyword == "maximum" && bounded.Maximum != nil && bounded.Maximum.IsInt():
		problem = fault.Invalid("%s must be at most %s", place(steps), bounded.Maximum.Num())
	case keyword == "minimum" && bounded.Minimum != nil && bounded.Minimum.IsInt():
		problem = fault.Invalid("%s must be at least %s", place(steps), bounded.Minimum.Num())
	}
	if about := describe(schema); about != "" {
		return problem.Next("%s: %s", place(steps), about)
	}
	return problem
}
