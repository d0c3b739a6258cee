package binaryformat

import (
	"path"

	"godot-mcp/internal/variant"
)

const (
	// none stands for no parent, no owner, or the type of a node that another scene makes.
	none = 1<<31 - 1
	// marked makes a node's number that of a path, an instance a placeholder, and a property a
	// reference to a node.
	marked    = 1 << 30
	indexMask = 1<<24 - 1
	// Above these bits, a node's name holds its index among its siblings, plus one.
	nameBits = 18

	connectPersist = 2
)

type sceneWriter struct {
	writer
	bundle
	// nodePaths has the path of each node so far.
	nodePaths []string
}

func (w writer) scene(packed resource) {
	s := sceneWriter{writer: w, bundle: w.bundleOf(packed)}
	for i := variant.Int(0); i < s.nodeCount && s.err == nil; i++ {
		s.node()
	}
	for i := variant.Int(0); i < s.connectionCount && s.err == nil; i++ {
		s.connection()
	}
	for _, instance := range s.editable {
		s.section("editable")
		s.attr("path", as[variant.NodePath](&s.reader, instance, "editable instance"))
	}
}

func (s *sceneWriter) node() {
	parent, owner, class := s.nodes.next(), s.nodes.next(), s.nodes.next()
	nameAndIndex, instance := uint32(s.nodes.next()), s.nodes.next()
	name := s.nameAt(int(nameAndIndex & (1<<nameBits - 1)))
	isRoot := parent < 0 || parent == none

	s.section("node")
	s.text("name", name)
	if class != none {
		s.optionalText("type", s.nameAt(class))
	}
	ownPath := "."
	if !isRoot {
		parentPath := s.pathOf(parent)
		s.text("parent", parentPath)
		s.idPath("parent_id_path", parent)
		ownPath = path.Join(parentPath, name)
	}
	if owner >= 0 && owner != none {
		if ownerPath := s.pathOf(owner); ownerPath != "." {
			s.text("owner", ownerPath)
			s.idPath("owner_uid_path", owner)
		}
	}
	if index := nameAndIndex >> nameBits; index > 0 {
		s.attr("index", variant.Int(index-1))
	}
	if number := len(s.nodePaths); number < len(s.nodeIDs) && s.nodeIDs[number] != 0 {
		s.attr("unique_id", variant.Int(s.nodeIDs[number]))
	}
	s.nodePaths = append(s.nodePaths, ownPath)
	s.nodeProperties()
	s.nameList("groups", list(&s.reader, s.nodes.count(), func() string { return s.nameAt(s.nodes.next()) }))

	switch {
	case instance >= 0 && instance&marked != 0:
		s.attr("instance_placeholder", as[variant.String](&s.reader, s.valueAt(instance&indexMask), "placeholder"))
	case instance >= 0:
		s.instance(instance & indexMask)
	case isRoot && s.baseScene >= 0:
		s.instance(int(s.baseScene))
	}
}

func (s *sceneWriter) nodeProperties() {
	var references []string
	s.properties(list(&s.reader, s.nodes.count(), func() variant.Field {
		key := s.nodes.next()
		name := s.nameAt(key &^ marked)
		if key&marked != 0 {
			references = append(references, name)
		}
		return variant.Field{Name: name, Value: s.valueAt(s.nodes.next())}
	}))
	s.nameList("node_paths", references)
}

func (s *sceneWriter) nameList(attr string, names []string) {
	size := 0
	for _, name := range names {
		size += len(name)
	}
	if s.afford(size); len(names) > 0 {
		s.attr(attr, variant.Strings(names))
	}
}

func (s *sceneWriter) instance(index int) {
	switch scene := s.valueAt(index).(type) {
	case variant.ExtRef, variant.SubRef:
		s.attr("instance", scene)
	}
}

func (s *sceneWriter) connection() {
	from, to := s.connections.next(), s.connections.next()
	s.section("connection")
	s.text("signal", s.nameAt(s.connections.next()))
	s.text("from", s.pathOf(from))
	s.text("to", s.pathOf(to))
	s.text("method", s.nameAt(s.connections.next()))
	if flags := s.connections.next(); flags != connectPersist {
		s.attr("flags", variant.Int(flags))
	}
	size := 0
	binds := list(&s.reader, s.connections.count(), func() variant.Value {
		bind := s.valueAt(s.connections.next())
		size += len(variant.Text(bind, s.doc.Style()))
		s.afford(size)
		return bind
	})
	if len(binds) > 0 {
		s.attr("binds", variant.Array{Items: binds})
	}
	if s.version >= bundleWithUnbinds {
		if unbinds := s.connections.next(); unbinds > 0 {
			s.attr("unbinds", variant.Int(unbinds))
		}
	}
}

// pathOf gives the path of an earlier node, or of one inside an instance.
func (s *sceneWriter) pathOf(node int) string {
	if node&marked == 0 {
		return item(&s.reader, s.nodePaths, node&indexMask, "node")
	}
	stored := as[variant.NodePath](&s.reader, item(&s.reader, s.paths, node&indexMask, "node path"), "node path")
	clean := path.Clean(string(stored))
	s.spend(len(stored) - len(clean))
	return clean
}

// idPath writes the unique ids by which Godot finds a node inside an instance after it is renamed.
func (s *sceneWriter) idPath(attr string, node int) {
	if node&marked == 0 || node&indexMask >= len(s.idPaths) {
		return
	}
	if ids := as[variant.Ints](&s.reader, s.idPaths[node&indexMask], "id path"); len(ids.Numbers) > 0 {
		s.attr(attr, ids)
	}
}

func (s *sceneWriter) nameAt(index int) string { return item(&s.reader, s.names, index, "name") }

func (s *sceneWriter) valueAt(index int) variant.Value {
	if value := item(&s.reader, s.values, index, "value"); value != nil {
		return value
	}
	return variant.Nil{}
}
