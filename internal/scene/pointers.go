package scene

import (
	"slices"
	"strings"

	"godot-mcp/internal/resource"
	"godot-mcp/internal/script"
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
