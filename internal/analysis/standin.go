package analysis

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"godot-mcp/internal/project"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

const (
	// standInFolder is hidden, so Godot's scan leaves it alone.
	standInFolder = ".stand-ins/"
	// outside goes in front of a path that leads out of the project, so that it leads nowhere.
	outside = "res://" + standInFolder + "outside/"

	emptyScene = "[gd_scene format=3]\n\n[node name=\"Root\" type=\"Node\"]\n"
)

var loadedAs = map[string]string{scriptExt: "Script", ".tscn": "PackedScene", ".json": "JSON"}

// placeOfWritten gives the path that a script has to name in the mirror.
func (m *mirror) placeOfWritten(from project.Path, written string) string {
	full := written
	if !strings.Contains(written, ":") && !strings.HasPrefix(written, "/") {
		full = string(from.Dir().Join(written))
	}
	p, err := m.library.Root.Resolve(full)
	switch {
	case err == nil:
		return m.placeOf(p)
	case strings.HasPrefix(written, "uid://"):
		m.unwatched = true // The script that has the UID may yet come back.
		return written
	}
	return outside + written
}

// placeOf gives the path of what stands for a file. A missing one keeps its path, for Godot to miss.
func (m *mirror) placeOf(p project.Path) string {
	if place, known := m.places[p]; known {
		return place
	}
	root := m.library.Root
	m.places[p] = p.String()
	ignored := !root.Snapshot().Has(p) && root.Ignores(p)
	m.unwatched = m.unwatched || ignored
	if p.Ext() == scriptExt {
		if ignored {
			m.addIgnoredScript(p)
		}
		return p.String()
	}
	if info, err := root.Stat(p); err != nil || info.IsDir() {
		return p.String()
	}
	content, ext := m.standIn(p)
	if ext == "" {
		// Godot has no loader for it, and says so only of a file that is there.
		m.extras[string(p)] = ""
	} else {
		m.places[p] = m.add(content, ext, p)
	}
	return m.places[p]
}

// add names a stand-in by its content, so that one which Godot still holds is never out of date.
func (m *mirror) add(content, ext string, of project.Path) string {
	name := standInFolder + project.Sum([]byte(string(of) + content))[:16] + ext
	m.extras[name] = content
	return "res://" + name
}

func (m *mirror) addIgnoredScript(p project.Path) {
	file, err := m.library.Root.Read(p)
	if err != nil {
		return
	}
	m.extras[string(p)] = m.rewrite(p, newSource(string(file.Data))).saved
	if !strings.HasPrefix(p.Base(), ".") {
		m.extras[string(p.Dir().Join(".gdignore"))] = ""
	}
}

func (m *mirror) standIn(p project.Path) (content, ext string) {
	_, kind, err := m.library.Find(string(p))
	switch {
	case p.Ext() == ".json":
		file, _ := m.library.Root.Read(p)
		return string(file.Data), ".json"
	case err != nil && (p.IsTextResource() || p.IsBinaryResource()):
		return "damaged", ".tres"
	case err != nil:
		return "", ""
	case kind.Class.Is("PackedScene"):
		return emptyScene, ".tscn"
	case kind.Class.Is("Script"):
		return "extends Node\n", scriptExt
	case kind.Script != nil && kind.Class != nil:
		if file, err := m.library.Open(p); err == nil {
			return m.scripted(file), ".tres"
		}
	}
	class := "Resource"
	if kind.Class != nil {
		class = m.creatable(kind.Class.Name)
	}
	return fmt.Sprintf("[gd_resource type=%q format=3]\n\n[resource]\n", class), ".tres"
}

// creatable gives a class that Godot can make for an importer's type, which may be abstract.
func (m *mirror) creatable(name string) string {
	classes := m.library.Classes
	for _, candidate := range append([]string{name, "Compressed" + name, "Array" + name}, classes.ClassNames()...) {
		if class := classes.Class(candidate); class.Is(name) && class.Instantiable {
			return candidate
		}
	}
	return "Resource"
}

// scripted copies a resource that has a script, since Godot folds its values into constants.
func (m *mirror) scripted(file *resource.File) string {
	doc := textformat.New(textformat.Resource)
	for section := range file.Doc.Sections() {
		copied := doc.NewSection(section.Name())
		for _, name := range []string{"type", "id"} {
			if section.Attr(name) != nil {
				copied.SetAttr(name, variant.String(section.AttrString(name)))
			}
		}
		switch section.Name() {
		case "ext_resource":
			target, _ := file.Target(variant.ExtRef(section.AttrString("id")))
			place := m.placeOf(target)
			copied.SetAttr("type", variant.String(cmp.Or(loadedAs[path.Ext(place)], "Resource")))
			copied.SetAttr("path", variant.String(place))
		case "sub_resource":
			if m.library.Classes.Class(section.AttrString("type")) == nil {
				copied.SetAttr("type", variant.String("Resource"))
			}
		}
		for _, entry := range section.Entries() {
			copied.Set(entry.Key(), variant.MapLeaves(entry.Value(), inert))
		}
		doc.InsertAfter(doc.Last(), copied)
	}
	return string(doc.Bytes())
}

// inert covers a built-in script, and a file that is named where it is used.
func inert(leaf variant.Value) variant.Value {
	switch leaf := leaf.(type) {
	case variant.String:
		return variant.String(disarmed(string(leaf)))
	case variant.Resource:
		return variant.Nil{}
	}
	return leaf
}

// projectSettings keeps only the autoloads and the levels of warnings: no plugin, and no main scene.
func (m *mirror) projectSettings() string {
	out := "config_version=5\n"
	file, _ := m.library.Root.Read(project.Settings)
	doc, err := textformat.Parse(string(file.Data), textformat.Config)
	if err != nil {
		return out
	}
	for section := range doc.Sections() {
		for _, entry := range section.Entries() {
			written, _ := entry.Value().(variant.String)
			target, isGlobal := strings.CutPrefix(string(written), "*")
			switch {
			case section.Name() == "debug" && strings.HasPrefix(entry.Key(), "gdscript/warnings/"):
				out += fmt.Sprintf("[debug]\n%s=%s\n", variant.Quote(entry.Key()), disarmed(entry.Raw()))
			case section.Name() == "autoload" && isGlobal:
				p, _ := m.library.Root.Resolve(target)
				out += fmt.Sprintf("[autoload]\n%s=%s\n", variant.Quote(entry.Key()), variant.Quote("*"+m.scriptOf(p, nil)))
			}
		}
	}
	return out
}

// scriptOf gives the script that an autoload's name stands for: itself, or that of a scene's root.
func (m *mirror) scriptOf(p project.Path, through []project.Path) string {
	if p.Ext() == scriptExt {
		return m.placeOf(p)
	}
	file, err := m.library.Open(p)
	if err != nil || slices.Contains(through, p) {
		return m.add("extends Node\n", scriptExt, p)
	}
	for section := range file.Doc.Sections() {
		if section.Name() != "node" {
			continue
		}
		for _, ref := range resource.RefsIn(section.Get(resource.ScriptProperty), section.Attr("instance")) {
			if external, ok := ref.(variant.ExtRef); ok {
				target, _ := file.Target(external)
				return m.scriptOf(target, append(through, p))
			} else if builtIn := file.Sub(ref.(variant.SubRef)); builtIn != nil {
				text, _ := builtIn.Value("script/source").(variant.String)
				return m.add(m.rewrite(p, newSource(string(text))).saved, scriptExt, p)
			}
		}
		break
	}
	return m.add("extends Node\n", scriptExt, p)
}
