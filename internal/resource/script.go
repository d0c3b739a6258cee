package resource

import (
	"slices"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

// The editor records here that an object was created as a class_name.
const customTypeProperty = metadataPrefix + "_custom_type_script"

// SetScript attaches a script, or with Nil detaches it.
func (o *Object) SetScript(given variant.Value, v *Verdict) error {
	if _, builtIn := given.(variant.NewResource); builtIn {
		return fault.Unsupported("a built-in script cannot be made").Next("Write a .gd file and attach that.")
	}
	in := &intake{object: o, verdict: v}
	value, err := in.accept(&shape{valueType: contract.TypeResource, classes: []string{"Script"}}, given)
	if err != nil {
		return fault.At(err, ScriptProperty)
	}
	if ref, ok := value.(variant.ExtRef); ok {
		if err := o.checkScript(ref, v); err != nil {
			return err
		}
	}
	o.changeScript(func() { o.store(ScriptProperty, value, variant.Nil{}, false) }, v)
	return nil
}

func (o *Object) checkScript(ref variant.ExtRef, v *Verdict) error {
	p, _ := o.File.Target(ref)
	source := o.File.Scripts.Interface(p)
	switch {
	case source.Abstract:
		return fault.Invalid("%s is abstract", p).Next("Attach a script that extends it.")
	case source.Native == "" || o.Class() == nil:
		v.Notef("it was not checked that %s fits %s", p, o.Kind())
	case !o.Class().Is(source.Native):
		return fault.Invalid("%s extends %s, so it cannot go on %s", p, source.Native, o.ClassName).
			Next("Change its extends line, or attach it to a %s.", source.Native)
	}
	return nil
}

// changeScript drops the lines that only the old script gave a meaning.
func (o *Object) changeScript(change func(), v *Verdict) {
	old := o.ScriptPath()
	var exported []string
	if o.Section != nil && old != "" {
		source := o.Script()
		for _, entry := range o.Section.Entries() {
			name := entry.Key()
			if source.Export(name) != nil || o.followsScript(name) && !strings.HasPrefix(name, metadataPrefix) && o.Class() != nil && o.Class().Property(name) == nil {
				exported = append(exported, name)
			}
		}
	}
	change()
	if o.ScriptPath() == old {
		return
	}
	source := o.Script()
	dropped := slices.DeleteFunc(exported, func(name string) bool {
		return source != nil && (!source.Complete || o.stillFits(name))
	})
	for _, name := range dropped {
		o.Delete(name)
	}
	if len(dropped) > 0 {
		v.Notef("the old script's values were dropped: %s", fault.Listed(dropped))
	}
	if custom, ok := o.Value(customTypeProperty).(variant.String); ok {
		if p, found := o.File.Root.ByUID(string(custom)); source == nil || !found || !o.Kind().extends(p) {
			o.Delete(customTypeProperty)
		}
	}
	if o.Section != nil && o.Section == o.File.main {
		o.File.header.DeleteAttr("script_class")
		if source != nil && source.ClassName != "" {
			o.File.header.SetAttr("script_class", variant.String(source.ClassName))
		}
	}
}

// stillFits reports whether the object's script can take the value that the file has for an export.
func (o *Object) stillFits(name string) bool {
	export := o.Script().Export(name)
	if export == nil {
		return false
	}
	entry, layer := o.Lookup(name)
	switch value := entry.Value(); value.(type) {
	case variant.ExtRef, variant.SubRef:
		return exportSlot(export).takes(contract.TypeResource)
	default:
		_, converts := variant.Convert(value, export.Type)
		return converts || export.Type == contract.TypeNil || export.Type == contract.TypeNode && layer.IsNodeReference(name)
	}
}
