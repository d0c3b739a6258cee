package scene

import (
	"context"
	"fmt"
	"slices"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/paging"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/workspace"
)

const mostTreeNotes = 8

// Tree reads a page of a scene: its nodes as the scene dock shows them, then their connections and sub-resources.
func Tree(ctx context.Context, view workspace.View, in *api.SceneTreeGetInput) (*api.SceneTreeGetResult, error) {
	library, err := resource.NewLibrary(ctx, view)
	if err != nil {
		return nil, err
	}
	p, err := view.Root.Resolve(in.Path)
	if err != nil {
		return nil, err
	}
	file, err := library.OpenToShow(p)
	if err != nil {
		return nil, err
	}
	defer file.Shelve()
	s, err := sources{}.build(file)
	if err != nil {
		return nil, err
	}
	sum, err := s.SHA256()
	if err != nil {
		return nil, err
	}
	top, err := s.find(in.Node.Or("."))
	if err != nil {
		return nil, err
	}
	page, err := resource.NewPage(sum, in.Cursor)
	if err != nil {
		return nil, err
	}
	page.Alone = in.Depth.Set && in.Depth.Value == 0
	r := &reading{in: in, page: page, stamp: paging.Stamp(sum), shown: map[*Node]bool{}}
	r.Path, r.SHA256, r.Nodes, r.Connections = p.String(), sum, []api.SceneNode{}, []api.Connection{}
	r.visit(top, 0)
	if in.Properties.Value && !page.Full() {
		r.addContent(top)
	}
	r.addConnections(s)
	if in.Properties.Value && !page.Full() {
		r.SubResources = page.SubResources(s.File, s.SubsUsedBy(r.sections...))
	}
	r.NextCursor = page.Next()
	return &r.SceneTreeGetResult, nil
}

type reading struct {
	api.SceneTreeGetResult
	in    *api.SceneTreeGetInput
	page  *resource.Page
	stamp string
	// These cover the pages before this one too.
	shown     map[*Node]bool
	inherited []*Node
	sections  []*textformat.Section
}

func (r *reading) visit(n *Node, depth int) {
	r.shown[n] = true
	if n.section != nil {
		r.sections = append(r.sections, n.section)
	}
	if n.origin() != nil && r.opens(n) {
		r.inherited = append(r.inherited, n)
	}
	children, atLimit := r.childrenOf(n), r.in.Depth.Set && depth == r.in.Depth.Value
	if r.page.Wants() {
		info := r.describe(n)
		if atLimit && len(children) > 0 {
			info.HiddenChildren.SetTo(len(children))
		}
		r.addNode(n, info, depth)
	}
	for _, child := range children {
		if atLimit || r.page.Full() {
			return
		}
		r.visit(child, depth+1)
	}
}

// opens reports whether the children that the node has from another scene are listed.
func (r *reading) opens(n *Node) bool {
	_, isInstance := n.instancePath()
	return r.in.ExpandInstances.Value || !isInstance || n.parent == nil || n.isEditable()
}

func (r *reading) childrenOf(n *Node) []*Node {
	if r.opens(n) {
		return n.allChildren()
	}
	if !n.local {
		n.allChildren()
	}
	return slices.DeleteFunc(slices.Clone(n.children), func(child *Node) bool { return !child.mentioned && child.owner() == n })
}

func (r *reading) describe(n *Node) api.SceneNode {
	o := n.object()
	flag := func(is bool) api.OptBool { return api.OptBool{Value: is, Set: is} }
	info := api.SceneNode{
		Path: n.path(), Type: o.ClassName, Handle: n.handle(r.stamp), Groups: n.groups(),
		Inherited: flag(!n.local), Editable: flag(n.isEditable()), Unique: flag(n.isUnique()),
	}
	if n.parent == nil {
		info.Name.SetTo(n.name)
	}
	if p, isInstance := n.instancePath(); isInstance && p != "" {
		info.Instance.SetTo(p.String())
	}
	// An instance's own script is said once, in its scene.
	if script := o.ScriptPath(); script != "" && (!info.Instance.Set || r.opens(n) || n.section != nil && n.section.Get(resource.ScriptProperty) != nil) {
		info.Script.SetTo(script)
	}
	return info
}

func (r *reading) addNode(n *Node, info api.SceneNode, depth int) {
	if !r.page.Fits(&info) {
		return
	}
	if r.in.Properties.Value {
		o := n.object()
		layers := o.Layers()
		if !r.in.ExpandInstances.Value {
			layers = layers[:len(layers)-len(o.Inherited)]
		}
		info.Properties, info.Summarized = r.page.Properties(o, layers, depth)
	}
	r.Nodes = append(r.Nodes, info)
	if n.vanished {
		r.note("%.100s is mentioned in the file, but no scene declares it", n.path())
	} else if n.eclipses != nil {
		r.note("%.100s has the name of a node from %s: apply rename_node to it", n.path(), n.eclipses.declaredIn())
	} else if n.unreadable != nil {
		r.note("an instance's nodes are not known: %.200s", fault.From(n.unreadable).Message)
	}
}

func (r *reading) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); len(r.Notes) < mostTreeNotes && !slices.Contains(r.Notes, note) {
		r.Notes = append(r.Notes, note)
	}
}

func (r *reading) addConnections(s *Scene) {
	for _, c := range s.connections {
		if (r.shown[c.from.node] || r.shown[c.to.node]) && r.page.Wants() {
			r.addConnection(c, c.from.path(), c.to.path(), false)
		}
	}
	for _, n := range r.inherited {
		for base := n.origin(); base != nil; base = base.origin() {
			for _, c := range base.links {
				if to := n.follow(base.pathTo(c.to.node), nil); c.from == (endpoint{node: base}) && to != nil && r.page.Wants() {
					r.addConnection(c, n.path(), endpoint{to, c.to.rest}.path(), true)
				}
			}
		}
	}
}

func (r *reading) addConnection(c *connection, from, to string, inherited bool) {
	info := c.describe()
	info.Node, info.Target, info.Inherited = from, to, api.OptBool{Value: inherited, Set: inherited}
	if r.page.Fits(&info) {
		r.Connections = append(r.Connections, info)
	}
}
