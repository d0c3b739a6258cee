package classdb

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

// documented is anything in an extension_api.json that has a description.
type documented struct {
	Name, Type, Description string
	Setter, Getter          string
	Value                   any
	Values, Arguments       []documented
	Default                 string                `json:"default_value"`
	ReturnType              string                `json:"return_type"`
	ReturnValue             struct{ Type string } `json:"return_value"`
	RightType               string                `json:"right_type"`
	IsStatic                bool                  `json:"is_static"`
	IsVararg                bool                  `json:"is_vararg"`
}

type documentedClass struct {
	Name, Inherits, Description string
	Brief                       string `json:"brief_description"`

	Properties, Members, Constructors, Methods, Operators, Signals, Enums, Constants []documented
}

// BuildDocs reads the output of --dump-extension-api-with-docs.
func BuildDocs(version string, api []byte) (*Docs, error) {
	var file struct {
		Classes   []documentedClass
		Builtins  []documentedClass `json:"builtin_classes"`
		Functions []documented      `json:"utility_functions"`
		Enums     []documented      `json:"global_enums"`
		Constants []documented      `json:"global_constants"`
	}
	decoder := json.NewDecoder(bytes.NewReader(api))
	decoder.UseNumber()
	if err := decoder.Decode(&file); err != nil {
		return nil, fmt.Errorf("reading Godot's API: %w", err)
	}
	global := documentedClass{Name: GlobalScope, Brief: "Global functions and constants.", Methods: file.Functions, Enums: file.Enums, Constants: file.Constants}
	docs := &Docs{Version: version, Pages: map[string]*Page{}}
	for _, class := range append(append(file.Classes, file.Builtins...), global) {
		docs.Pages[class.Name] = class.page()
	}
	return docs, nil
}

func (c documentedClass) page() *Page {
	page := &Page{Name: c.Name, Inherits: c.Inherits, Description: Markdown(c.Brief + "\n" + c.Description)}
	add := func(kind string, d documented, format string, args ...any) {
		page.Members = append(page.Members, Member{kind, cmp.Or(d.Name, c.Name), fmt.Sprintf(format, args...), Markdown(d.Description)})
	}
	accessed := map[string]string{}
	for _, d := range append(c.Properties, c.Members...) {
		accessed[d.Setter], accessed[d.Getter] = d.Name, d.Name
		add(KindProperty, d, "var %s: %s", d.Name, typeName(d.Type))
	}
	for _, d := range c.Constructors {
		add(KindConstructor, d, "%s(%s)", c.Name, d.parameters())
	}
	for _, d := range c.Methods {
		kind, static := KindMethod, map[bool]string{true: "static "}[d.IsStatic]
		if property := accessed[d.Name]; property != "" && d.Description == "" {
			kind, d.Description = KindAccessor, "See [member "+property+"]."
		}
		add(kind, d, "%sfunc %s(%s) -> %s", static, d.Name, d.parameters(), typeName(cmp.Or(d.ReturnValue.Type, d.ReturnType, "void")))
	}
	for _, d := range c.Signals {
		add(KindSignal, d, "signal %s(%s)", d.Name, d.parameters())
	}
	for _, d := range c.Operators {
		if d.Description != "" {
			add(KindOperator, d, "%s -> %s", strings.TrimSpace(c.Name+" "+d.Name+" "+d.RightType), d.ReturnType)
		}
	}
	for _, enum := range c.Enums {
		add(KindEnum, enum, "enum %s", enum.Name)
		for _, d := range enum.Values {
			add(KindConstant, d, "const %s: %s = %v", d.Name, enum.Name, d.Value)
		}
	}
	for _, d := range c.Constants {
		add(KindConstant, d, "const %s = %v", d.Name, d.Value)
	}
	return page
}

func (d documented) parameters() string {
	var list []string
	for _, argument := range d.Arguments {
		list = append(list, strings.TrimSuffix(argument.Name+": "+typeName(argument.Type)+" = "+argument.Default, " = "))
	}
	if d.IsVararg {
		list = append(list, "...")
	}
	return strings.Join(list, ", ")
}

// typeName spells a type as GDScript does, and a choice of resources with bars.
func typeName(written string) string {
	switch form, name, _ := strings.Cut(written, "::"); form {
	case "enum", "bitfield":
		return name
	case "typedarray":
		return "Array[" + elementOf(hintArrayType, name) + "]"
	case "typeddictionary":
		return "Dictionary[" + strings.ReplaceAll(name, ";", ", ") + "]"
	}
	choices, _, _ := strings.Cut(written, ",-")
	return strings.ReplaceAll(choices, ",", " | ")
}
