package resource

import (
	"cmp"
	"slices"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/options"
	"godot-mcp/internal/project"
	"godot-mcp/internal/script"
)

// Kind is what an object is: an engine class, and the script on top of it if there is one.
type Kind struct {
	// Class is nil where the engine's model lacks ClassName, as it does a GDExtension's classes.
	Class     *classdb.Class
	ClassName string
	Script    *script.Interface
}

func (k Kind) String() string {
	if k.Script != nil && k.Script.ClassName != "" {
		return k.Script.ClassName
	}
	return cmp.Or(k.ClassName, "an unknown class")
}

// loadedAs has the classes of the files that Godot loads without importing them.
var loadedAs = map[string]string{
	".gd": "GDScript", ".cs": "CSharpScript", ".gdshader": "Shader", ".gdshaderinc": "ShaderInclude",
	".tscn": "PackedScene", ".scn": "PackedScene", ".dds": "ImageTexture", ".ktx": "ImageTexture",
	".ogv": "VideoStreamTheora", ".po": "Translation", ".mo": "Translation", ".json": "JSON",
	".crt": "X509Certificate", ".key": "CryptoKey", ".pub": "CryptoKey",
}

// classByExtension gives what Godot makes of a file that has no .import file to say so, or "".
func classByExtension(p project.Path) string {
	switch importers := options.ImportersOf(p.Ext()); {
	case p.Ext() == ".obj":
		return "ArrayMesh" // Its importer names only the base class.
	case p.Ext() == ".csv":
		return "" // Its importer makes other files, and nothing of the file itself.
	case len(importers) > 0:
		return importers[0].Class
	}
	return loadedAs[p.Ext()]
}

// savedBases are the classes whose name stands for all their subclasses in a reference.
var savedBases = []string{
	"AudioStream", "Material", "RichTextEffect", "Script", "Shader", "Shape2D", "Shape3D", "StyleBox",
	"Texture2D", "Translation", "VideoStream",
}

func (k Kind) savedAs() string {
	if i := slices.IndexFunc(savedBases, k.Class.Is); i >= 0 {
		return savedBases[i]
	}
	return k.ClassName
}

// isSerialized reports whether the file is in one of Godot's own formats, and so may refer to others.
func isSerialized(p project.Path) bool {
	class := classByExtension(p)
	return class == "" || p.IsScene()
}

func (l *Library) kindOfClass(name string) Kind {
	if name == "CSharpScript" {
		return Kind{Class: l.Classes.Class("Script"), ClassName: name}
	}
	return Kind{Class: l.Classes.Class(name), ClassName: name}
}

// Find resolves the path or UID of a file that must exist, and says what Godot would load from it.
func (l *Library) Find(given string) (project.Path, Kind, error) {
	p, err := l.Root.Resolve(given)
	if err != nil {
		return "", Kind{}, err
	}
	if info, err := l.Root.Stat(p); err != nil {
		return "", Kind{}, l.Root.Missing(p)
	} else if info.IsDir() {
		return "", Kind{}, fault.Invalid("%s is a folder", p).Next("Name a file in it.")
	}
	if class := cmp.Or(l.Root.ImportedType(p), classByExtension(p)); class != "" {
		return p, l.kindOfClass(class), nil
	}
	file, err := l.Open(p)
	if err != nil {
		return "", Kind{}, err
	}
	main, err := file.MainResource()
	if err != nil {
		return "", Kind{}, err
	}
	return p, main.Kind(), nil
}

// KindNamed resolves an engine class or a class_name that can be created, and descends from base.
func (l *Library) KindNamed(name, base string) (Kind, error) {
	kind := l.kindOfClass(name)
	if kind.Class == nil {
		p, ok := l.Root.ByClassName(name)
		if !ok {
			return kind, fault.Invalid("there is no class %q", name).
				Next("Name an engine class or a class_name that descends from %s.", base).
				Suggest(name, append(l.creatable(base), l.Root.ClassNames()...))
		}
		source := l.Scripts.Interface(p)
		if kind = l.kindOfClass(source.Native); kind.Class == nil {
			return kind, fault.Unsupported("the engine class that %s extends cannot be told from %s", name, p).
				Next("Create that engine class, and attach the script to it.")
		}
		kind.Script = source
	}
	switch {
	case !kind.Class.Is(base):
		return kind, fault.Invalid("%s is not a %s", name, base).Next("Name a class that descends from %s.", base).Suggest(name, l.creatable(base))
	case kind.Class.Is("Script"):
		return kind, fault.Unsupported("a script cannot be made as a resource").Next("Write a .gd file with %s.", contract.ToolFileCreate)
	case kind.Script != nil && kind.Script.Abstract:
		return kind, fault.Invalid("%s is abstract", name).Next("Name a class that extends it.")
	case !kind.Class.Instantiable:
		return kind, fault.Invalid("%s cannot be created", kind.ClassName).Next("Its subclasses that can: %s.", fault.Listed(l.creatable(kind.ClassName)))
	}
	return kind, nil
}

func (l *Library) creatable(base string) []string {
	return slices.DeleteFunc(l.Classes.ClassNames(), func(name string) bool {
		class := l.Classes.Class(name)
		return !class.Instantiable || !class.Is(base)
	})
}

func (k Kind) extends(p project.Path) bool { return slices.Contains(k.Script.Chain, p) }
