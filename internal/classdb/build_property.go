package classdb

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/variant"
)

// Godot's PropertyHint and PropertyUsageFlags, which keep their numbers from one version to the next.
const (
	hintEnum           = 2
	hintFlags          = 6
	hintResourceType   = 17
	hintTypeString     = 23
	hintArrayType      = 31
	hintNodeType       = 34
	hintDictionaryType = 38

	usageStorage   = 1 << 1
	usageInternal  = 1 << 3
	usageCheckable = 1 << 4
)

func (api *API) propertyRecords(class *apiClass, survey Survey) []propertyRecord {
	records := make([]propertyRecord, len(survey.Properties))
	for i, p := range survey.Properties {
		declared, isDeclared := class.property(p.Name)
		r := propertyRecord{
			Name: p.Name, Type: api.typeOf(p), Default: p.Default, Single: p.Single,
			Stored:   p.Saved || p.Usage&usageStorage != 0,
			ReadOnly: isDeclared && declared.Setter == "",
			Unsafe:   slices.Contains(survey.Unsafe, p.Name),
		}
		switch r.Type {
		case contract.TypeResource, contract.TypeNode, contract.TypeObject:
			r.Classes = cmp.Or(strings.Join(classesOf(p), " "), string(r.Type))
			r.Default = "null"
		case contract.TypeArray:
			r.Element = elementOf(p.Hint, p.HintString)
		case contract.TypeDictionary:
			key, element, _ := strings.Cut(p.HintString, ";")
			r.Key, r.Element = elementOf(p.Hint, key), elementOf(p.Hint, element)
		case contract.TypeInt:
			r.Enum, r.Flags = api.enumOf(class, declared, p)
		}
		if isPlain(p, survey) {
			r.Accepts, r.Guards, r.Movers = p.Accepts, words(p.Guards), words(p.Movers)
		}
		if p.Name == "script" {
			r.Accepts = accepts{Any: true} // The loader attaches it, with no setter in between.
		}
		r.mindTree(class)
		records[i] = r
	}
	return records
}

// isPlain is false for the lines that Godot works out for itself, such as layout_mode, and for those
// that it saves only while another property is set.
func isPlain(p surveyedProperty, survey Survey) bool {
	for _, parent := range survey.Parents {
		if slices.ContainsFunc(parent.Fresh, func(f fieldRecord) bool { return f.Name == p.Name }) {
			return false
		}
	}
	return !p.Accepts.empty() && p.Usage&usageInternal == 0 && p.Usage&(usageStorage|usageCheckable) != 0
}

func (api *API) typeOf(p surveyedProperty) contract.ValueType {
	if t := variant.Builtin(p.Type); t != contract.TypeObject {
		return t
	}
	var class *apiClass
	if classes := classesOf(p); len(classes) > 0 {
		class = api.classes[classes[0]]
	}
	switch {
	case p.Hint == hintNodeType || class.is("Node"):
		return contract.TypeNode
	case class.is("Resource") || class == nil && p.Usage&usageStorage != 0:
		return contract.TypeResource
	}
	return contract.TypeObject
}

func classesOf(p surveyedProperty) []string {
	list := p.ClassName
	if p.Hint == hintResourceType || p.Hint == hintNodeType {
		list = p.HintString
	}
	return strings.Fields(strings.ReplaceAll(list, ",", " "))
}

// elementOf reads a container's hint, which is a name, or a type's number as in "24/17:Texture2D".
func elementOf(hint int, text string) string {
	if hint != hintArrayType && hint != hintDictionaryType && hint != hintTypeString {
		return ""
	}
	numbers, class, numbered := strings.Cut(text, ":")
	if numbered {
		digits, _, _ := strings.Cut(numbers, "/")
		number, _ := strconv.Atoi(digits)
		if text = string(variant.Builtin(number)); text == string(contract.TypeObject) && class != "" {
			text = class
		}
	}
	if text == "Variant" || text == string(contract.TypeNil) {
		return ""
	}
	return text
}

// enumOf names the enum that a property's getter returns, or else the one that its hint spells out.
func (api *API) enumOf(class *apiClass, declared apiProperty, p surveyedProperty) (enum string, flags bool) {
	kind, name, _ := strings.Cut(class.returnType(declared.Getter), "::")
	if kind == "enum" || kind == "bitfield" {
		if owner, _, _ := strings.Cut(name, "."); api.classes[owner] == nil {
			name = GlobalScope + "." + name
		}
		return name, kind == "bitfield" || p.Hint == hintFlags
	}
	if p.Hint != hintEnum && p.Hint != hintFlags {
		return "", false
	}
	options := ConstantsOfHint(p.HintString, p.Hint == hintFlags)
	for ; class != nil; class = class.parent {
		for _, candidate := range class.Enums {
			if 2*spelt(candidate, options) > len(options) {
				return class.Name + "." + candidate.Name, p.Hint == hintFlags
			}
		}
	}
	return "", p.Hint == hintFlags
}

// spelt counts the options that are constants of the enum, by their value and the end of their name.
func spelt(enum apiEnum, options []EnumValue) int {
	count := 0
	for _, option := range options {
		if slices.ContainsFunc(enum.Values, func(constant EnumValue) bool {
			return constant.Value == option.Value && strings.HasSuffix(constant.Name, "_"+option.Name)
		}) {
			count++
		}
	}
	return count
}
