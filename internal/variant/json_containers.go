package variant

import (
	"cmp"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

// containerTypes holds the element types that a tagged value gave.
type containerTypes struct{ element, key, value ElementType }

func (r *jsonReader) container() Value {
	r.depth++
	defer func() { r.depth-- }()
	switch {
	case r.kind == contract.TypeSubResource:
		return r.object()
	case !r.fitsDepth():
		return Nil{}
	case r.kind == contract.TypeArray:
		var array Array
		r.list("a list of tagged values", func() { array.Items = append(array.Items, r.tagged()) })
		return array
	case r.kind == contract.TypeDictionary:
		var d Dictionary
		r.list(`a list of {"key", "value"}`, func() { d.Pairs = append(d.Pairs, r.pair()) })
		return d
	}
	return r.object()
}

func (r *jsonReader) fitsDepth() bool {
	if r.depth > contract.MaxValueDepth && r.err == nil {
		r.err = fault.Invalid("the value is nested deeper than the limit of %d", contract.MaxValueDepth).Next("Flatten it.")
	}
	return r.err == nil
}

func (r *jsonReader) pair() (pair Pair) {
	r.fields(`an object with "key" and "value"`, func(name string) {
		switch name {
		case "key":
			pair.Key = r.tagged()
		case "value":
			pair.Value = r.tagged()
		default:
			r.fail(`an entry has only "key" and "value"`)
		}
	})
	if pair.Key == nil || pair.Value == nil {
		r.fail(`an entry needs both "key" and "value"`)
	}
	return pair
}

// object reads an Object or either form of a SubResource.
func (r *jsonReader) object() Value {
	var object Object
	var id string
	r.fields("an object", func(name string) {
		switch {
		case name == "class":
			if object.Class = r.text(); !IsIdentifier(object.Class) {
				r.fail("%.60q is not a class name", object.Class)
			}
		case name == "properties" && r.fitsDepth():
			r.fields("an object of tagged values", func(property string) {
				object.Properties = append(object.Properties, Field{property, r.tagged()})
			})
		case name == "id" && r.kind == contract.TypeSubResource:
			id = r.nonEmptyText()
		default:
			r.fail("%s has no such field", r.kind)
		}
	})
	switch {
	case id != "" && (object.Class != "" || object.Properties != nil):
		r.fail(`give either "id", for one that is in the file, or "class" and "properties", for a new one`)
	case id != "":
		return SubRef(id)
	case object.Class == "":
		r.fail(`"class" is missing`)
	case r.kind == contract.TypeSubResource:
		return NewResource(object)
	}
	return object
}

func (r *jsonReader) elementType() ElementType {
	name := r.text()
	if id, ok := strings.CutPrefix(name, builtInScript); ok && id != "" {
		return ElementType{Script: SubRef(id)}
	}
	switch t := contract.ValueType(name); {
	case strings.HasPrefix(name, "res://") || strings.HasPrefix(name, uidScheme):
		return ElementType{Script: Resource(name)}
	case name == anyType:
		return ElementType{}
	case !IsIdentifier(name) || t == contract.TypeNil || t == contract.TypeSubResource || t == extResource:
		r.fail("expected a type, a class, or the res:// path of a script, but got %.60q", name)
	}
	return ElementType{Name: name}
}

// typed gives a container its element types, which may have come after its items.
func (r *jsonReader) typed(v Value, types containerTypes) Value {
	if !types.element.IsAny() && r.kind != contract.TypeArray {
		r.fail("only an Array has %q", elementTypeField)
	}
	if (!types.key.IsAny() || !types.value.IsAny()) && r.kind != contract.TypeDictionary {
		r.fail("only a Dictionary has %q and %q", keyTypeField, valueTypeField)
	}
	switch v := v.(type) {
	case Array:
		v.Element = types.element
		for i, item := range v.Items {
			v.Items[i] = r.fit(item, v.Element, i, elementTypeField)
		}
		return v
	case Dictionary:
		v.Key, v.Element = types.key, types.value
		places := make(map[string]int, len(v.Pairs))
		for i, pair := range v.Pairs {
			v.Pairs[i] = Pair{r.fit(pair.Key, v.Key, i, keyTypeField), r.fit(pair.Value, v.Element, i, valueTypeField)}
			identity := keyIdentity(v.Pairs[i].Key)
			if earlier, seen := places[identity]; seen {
				r.failAtItem(i, "the key repeats that of entry %d", earlier)
			}
			places[identity] = i
		}
		return v
	}
	return v
}

func (r *jsonReader) fit(item Value, e ElementType, index int, field string) Value {
	if fitted, ok := e.fit(item); ok {
		return fitted
	}
	if r.err == nil {
		r.kind = contract.ValueType(e.Name)
		if _, known := contract.ValueForms[r.kind]; !known {
			r.kind = contract.TypeResource
		}
		r.failAtItem(index, "%s is %.60s, but this is of type %s", field, cmp.Or(e.Name, "a script"), item.Type())
	}
	return item
}

func (r *jsonReader) failAtItem(index int, format string, args ...any) {
	r.within(step{name: "value"}, func() {
		r.within(step{index: index}, func() { r.fail(format, args...) })
	})
}
