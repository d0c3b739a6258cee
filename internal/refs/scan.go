package refs

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"godot-mcp/internal/binaryformat"
	"godot-mcp/internal/project"
)

// scanFor returns the way to find the references in a file of this name, or nil if it can hold none.
func scanFor(p project.Path) func(*scanner) {
	switch p.Ext() {
	case ".tscn", ".tres", ".escn":
		return (*scanner).resource
	case ".gd":
		return (*scanner).gdscript
	case ".cs":
		return (*scanner).csharp
	case ".gdshader", ".gdshaderinc", ".glsl":
		return (*scanner).shader
	case ".godot", ".cfg", ".import", ".gdextension":
		return (*scanner).config
	case ".json":
		return (*scanner).json
	case ".gltf", ".glb":
		return (*scanner).gltf
	case ".obj", ".mtl", ".dae", ".fnt":
		return (*scanner).asset
	case ".uid":
		return func(*scanner) {}
	}
	if p.IsBinaryResource() {
		return func(s *scanner) { s.binary(bytes.NewReader(s.data)) }
	}
	return nil
}

func factsIn(p project.Path, data []byte) *facts {
	s := scanner{path: p, data: data}
	scanFor(p)(&s)
	if s.class = project.ClassIn(p, data); p.IsSidecar() || p.HasOwnUID() && !p.IsBinaryResource() {
		s.uid = project.UIDIn(p, data)
	}
	return s.done()
}

// readFacts reads only the head of a binary file. As for Godot, what cannot be read refers to nothing.
func readFacts(root *project.Root, p project.Path, buffer *[]byte) *facts {
	if !p.IsBinaryResource() && p.Ext() != ".glb" {
		data, _ := root.ReadInto(p, buffer)
		return factsIn(p, data).withoutOwn(p)
	}
	file, err := root.Stream(p)
	if err != nil {
		return &facts{}
	}
	defer file.Close()
	if p.Ext() == ".glb" {
		return factsIn(p, glbHead(file))
	}
	s := scanner{path: p}
	s.binary(file)
	return s.done()
}

// withoutOwn keeps, of all that an .import file says of its asset, only what the import makes in the project.
func (f *facts) withoutOwn(p project.Path) *facts {
	if p.Ext() != ".import" {
		return f
	}
	all := f.mentions
	f.mentions = nil
	for _, m := range all {
		if m.kind != own {
			f.mentions = append(f.mentions, m)
		} else if m.named != "" && !project.EngineCache.Holds(m.named) && m.named.Ext() != p.Owner().Ext() {
			f.generated = append(f.generated, m.named)
		}
	}
	return f
}

// done returns the facts without the room that they had to grow in, since an index keeps them.
func (s *scanner) done() *facts {
	f := s.facts
	f.mentions, f.words = slices.Clone(f.mentions), slices.Clone(f.words)
	return &f
}

func (s *scanner) binary(file io.Reader) {
	header, _ := binaryformat.ReadHeader(file)
	s.uid = header.UID
	for _, dependency := range header.Dependencies {
		m := mention{kind: Resource, uid: dependency.UID}
		m.name(s.path.Dir(), dependency.Path)
		s.mentions = append(s.mentions, m)
	}
}

// eachString visits the strings of Godot's text format or of JSON, each with the text since the last
// string or comment. passed sees all that lies outside both.
func (s *scanner) eachString(passed func(gap []byte), visit func(gap []byte, at span)) {
	quote := -1
	for at := 0; at < len(s.data); {
		if quote < at {
			if quote = bytes.IndexByte(s.data[at:], '"') + at; quote < at {
				return
			}
		}
		gap, _, commented := bytes.Cut(s.data[at:quote], []byte{';'})
		if passed != nil {
			passed(gap)
		}
		if commented {
			at = endOfLine(s.data, at+len(gap))
			continue
		}
		end := endOfString(s.data, quote+1, []byte{'"'})
		if end < len(s.data) {
			visit(gap, span{quote + 1, end, spelling{quote: '"'}})
		}
		at = end + 1
	}
}

// keyBefore gives the key that a gap ends with, as in `key = `, or nothing.
func keyBefore(gap []byte) []byte {
	gap, assigns := bytes.CutSuffix(bytes.TrimRight(gap, " \t"), []byte{'='})
	if !assigns {
		return nil
	}
	gap = bytes.TrimRight(gap, " \t")
	return gap[bytes.LastIndexAny(gap, " \t\n")+1:]
}

func (s *scanner) resource() {
	// external is the index of the mention that the current header makes, once it has made one.
	inExternal, external := false, -1
	s.eachString(func(gap []byte) {
		if header := bytes.LastIndexByte(gap, '['); header >= 0 {
			inExternal, external = bytes.HasPrefix(gap[header:], []byte("[ext_resource")), -1
		}
	}, func(gap []byte, at span) {
		switch key := string(keyBefore(gap)); {
		case inExternal && (key == "path" || key == "uid") && external < 0:
			external = len(s.mentions)
			s.add(Resource, at)
		case inExternal && key == "uid":
			s.mentions[external].uid = project.CanonicalUID(at.read(s.data[at.start:at.end]))
		case inExternal && key == "path":
			uid := s.mentions[external].uid
			s.mentions = s.mentions[:external]
			s.add(Resource, at).uid = uid
		case key == "instance_placeholder":
			s.addString(Resource, at)
		case key == "script/source":
			s.nested(at, (*scanner).gdscript)
		case key == "code":
			s.nested(at, (*scanner).shader)
		default:
			s.addString(Text, at)
		}
	})
}

// nested scans the source of a built-in script or shader.
func (s *scanner) nested(at span, scan func(*scanner)) {
	inner := scanner{path: s.path}
	var offsets []int32
	for i := at.start; i < at.end; i++ {
		offsets = append(offsets, int32(i))
		if s.data[i] == '\\' && (s.data[i+1] == '\\' || s.data[i+1] == '"') {
			i++
		}
		inner.data = append(inner.data, s.data[i])
	}
	offsets = append(offsets, int32(at.end))
	scan(&inner)
	above := s.lineAt(at.start) - 1
	for _, m := range inner.mentions {
		m.start, m.end, m.nested, m.line = int(offsets[m.start]), int(offsets[m.end]), true, m.line+above
		s.mentions = append(s.mentions, m)
	}
	for _, w := range inner.words {
		s.words = append(s.words, word{w.name, w.line + above})
	}
}

func (s *scanner) json() { s.eachString(nil, func(_ []byte, at span) { s.addString(Text, at) }) }

// Default is a file that Godot loads unless a setting names another.
type Default struct {
	Setting string
	Path    project.Path
}

// Defaults lists them all.
var Defaults = []Default{
	{"audio/buses/default_bus_layout", "default_bus_layout.tres"},
	{"xr/openxr/default_action_map", "openxr_action_map.tres"},
}

func (s *scanner) config() {
	section, key, defaults := "", "", slices.Clone(Defaults)
	s.eachString(func(gap []byte) {
		for line := range bytes.Lines(bytes.TrimPrefix(gap, []byte("\ufeff"))) {
			if line = bytes.TrimSpace(line); len(line) > 2 && line[0] == '[' && line[len(line)-1] == ']' {
				section = string(line[1 : len(line)-1])
			} else if name, _, assigns := bytes.Cut(line, []byte{'='}); assigns {
				key = string(bytes.TrimSpace(name))
			}
		}
	}, func(_ []byte, at span) {
		defaults = slices.DeleteFunc(defaults, func(d Default) bool { return s.path != project.Settings || d.Setting == section+"/"+key })
		s.setting(section, key, at)
	})
	for _, d := range defaults {
		if s.path == project.Settings {
			s.mentions = append(s.mentions, mention{kind: Setting, written: d.Path.String(), named: d.Path})
		}
	}
}

func (s *scanner) setting(section, key string, at span) {
	switch extension := s.path.Ext(); {
	case extension == ".import" && section != "params":
		s.addString(own, at)
	case extension == ".import":
		s.addString(Import, at)
	case extension == ".gdextension" && section != "configuration":
		// A library may be for another system, and not be there.
		s.add(Text, at)
	case s.path.Base() == "plugin.cfg" && section == "plugin" && key == "script":
		s.add(Setting, at)
	case s.path != project.Settings:
		s.addString(Text, at)
	case section == "autoload":
		if s.data[at.start] == '*' {
			at.start++
			if s.autoloads == nil {
				s.autoloads = map[string]int{}
			}
			s.autoloads[key] = len(s.mentions)
		}
		s.add(Setting, at).fromTop = true
	case loadsSetting(section, key):
		s.addString(Setting, at)
	default:
		s.addString(Text, at)
	}
}

// loadsSetting tells the settings whose files Godot loads from those that name its output or are the game's own.
func loadsSetting(section, key string) bool {
	switch section {
	case "application", "audio", "display", "editor_plugins", "gui", "rendering", "shader_globals", "xr":
		return true
	case "internationalization":
		return !strings.Contains(key, "pot_files")
	}
	return false
}
