package settings

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/gdscript"
	"godot-mcp/internal/project"
	"godot-mcp/internal/variant"
)

const (
	autoloadPrefix = "autoload/"
	// globalMark in front of the path makes the name a variable of every script.
	globalMark = "*"
)

var identifier = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL\p{Nl}_][\pL\pN\pM_]*$`) })

func (e *editor) setAutoload(op *api.SetAutoload) error {
	name := autoloadPrefix + op.Name
	reference, global := strings.CutPrefix(e.Text(name), globalMark)
	if !e.Has(name) {
		if !op.Path.Set {
			return e.missingAutoload(op.Name, "Give path to add it.")
		}
		if err := e.checkAutoloadName(op.Name); err != nil {
			return err
		}
		global = true
	}
	if op.Path.Set {
		p, err := e.autoloadable(op.Path.Value)
		if err != nil {
			return err
		}
		reference = e.reference(reference, op.Path.Value, p)
	}
	if op.Global.Or(global) {
		reference = globalMark + reference
	}
	e.Set(name, variant.String(reference))
	if !op.Index.Set {
		return nil
	}
	return e.moveAutoload(op.Name, op.Index.Value)
}

func (e *editor) moveAutoload(name string, index int) error {
	order := e.Names(autoloadPrefix)
	if index >= len(order) {
		return fault.Invalid("index %d is past the end", index).Next("Give 0 to %d, or leave it out.", len(order)-1)
	}
	if present := slices.Index(order, name); index != present {
		e.Move(autoloadPrefix+name, autoloadPrefix+order[index], index > present)
	}
	return nil
}

// checkAutoloadName has the rules of the editor's dialog.
func (e *editor) checkAutoloadName(name string) error {
	library, err := e.library()
	if err != nil {
		return err
	}
	_, isConstant := library.Classes.Constant(name)
	_, isType := contract.ValueForms[contract.ValueType(name)]
	script, isClassName := e.Root.ByClassName(name)
	const advice = "Choose another name, such as GameState."
	switch {
	case !identifier().MatchString(name) || len(gdscript.Parse("var "+name+"\n").Diagnostics) > 0 || slices.Contains([]string{"PI", "TAU", "INF", "NAN", "match", "when"}, name):
		return fault.Invalid("%q is a keyword or no identifier", name).Next(advice)
	case library.Classes.Class(name) != nil || isConstant || isType:
		return fault.Invalid("%s is a class, type or constant of the engine", name).Next(advice)
	case isClassName:
		return fault.Invalid("%s is the class_name of %s, and Godot refuses a script whose class hides an autoload", name, script).
			Next("Choose another name, or remove that class_name.")
	}
	return nil
}

func (e *editor) autoloadable(given string) (project.Path, error) {
	library, err := e.library()
	if err != nil {
		return "", err
	}
	p, kind, err := library.Find(given)
	if err != nil || kind.Class.Is("PackedScene") {
		return p, err
	}
	if !kind.Class.Is("Script") {
		return "", fault.Invalid("%s is a %s", p, kind).Next("An autoload is a scene, or a script that extends Node.")
	}
	if base := library.Classes.Class(library.Scripts.Interface(p).Native); base != nil && !base.Is("Node") {
		return "", fault.Invalid("%s extends %s, and Godot autoloads only a Node", p, base.Name).Next("Start the script with `extends Node`.")
	}
	return p, nil
}

func (e *editor) removeAutoload(name string) error {
	if !e.Has(autoloadPrefix + name) {
		return e.missingAutoload(name, "")
	}
	e.Clear(autoloadPrefix + name)
	return nil
}

func (e *editor) missingAutoload(name, advice string) error {
	names := e.Names(autoloadPrefix)
	return fault.NotFound("there is no autoload %q", name).
		Next("%s", strings.TrimSpace("The autoloads are: "+fault.Listed(names)+". "+advice)).Suggest(name, names)
}
