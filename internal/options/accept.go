package options

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

// Accept turns a value that a call gave into the one to store. A nil option takes whatever a
// configuration file can hold. The note, if any, says why the value may not be what was meant.
func (o *Option) Accept(given variant.Value) (value variant.Value, note string, err error) {
	if o == nil || o.Type == contract.TypeNil {
		value, err = plain(given)
		return value, "", err
	}
	if value, err = o.typed(given); err != nil {
		return nil, "", err
	}
	switch {
	case variant.Equal(value, o.Default()):
	case o.Hint == HintEnum && !o.offers(value):
		return nil, "", o.notAChoice(strings.Trim(variant.Text(value, variant.Style{}), `"`))
	case o.Hint == HintRange && !o.bounds().hold(value):
		// Godot itself takes such values, and games rely on some.
		note = fmt.Sprintf("%s is outside the range that the editor offers, %s.", o.Name, o.Takes())
	}
	return value, note, nil
}

func (o *Option) typed(given variant.Value) (variant.Value, error) {
	if o.Type == contract.TypeInt && (o.Hint == HintEnum || o.Hint == HintFlags) {
		switch name := given.(type) {
		case variant.Constant:
			return o.named(string(name))
		case variant.String:
			return o.named(string(name))
		}
	}
	value, err := plain(given)
	if err != nil || value.Type() == o.Type {
		return value, err
	}
	if converted, ok := variant.Convert(value, o.Type); ok {
		return converted, nil
	}
	advice := "The form is " + contract.ValueForms[o.Type].Example
	if takes := o.Takes(); takes != "" {
		advice += ", and it takes " + takes + "."
	}
	return nil, fault.Invalid("takes %s, and was given %s", o.Type, given.Type()).Next("%s", advice)
}

// plain resolves constants, and refuses what has a meaning only inside a scene. A file is stored as its
// path, since Godot reads these files before it can load a resource.
func plain(given variant.Value) (variant.Value, error) {
	if holdsObjects(given) {
		return nil, fault.Invalid("an Object, or a container that a script types, cannot be stored here").Next("Give plain values.")
	}
	return variant.Map(given, func(leaf variant.Value) (variant.Value, error) {
		switch leaf := leaf.(type) {
		case variant.Constant:
			if number, ok := classdb.Embedded().Constant(string(leaf)); ok {
				return variant.Int(number), nil
			}
			return nil, fault.Invalid("there is no constant %q", string(leaf)).Next("Give a number, or a name such as KEY_A or Control.PRESET_CENTER.")
		case variant.Resource:
			return variant.String(leaf), nil
		case variant.NewResource, variant.SubRef, variant.Node, variant.Unsaved:
			return nil, fault.Invalid("a %s cannot be stored here", leaf.Type()).Next("Give a plain value, or the path of a file as a String.")
		}
		return leaf, nil
	})
}

// holdsObjects finds what Godot would have to create as it reads the file, and fail to read it without.
func holdsObjects(value variant.Value) bool {
	switch value := value.(type) {
	case variant.Object:
		return true
	case variant.Array:
		return value.Element.Script != nil || slices.ContainsFunc(value.Items, holdsObjects)
	case variant.Dictionary:
		return value.Key.Script != nil || value.Element.Script != nil ||
			slices.ContainsFunc(value.Pairs, func(pair variant.Pair) bool { return holdsObjects(pair.Key) || holdsObjects(pair.Value) })
	}
	return false
}

// named resolves a label as the editor shows it or a class's constant, or several flags joined with |.
func (o *Option) named(text string) (variant.Value, error) {
	choices := o.choices()
	var sum int64
	for name := range strings.SplitSeq(text, "|") {
		name = strings.TrimSpace(name)
		i := slices.IndexFunc(choices, func(c classdb.EnumValue) bool {
			short, _, _ := strings.Cut(c.Name, " (")
			return Squash(c.Name) == Squash(name) || Squash(short) == Squash(name)
		})
		number, isConstant := classdb.Embedded().Constant(name)
		switch {
		case i >= 0:
			sum |= choices[i].Value
		case isConstant:
			sum |= number
		default:
			return nil, o.notAChoice(name)
		}
	}
	return variant.Int(sum), nil
}

// Squash drops what people vary when they spell a name: case, spaces and underscores.
func Squash(name string) string {
	return strings.Map(func(c rune) rune {
		if c == ' ' || c == '_' {
			return -1
		}
		return unicode.ToLower(c)
	}, name)
}

func (o *Option) offers(value variant.Value) bool {
	return slices.ContainsFunc(o.choices(), func(c classdb.EnumValue) bool {
		switch value := value.(type) {
		case variant.Int:
			return int64(value) == c.Value
		case variant.String:
			return string(value) == c.Name
		}
		return true
	})
}

func (o *Option) notAChoice(given string) error {
	var labels []string
	for _, c := range o.choices() {
		labels = append(labels, c.Name)
	}
	return fault.Invalid("%q is not one of its choices", given).Next("It takes %s.", o.Takes()).Suggest(given, labels)
}
