package refs

import (
	"bytes"
	"io"
	"slices"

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
