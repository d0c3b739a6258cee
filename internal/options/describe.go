package options

import (
	"fmt"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/variant"
)

const longestShown = 2000

// Describe shows a value, which is nil where the default holds. With an option it explains the value too.
func Describe(name string, value variant.Value, option *Option) api.OptionValue {
	item := api.OptionValue{Name: name}
	if option != nil {
		if takes := option.Takes(); takes != "" {
			item.Takes.SetTo(takes)
		}
		if value == nil {
			value = option.Default()
			item.IsDefault.SetTo(true)
		} else if tagged := variant.JSON(option.Default()); len(tagged) <= longestShown && !variant.Equal(value, option.Default()) {
			item.Default = tagged
		}
	}
	if item.Value = variant.JSON(value); len(item.Value) > longestShown {
		item.Summary.SetTo(fmt.Sprintf("a long %s, which %s shows", value.Type(), contract.ToolFileGet))
		item.Value = nil
	}
	return item
}
