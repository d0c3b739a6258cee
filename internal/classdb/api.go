package classdb

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// API is what Godot's --dump-extension-api tells: everything that needs no object.
type API struct {
	classes map[string]*apiClass
	// inOrder has each class after its parent.
	inOrder []*apiClass
}

type apiClass struct {
	Name           string
	Inherits       string
	APIType        string `json:"api_type"`
	IsInstantiable bool   `json:"is_instantiable"`
	Constants      []EnumValue
	Enums          []apiEnum
	Methods        []apiMethod
	Signals        []struct{ Name string }
	Properties     []apiProperty

	parent *apiClass
}

type apiEnum struct {
	Name       string
	IsBitfield bool `json:"is_bitfield"`
	Values     []EnumValue
}

type apiMethod struct {
	Name        string
	ReturnValue struct{ Type string } `json:"return_value"`
}

type apiProperty struct{ Name, Setter, Getter string }

// ParseAPI reads an extension_api.json.
func ParseAPI(data []byte) (*API, error) {
	var file struct {
		GlobalConstants []EnumValue `json:"global_constants"`
		GlobalEnums     []apiEnum   `json:"global_enums"`
		Classes         []*apiClass
		BuiltinClasses  []struct {
			Name  string
			Enums []apiEnum
		} `json:"builtin_classes"`
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, fmt.Errorf("reading Godot's API: %w", err)
	}
	global := &apiClass{Name: GlobalScope, Constants: file.GlobalConstants, Enums: file.GlobalEnums}
	for _, builtin := range file.BuiltinClasses {
		for _, enum := range builtin.Enums {
			enum.Name = builtin.Name + "." + enum.Name
			global.Enums = append(global.Enums, enum)
		}
	}
	api := &API{classes: map[string]*apiClass{GlobalScope: global}}
	slices.SortFunc(file.Classes, func(a, b *apiClass) int { return strings.Compare(a.Name, b.Name) })
	children := map[string][]*apiClass{}
	for _, class := range file.Classes {
		children[class.Inherits] = append(children[class.Inherits], class)
	}
	var descend func(name string)
	descend = func(name string) {
		for _, class := range children[name] {
			class.parent, api.classes[class.Name] = api.classes[name], class
			api.inOrder = append(api.inOrder, class)
			descend(class.Name)
		}
	}
	descend("")
	return api, nil
}

func (c *apiClass) inGame() bool { return c.IsInstantiable && c.APIType == "core" }

func (c *apiClass) is(base string) bool {
	return c != nil && (c.Name == base || c.parent.is(base))
}

func (c *apiClass) property(name string) (apiProperty, bool) {
	for ; c != nil; c = c.parent {
		if i := slices.IndexFunc(c.Properties, func(p apiProperty) bool { return p.Name == name }); i >= 0 {
			return c.Properties[i], true
		}
	}
	return apiProperty{}, false
}

func (c *apiClass) returnType(method string) string {
	for ; c != nil; c = c.parent {
		if i := slices.IndexFunc(c.Methods, func(m apiMethod) bool { return m.Name == method }); i >= 0 {
			return c.Methods[i].ReturnValue.Type
		}
	}
	return ""
}
