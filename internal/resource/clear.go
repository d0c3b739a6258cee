package resource

import "godot-mcp/internal/fault"

// Clear takes a property back to what it inherits, or to its default.
func (o *Object) Clear(path string, v *Verdict) error {
	holder, name, err := o.reach(path, v)
	if err != nil {
		return err
	}
	if holder.Section != nil && holder.Section.Get(name) != nil {
		return holder.clearLine(name, v)
	}
	s, err := holder.slot(name)
	if err != nil {
		return err
	}
	if s.property != nil && !s.property.Stored {
		return fault.At(holder.clearDerived(s, v), "%s.%s", holder.Kind(), name)
	}
	v.Notef("%s was not set in this file", name)
	return nil
}

func (o *Object) clearLine(name string, v *Verdict) error {
	if name == ScriptProperty {
		o.changeScript(func() { o.Delete(name) }, v)
		return nil
	}
	// The line goes whatever Godot says. It is asked about the lines that depend on this one.
	if s, err := o.staticSlot(name); err == nil && s.property != nil && s.fallback != nil && !s.property.Unsafe &&
		!o.Class().StoresAsGiven(s.property, s.fallback, o.Holds, o.parentClass()) {
		value := s.fallback
		if entry, layer := lookup(o.Inherited, name); entry != nil {
			value = o.File.Import(layer.File, entry.Value())
		}
		if err := o.settle(name, value, v); o.File.ctx.Err() != nil {
			return err
		} else if err != nil && !mayDependOnOthers(err) {
			v.Notef("the properties that depend on %s were not checked: %s", name, fault.From(err).Message)
		}
	}
	o.Delete(name)
	return nil
}

// clearDerived resets a property that Godot saves under other names, as position is in transform.
func (o *Object) clearDerived(s *slot, v *Verdict) error {
	base := &Object{File: o.File, ClassName: o.ClassName, Inherited: o.Inherited, Host: o.Host}
	values, err := base.Read(s.name)
	if err != nil {
		return err
	}
	return o.settle(s.name, values[0], v)
}
