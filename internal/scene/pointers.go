package scene

import (
	"regexp"
	"slices"
	"strings"

	"godot-mcp/internal/resource"
	"godot-mcp/internal/script"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

// pointer is one path that leads from a node to another.
type pointer struct {
	leaf
	// user is the node whose property or script has the path, which starts from base.
	user, base, target *Node
	// path leads to the target, and suffix names a property of it.
	path, suffix string
	// inScript is set in place of the leaf for a path in a script's source.
	inScript *script.NodeUse
	dropped  bool
}

// leaf is the nth path in the value of a property.
type leaf struct {
	line
	nth int
}

// line is a property of a node, or of a resource in this file or another.
type line struct {
	file *resource.File
	// holder is nil for the user's own property.
	holder *textformat.Section
	class  string
	name   string
}

// pointerTable knows which paths a change to a node can break. It is built for the first such change.
type pointerTable struct {
	scene   *Scene
	through map[*Node][]*pointer
	byUser  map[*Node][]*pointer
	// byLeaf has all readings of a path in a resource, which several nodes can share.
	byLeaf map[leaf][]*pointer
	// stale users are read again before the next change, and so are dangling ones once the tree has grown.
	stale, dangling []*Node
}

func (s *Scene) bindPointers() *pointerTable {
	t := s.pointers
	if t == nil {
		t = &pointerTable{scene: s, through: map[*Node][]*pointer{}, byUser: map[*Node][]*pointer{}, byLeaf: map[leaf][]*pointer{}}
		s.pointers = t
		s.root.walk(func(n *Node) { t.stale = append(t.stale, n) })
	}
	pass := &binding{pointerTable: t, lines: map[resourceRef][]line{}}
	done := make(map[*Node]bool, len(t.stale))
	for len(t.stale) > 0 { // Reading one user can make others stale.
		n := t.stale[0]
		if t.stale = t.stale[1:]; !done[n] && !n.gone {
			done[n] = true
			pass.bindUser(n)
		}
	}
	return t
}

// touch says that the node's properties may have changed.
func (n *Node) touch() {
	if t := n.scene.pointers; t != nil {
		t.stale = append(t.stale, n)
	}
}

func (t *pointerTable) treeGrew() {
	if t != nil {
		t.stale, t.dangling = append(t.stale, t.dangling...), nil
	}
}

// binding is one reading of the stale users, during which no resource changes.
type binding struct {
	*pointerTable
	lines map[resourceRef][]line
}

type resourceRef struct {
	file *resource.File
	ref  variant.Value
}

func (b *binding) bindUser(n *Node) {
	for _, old := range b.byUser[n] {
		old.dropped = true
		for _, sharer := range b.byLeaf[old.leaf] {
			sharer.user.touch()
		}
		delete(b.byLeaf, old.leaf)
	}
	delete(b.byUser, n)
	if n.section == nil {
		return
	}
	for _, entry := range n.section.Entries() {
		if strings.Contains(entry.Raw(), "NodePath") {
			b.bindLine(n, line{file: n.scene.File, name: entry.Key()}, entry.Value())
		}
		for _, ref := range resource.RefsIn(entry) {
			// Of other files, only animations and the like have paths into the scene.
			if _, external := ref.(variant.ExtRef); external && !n.is("AnimationMixer") && !n.is("MultiplayerSynchronizer") {
				continue
			}
			for _, l := range b.linesIn(resourceRef{n.scene.File, ref}) {
				b.bindLine(n, l, l.holder.Get(l.name).Value())
			}
		}
	}
	b.bindScript(n)
}

// linesIn lists the properties that hold paths, in a resource and in those that it uses.
func (b *binding) linesIn(at resourceRef) []line {
	if lines, seen := b.lines[at]; seen {
		return lines
	}
	b.lines[at] = nil
	var holder *resource.Object
	switch ref := at.ref.(type) {
	case variant.SubRef:
		holder = at.file.Sub(ref)
	case variant.ExtRef:
		if p, ok := at.file.Target(ref); ok && (p.Ext() == ".tres" || p.Ext() == ".res") {
			if file, err := at.file.Open(p); err == nil {
				holder = file.Main()
			}
		}
	}
	if holder == nil {
		return nil
	}
	var lines []line
	seen := map[line]bool{}
	for _, entry := range holder.Section.Entries() {
		own := line{holder.File, holder.Section, holder.ClassName, entry.Key()}
		if strings.Contains(entry.Raw(), "NodePath") || own.isFilter() {
			lines = append(lines, own)
		}
		for _, ref := range resource.RefsIn(entry) {
			if _, external := ref.(variant.ExtRef); external && holder.ClassName != "AnimationLibrary" {
				continue
			}
			for _, l := range b.linesIn(resourceRef{holder.File, ref}) {
				if !seen[l] {
					seen[l], lines = true, append(lines, l)
				}
			}
		}
	}
	b.lines[at] = lines
	return lines
}

// isFilter reports whether the line lists an animation node's tracks, which Godot saves as strings.
func (l line) isFilter() bool {
	return l.name == "filters" && strings.HasPrefix(l.class, "AnimationNode")
}

// itemPath matches the path of a list's item that means nothing without its target.
var itemPath = regexp.MustCompile(`^((?:tracks|properties)/)([0-9]+)/path$`)

func (l line) isListItem() bool {
	return (l.class == "Animation" || l.class == "SceneReplicationConfig") && itemPath.MatchString(l.name)
}

// baseFor returns the node from which the line's paths start when n uses it, or nil.
func (l line) baseFor(n *Node) *Node {
	var via string
	switch {
	case l.class == "Animation" && !l.isListItem():
		return nil
	case l.class == "Animation", l.isFilter(), l.holder == nil && l.name == "root_motion_track":
		via = "root_node"
	case l.isListItem():
		via = "root_path"
	case l.class == "ViewportTexture":
		return n.scene.root
	default:
		return n
	}
	return n.targetOf(via)
}

// targetOf returns the node that a NodePath property leads to, or nil.
func (n *Node) targetOf(property string) *Node {
	path, _ := n.object().Value(property).(variant.NodePath)
	return n.follow(string(path), nil)
}

// pathIn returns a leaf of the line's value as a path, if it is one.
func (l line) pathIn(value variant.Value) (string, bool) {
	if text, ok := value.(variant.String); ok && l.isFilter() {
		return string(text), true
	}
	path, ok := value.(variant.NodePath)
	return string(path), ok
}

func (t *pointerTable) bindLine(n *Node, l line, value variant.Value) {
	base, nth := l.baseFor(n), 0
	if base == nil {
		return
	}
	variant.Leaves(value, func(value variant.Value) {
		if written, ok := l.pathIn(value); ok {
			path, _, _ := strings.Cut(written, ":")
			t.bind(&pointer{leaf: leaf{l, nth}, user: n, base: base, path: path, suffix: written[len(path):]})
			nth++
		}
	})
}

// bindImplied adds the paths that a node has by default or from its scene, such as a root_node of "..".
func (t *pointerTable) bindImplied(n *Node) {
	o := n.object()
	if o.Class() == nil {
		return
	}
	for _, property := range o.Class().Properties() {
		own := line{file: n.scene.File, name: property.Name}
		if _, isPath := property.Default.(variant.NodePath); isPath && n.section.Get(property.Name) == nil &&
			!slices.ContainsFunc(t.byUser[n], func(p *pointer) bool { return p.line == own && !p.dropped }) {
			t.bindLine(n, own, o.Value(property.Name))
		}
	}
}

func (t *pointerTable) bindScript(n *Node) {
	if n.section.Get(resource.ScriptProperty) == nil && n.origin() == nil {
		return
	}
	source := n.object().Script()
	if source == nil {
		return
	}
	for i, use := range source.NodePaths {
		// What an instance's script finds in its own scene cannot be changed from here.
		if n.origin() == nil || len(n.children) > 0 || strings.HasPrefix(use.NodePath, "..") || strings.HasPrefix(use.NodePath, "%") {
			path, _, _ := strings.Cut(use.NodePath, ":")
			t.bind(&pointer{user: n, base: n, path: path, inScript: &source.NodePaths[i]})
		}
	}
}

func (t *pointerTable) bind(p *pointer) {
	if p.path == "" || p.path[0] == '/' {
		return
	}
	if p.target = p.base.follow(p.path, nil); p.target == nil {
		if last := len(t.dangling) - 1; p.inScript == nil && (last < 0 || t.dangling[last] != p.user) {
			t.dangling = append(t.dangling, p.user)
		}
		return
	}
	t.byUser[p.user] = append(t.byUser[p.user], p)
	if p.holder != nil {
		t.byLeaf[p.leaf] = append(t.byLeaf[p.leaf], p)
	}
	t.trace(p)
}

// trace files the pointer under every node that its path touches.
func (t *pointerTable) trace(p *pointer) {
	file := func(n *Node) {
		if known := t.through[n]; len(known) == 0 || known[len(known)-1] != p {
			t.through[n] = append(known, p)
		}
	}
	file(p.base)
	p.base.follow(p.path, file)
}
