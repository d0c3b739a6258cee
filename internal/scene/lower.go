package scene

import (
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

const subResourceSection = "sub_resource"

// undoAction names a batch in the editor's history.
var undoAction = "godot-mcp: " + strings.ReplaceAll(contract.ToolSceneBatchApply, "_", ".")

// lowering turns a planned batch into what the editor has to do. It compares the tree and the lines
// with what they were, so it knows nothing of the operations.
type lowering struct {
	*Scene
	was         map[*Node]former
	subsWere    map[variant.SubRef]*textformat.Section
	linksWere   map[*connection]api.Connection
	wasEditable map[*Node]bool
	reordered   map[*Node]bool
	rebuilt     map[variant.SubRef]bool
	// written has the names of the lines that the editor is given for each node.
	written map[*Node][]string
	out     api.BridgeEditInput
}

// former is a node as the file had it.
type former struct {
	parent  *Node
	name    string
	section *textformat.Section
}

func (s *Scene) startLowering() *lowering {
	l := &lowering{
		Scene: s, was: make(map[*Node]former, len(s.loaded)), subsWere: map[variant.SubRef]*textformat.Section{},
		linksWere: map[*connection]api.Connection{}, wasEditable: map[*Node]bool{}, reordered: map[*Node]bool{},
		rebuilt: map[variant.SubRef]bool{}, written: map[*Node][]string{},
	}
	for _, n := range s.loaded {
		l.was[n] = former{n.parent, n.name, n.section.Clone()}
	}
	for section := range s.Doc.Sections() {
		if section.Name() == subResourceSection {
			l.subsWere[variant.SubRef(section.AttrString("id"))] = section.Clone()
		}
	}
	for _, c := range s.connections {
		l.linksWere[c] = c.ends()
	}
	for _, e := range s.editables {
		l.wasEditable[e.from.node] = e.from.rest == ""
	}
	return l
}

// noteReordered must come before the layout, which marks the nodes below a moved one too.
func (l *lowering) noteReordered() {
	for _, n := range l.loaded {
		l.reordered[n] = n.unplaced
	}
}

// command must come after the file's plan, which puts the sub-resources in order.
func (l *lowering) command(sha256 string) *api.BridgeEditInput {
	l.out.Path, l.out.SHA256, l.out.Action = l.Path.String(), sha256, undoAction
	if l.root.name != l.was[l.root].name {
		l.out.RootName.SetTo(l.root.name)
	}
	l.lowerResources()
	for _, n := range l.loaded {
		// One below a removed node goes with it, unless it was moved there first.
		if n.gone && n.local && !l.was[n].parent.gone {
			l.out.Removes = append(l.out.Removes, l.oldPath(n))
		}
	}
	l.visit(l.root, 0)
	for _, c := range l.connections {
		switch ends, existed := l.linksWere[c]; {
		case existed && c.section == nil:
			l.out.Disconnects = append(l.out.Disconnects, ends)
		case !existed && c.section != nil && c.from.rest == "" && c.to.rest == "":
			l.out.Connects = append(l.out.Connects, c.describe())
		}
	}
	return &l.out
}

func (l *lowering) visit(n *Node, index int) {
	_, old := l.was[n]
	fresh := n.local && !old
	if n.parent != nil && n.parent.hidesChildren() {
		index = -1
	}
	change := l.changeOf(n)
	if was := l.was[n]; fresh {
		l.create(n, index, &change)
	} else if n.local && n.parent != nil && (was.parent != n.parent || was.name != n.name || l.reordered[n]) {
		l.out.Places = append(l.out.Places, api.BridgePlace{
			From: api.NewOptString(l.oldPath(n)), Stays: api.NewOptBool(was.parent == n.parent), Parent: n.parent.path(), Name: n.name, Index: index,
		})
	}
	if len(change.Lines)+len(change.Join)+len(change.Leave) > 0 || change.Editable.Set || l.reparented(n) {
		change.Node = n.path()
		change.Inherits.SetTo(n.origin() != nil || n.hidesChildren())
		if _, old := l.was[n.nearestLocal()]; old {
			change.Was.SetTo(l.oldPath(n))
		}
		l.out.Changes = append(l.out.Changes, change)
	}
	for i, child := range n.knownChildren() {
		l.visit(child, i)
	}
}

// knownChildren is presentChildren without reading any further scene.
func (n *Node) knownChildren() []*Node {
	return slices.DeleteFunc(slices.Clone(n.children), func(child *Node) bool { return child.vanished })
}

func (l *lowering) reparented(n *Node) bool {
	was, old := l.was[n]
	return old && was.parent != n.parent
}

// create gives a new node its lines before it enters the tree, as loading does. Those that depend on
// other nodes stay in the change.
func (l *lowering) create(n *Node, index int, change *api.BridgeChange) {
	place := api.BridgePlace{Parent: n.parent.path(), Name: n.name, Index: index}
	if source, isInstance := n.sourcePath(); isInstance {
		place.Scene.SetTo(source.String())
		place.Placeholder.SetTo(n.isPlaceholder())
	} else {
		place.Class.SetTo(n.section.AttrString("type"))
	}
	change.Lines = slices.DeleteFunc(change.Lines, func(line api.BridgeLine) bool {
		early := !line.Nodes.Value && line.Name != uniqueProperty
		if early {
			place.Lines = append(place.Lines, line)
		}
		return early
	})
	l.out.Places = append(l.out.Places, place)
}

func (l *lowering) changeOf(n *Node) api.BridgeChange {
	change := api.BridgeChange{Lines: l.linesOf(n)}
	had, has := groupsIn(l.was[n].section), groupsIn(n.section)
	change.Join = slices.DeleteFunc(slices.Clone(has), func(group string) bool { return slices.Contains(had, group) })
	change.Leave = slices.DeleteFunc(had, func(group string) bool { return slices.Contains(n.groups(), group) })
	if editable := n.editable != nil; editable != l.wasEditable[n] {
		change.Editable.SetTo(editable)
	}
	return change
}

// oldPath is where the editor has a node before the batch.
func (l *lowering) oldPath(n *Node) string {
	was, recorded := l.was[n]
	if !recorded {
		was = former{parent: n.parent, name: n.name}
	}
	if was.parent == nil {
		return "."
	}
	return strings.TrimPrefix(l.oldPath(was.parent)+"/"+was.name, "./")
}
