package options

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/variant"
)

// Hint says how to read an option's HintText, which is in the form of Godot's hint strings.
type Hint string

// The hints that tell something about a value.
const (
	HintRange       Hint = "range"
	HintEnum        Hint = "enum"
	HintSuggestions Hint = "suggestions"
	HintFlags       Hint = "flags"
	HintFile        Hint = "file"
)

// Option is a setting, an import option or an export option.
type Option struct {
	Name string             `json:"name"`
	Type contract.ValueType `json:"type"`
	// DefaultText is in Godot's text form.
	DefaultText string `json:"default"`
	Hint        Hint   `json:"hint,omitempty"`
	HintText    string `json:"hintText,omitempty"`
	// Secret marks a credential, which Godot keeps out of export_presets.cfg.
	Secret bool `json:"secret,omitempty"`
}

// List holds options in the order in which Godot saves them.
type List []*Option

// Find returns the option of that name, or nil.
func (l List) Find(name string) *Option {
	if i := l.Index(name); i >= 0 {
		return l[i]
	}
	return nil
}

// Index returns the place of an option, or -1.
func (l List) Index(name string) int {
	return slices.IndexFunc(l, func(o *Option) bool { return o.Name == name })
}

// Names returns the options' names.
func (l List) Names() []string {
	names := make([]string, len(l))
	for i, option := range l {
		names[i] = option.Name
	}
	return names
}

// Default returns the value that holds where none is set.
func (o *Option) Default() variant.Value {
	value, err := variant.Parse(o.DefaultText)
	if err != nil {
		return variant.Zero(o.Type)
	}
	return value
}

func (o *Option) choices() []classdb.EnumValue {
	return classdb.ChoicesOfHint(o.HintText, o.Hint == HintFlags)
}

// Takes says in a few words which values of its type the option takes, or is empty for all.
func (o *Option) Takes() string {
	switch o.Hint {
	case HintRange:
		return o.bounds().String()
	case HintFile:
		return strings.TrimSpace("a file " + o.HintText)
	case HintEnum, HintFlags, HintSuggestions:
		var texts []string
		for _, c := range o.choices() {
			if o.Type == contract.TypeInt {
				texts = append(texts, fmt.Sprintf("%d=%s", c.Value, c.Name))
			} else {
				texts = append(texts, strconv.Quote(c.Name))
			}
		}
		return map[Hint]string{HintEnum: "one of ", HintFlags: "a sum of ", HintSuggestions: "such as "}[o.Hint] + strings.Join(texts, ", ")
	}
	return ""
}
