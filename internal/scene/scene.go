// Package scene is a typed view of a scene file: a tree of nodes, with the editor's operations on it.
//
// An operation changes the tree and the nodes' own lines. Headers that follow from the tree, such as
// parent paths and indexes, and the order of sections are brought up to date once, in layout.go.
package scene

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/slab"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/tiles"
)

const (
	nodeSection       = "node"
	connectionSection = "connection"
	editableSection   = "editable"
)

// Scene is one file's tree.
type Scene struct {
	*resource.File
	root    *Node
	sources sources
	// loaded has the node of each section as the file was read. A handle is an index into it.
	loaded      []*Node
	connections []*connection
	editables   []*editable
	// hasIDs is whether the file is in the dialect that gives nodes a unique_id.
	hasIDs bool
	// reshaped is whether the layout has work to do.
	reshaped bool
	copied   int
	painted  []*Node
	painter  tiles.Painter

	uniques   map[*Node]map[string]*Node
	pointers  *pointerTable
	elsewhere *elsewhere
}

// sources builds each scene that a call needs once.
type sources map[project.Path]source

type source struct {
	scene *Scene
	err   error
}

var errCycle = errors.New("it is part of a cycle of scenes")

func (all sources) open(l *resource.Library, p project.Path) (*Scene, error) {
	if known, ok := all[p]; ok {
		return known.scene, known.err
	}
	file, err := l.Open(p)
	if err != nil {
		all[p] = source{err: err}
		return nil, err
	}
	return all.build(file)
}

func (all sources) build(file *resource.File) (*Scene, error) {
	all[file.Path] = source{err: errCycle}
	s := &Scene{File: file, sources: all}
	err := s.read()
	if err != nil {
		s = nil
	}
	all[file.Path] = source{s, err}
	return s, err
}

func (s *Scene) read() error {
	if !s.IsScene() {
		return fault.Invalid("%s is a resource, not a scene", s.Path).Next("Use %s or %s.", contract.ToolResourceGet, contract.ToolResourceBatchApply)
	}
	var parent *Node
	var parentPath string
	var others []*textformat.Section
	var nodes slab.Pool[Node]
	s.loaded = make([]*Node, 0, s.Doc.Len())
	for section := range s.Doc.Sections() {
		if section.Name() != nodeSection {
			others = append(others, section)
			continue
		}
		h := readHeader(section)
		s.hasIDs = s.hasIDs || h.hasID
		switch {
		case (s.root == nil) == h.hasParent:
			return s.damaged(section, "the first node, and no other, must have no parent")
		case s.root == nil:
			s.root = &Node{scene: s, name: h.name, local: true}
			s.adopt(s.root, section)
			// Looking now, while this scene is marked as being built, finds a cycle of base scenes.
			s.root.origin()
			continue
		case parent == nil || h.parent != parentPath:
			parent, parentPath = s.root.presume(h.parent), h.parent
		}
		if err := s.readNode(parent, h, &nodes); err != nil {
			return err
		}
	}
	if s.root == nil {
		return resource.Damaged(s.Path, 1, "it has no node")
	}
	s.readLinks(others)
	return nil
}

// nodeHeader is what places a section in the tree.
type nodeHeader struct {
	*textformat.Section
	name, parent, index        string
	hasParent, hasID, declares bool
}

func readHeader(section *textformat.Section) nodeHeader {
	h := nodeHeader{Section: section}
	for _, attr := range section.Attrs() {
		switch attr.Key() {
		case "name":
			h.name = attr.Text()
		case "parent":
			h.parent, h.hasParent = attr.Text(), true
		case "index":
			h.index = attr.Text()
		case "unique_id":
			h.hasID = true
		case "type", "instance", "instance_placeholder":
			h.declares = true
		}
	}
	return h
}

func (s *Scene) readNode(parent *Node, h nodeHeader, nodes *slab.Pool[Node]) error {
	existing := parent.child(h.name)
	if h.name == "" || existing != nil && (existing.local || !h.declares && existing.section != nil) {
		return s.damaged(h.Section, fmt.Sprintf("a node's name must be its own among its siblings, and %q is not", h.name))
	}
	if !h.declares {
		s.adopt(parent.presumeChild(h.name), h.Section)
		return nil
	}
	n := nodes.New()
	n.scene, n.name, n.local = s, h.name, true
	if existing != nil {
		// The base scene has since taken the name. The node has to stay within reach, to be renamed.
		n.eclipses, existing.eclipsed = existing, true
	}
	at := len(parent.children)
	if h.index != "" {
		if index, err := strconv.Atoi(h.index); err == nil && index >= 0 && index < at && !parent.hidesChildren() {
			at = index
			parent.shuffled = parent.shuffled || parent.hasLocalChildFrom(at)
		}
	}
	parent.insert(n, at)
	s.adopt(n, h.Section)
	return nil
}

func (s *Scene) adopt(n *Node, section *textformat.Section) {
	n.section, n.ordinal = section, len(s.loaded)
	s.loaded = append(s.loaded, n)
	for ; n != nil && !n.mentioned; n = n.parent {
		n.mentioned = true
	}
}

func (s *Scene) damaged(section *textformat.Section, problem string) error {
	return resource.Damaged(s.Path, section.Line(), problem)
}

// presume returns the node at a path that the file gives as a parent, standing in for any that are not known.
func (n *Node) presume(path string) *Node {
	for name := range strings.SplitSeq(path, "/") {
		if name != "." && name != "" {
			n = n.presumeChild(name)
		}
	}
	return n
}

func (n *Node) presumeChild(name string) *Node {
	if child := n.child(name); child != nil {
		return child
	}
	child := &Node{scene: n.scene, name: name, vanished: n.vanished || !n.hidesChildren()}
	n.insert(child, len(n.children))
	return child
}
