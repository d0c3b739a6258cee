package resource_test

import (
	"path"
	"slices"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

// row says something of properties, each given as Class.pattern. It holds for subclasses too.
type row struct{ properties, value string }

func lookUp(table []row, class *classdb.Class, property string) string {
	for _, row := range table {
		for entry := range strings.FieldsSeq(row.properties) {
			owner, pattern, _ := strings.Cut(entry, ".")
			if matches, _ := path.Match(pattern, property); (matches || pattern == "*") && class.Is(owner) {
				return row.value
			}
		}
	}
	return ""
}

// fieldsOf reads lines of a scene, with "; " between them. An Object stands for a new sub-resource.
func fieldsOf(lines string) (fields []variant.Field) {
	doc, err := textformat.Parse("[resource]\n"+strings.ReplaceAll(lines, "; ", "\n")+"\n", textformat.Resource)
	if err != nil {
		panic(err.Error() + ": " + lines)
	}
	for _, entry := range doc.First().Entries() {
		fields = append(fields, variant.Field{Name: entry.Key(), Value: withResources(entry.Value())})
	}
	return fields
}

func withResources(value variant.Value) variant.Value {
	switch value := value.(type) {
	case variant.Object:
		for i, field := range value.Properties {
			value.Properties[i].Value = withResources(field.Value)
		}
		return variant.NewResource(value)
	case variant.Array:
		for i, item := range value.Items {
			value.Items[i] = withResources(item)
		}
	case variant.Dictionary:
		for i, pair := range value.Pairs {
			value.Pairs[i].Value = withResources(pair.Value)
		}
	}
	return value
}

// candidates are values other than the default, of which the property should take at least one.
func candidates(class *classdb.Class, p *classdb.Property) []variant.Value {
	if text := lookUp(propertyValues, class, p.Name); text != "" {
		return []variant.Value{fieldsOf("value = " + text)[0].Value}
	}
	var values []variant.Value
	switch {
	case p.Name == "script":
		return []variant.Value{variant.Resource("res://any.gd")}
	case p.Name == "default_input_values":
		// Ports and their values by turns. A set changes only the ports that it names.
		ports, _ := p.Default.(variant.Array)
		if len(ports.Items) == 0 {
			ports.Items = []variant.Value{variant.Int(0), variant.Float(0)}
		}
		for _, first := range samples(ports.Items[1].Type()) {
			values = append(values, variant.Array{Items: slices.Replace(slices.Clone(ports.Items), 1, 2, first)})
		}
	case p.Enum != nil:
		for _, constant := range p.Enum[:min(len(p.Enum), 8)] {
			values = append(values, variant.Int(constant.Value))
		}
	case p.Type == contract.TypeResource:
		values = resourcesThat(p.Takes)
	case p.Type == contract.TypeArray:
		items := samples(contract.ValueType(p.Element.Name))
		if element := classdb.Embedded().Class(p.Element.Name); element != nil {
			items = resourcesThat(func(class *classdb.Class) bool { return class.Is(element.Name) })
		}
		for _, item := range items {
			values = append(values, variant.Array{Element: p.Element, Items: []variant.Value{item}})
		}
	case p.Type == contract.TypeDictionary && !p.Element.IsAny():
		pair := variant.Pair{Key: samples(contract.ValueType(p.Key.Name))[0], Value: samples(contract.ValueType(p.Element.Name))[0]}
		values = append(values, variant.Dictionary{Pairs: []variant.Pair{pair}})
	default:
		values = samples(p.Type)
	}
	return slices.DeleteFunc(values, p.IsDefault)
}

func resourcesThat(fit func(*classdb.Class) bool) (values []variant.Value) {
	db := classdb.Embedded()
	for _, name := range append([]string{"GradientTexture2D", "BoxMesh", "StandardMaterial3D", "FontVariation"}, db.ClassNames()...) {
		if class := db.Class(name); len(values) < 3 && class.Instantiable && fit(class) {
			values = append(values, variant.NewResource{Class: name})
		}
	}
	return values
}

func samples(t contract.ValueType) (values []variant.Value) {
	switch t {
	case contract.TypeBool:
		return []variant.Value{variant.Bool(true), variant.Bool(false)}
	case contract.TypeInt:
		return []variant.Value{variant.Int(2), variant.Int(1), variant.Int(0), variant.Int(16), variant.Int(100), variant.Int(4096), variant.Int(44100)}
	case "":
		return []variant.Value{variant.Int(1), variant.String("Hello")}
	case contract.TypeFloat, contract.TypeNil:
		return []variant.Value{variant.Float(0.3), variant.Float(2), variant.Float(50), variant.Float(-0.5), variant.Float(5000)}
	case contract.TypeString:
		return []variant.Value{variant.String("Hello"), variant.String("x")}
	case contract.TypeNode:
		return []variant.Value{variant.Node("."), variant.Node("View")}
	case contract.TypeQuaternion:
		return []variant.Value{variant.Tuple{Kind: t, Numbers: []float64{0, 0.6, 0, 0.8}}}
	case contract.TypeBasis:
		return []variant.Value{variant.Tuple{Kind: t, Numbers: []float64{0, 0, 1, 0, 1, 0, -1, 0, 0}}}
	}
	form := contract.ValueForms[t]
	if example, err := variant.FromJSON([]byte(form.Example)); err == nil {
		values = append(values, example)
	}
	if form.Keys != "" {
		for _, n := range []float64{1, 64, 512} {
			values = append(values, variant.Tuple{Kind: t, Numbers: slices.Repeat([]float64{n}, form.Width)})
		}
	}
	return values
}
