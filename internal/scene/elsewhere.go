package scene

import (
	"bytes"
	"slices"

	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
	"godot-mcp/internal/refs"
	"godot-mcp/internal/resource"
)

// After this many questions it is cheaper to read every user once than to search each for a name.
const mostSearches = 16

// elsewhere finds the other scenes that reach into this one by a node's path, and cannot follow an edit.
type elsewhere struct {
	// library and sources see the project as it was before the batch.
	library *resource.Library
	sources sources
	unread  []project.Path
	// reaching lists the scenes for each node, by its ordinal.
	reaching map[int][]string
	searches int
}

// noteOtherScenes is called when a node is about to lose its path.
func (n *Node) noteOtherScenes(v *resource.Verdict) error {
	s := n.scene
	if n.fresh || !n.local {
		return nil
	}
	if s.elsewhere == nil {
		library, err := resource.NewLibrary(s.Context(), s.View)
		if err != nil {
			return err
		}
		s.elsewhere = &elsewhere{library: library, sources: sources{}, unread: scenesAbove(s.Root, s.Path), reaching: map[int][]string{}}
	}
	e := s.elsewhere
	e.searches++
	e.unread = slices.DeleteFunc(e.unread, func(user project.Path) bool {
		if e.searches < mostSearches && isPlain(n.name) {
			if file, err := s.Root.Read(user); err == nil && !bytes.Contains(file.Data, []byte(n.name)) {
				return false
			}
		}
		e.read(user, s.Path)
		return true
	})
	if users := e.reaching[n.ordinal]; len(users) > 0 {
		v.Notef("these scenes override, connect or point at it by its old path: %s", fault.Listed(users))
	}
	return nil
}

// isPlain reports whether a name is written in a file with no escape.
func isPlain(name string) bool { return !bytes.ContainsAny([]byte(name), `'\?`) }

// scenesAbove lists the scenes that instance or inherit one, at any remove.
func scenesAbove(root *project.Root, p project.Path) []project.Path {
	index := refs.Of(root)
	found, seen := []project.Path{p}, map[project.Path]bool{p: true}
	for i := 0; i < len(found); i++ {
		for _, user := range index.Users(found[i]) {
			if !seen[user] && (user.Ext() == ".tscn" || user.Ext() == ".scn") {
				seen[user], found = true, append(found, user)
			}
		}
	}
	return found[1:]
}

func (e *elsewhere) read(user, edited project.Path) {
	s, err := e.sources.open(e.library, user)
	if err != nil {
		return
	}
	pointers := s.bindPointers()
	var isReached func(n *Node) bool
	isReached = func(n *Node) bool {
		// The instance's own scripts are reported with the scene that has them.
		fromOutside := func(p *pointer) bool { return p.inScript == nil || p.user.nearestLocal() != n.nearestLocal() }
		reached := n.section != nil || len(n.links) > 0 || slices.ContainsFunc(pointers.through[n], fromOutside)
		for _, child := range n.children {
			reached = isReached(child) || reached
		}
		for base := n; reached && !base.local && base.original != nil; base = base.original {
			if from := base.original; from.local && from.scene.Path == edited && !slices.Contains(e.reaching[from.ordinal], user.String()) {
				e.reaching[from.ordinal] = append(e.reaching[from.ordinal], user.String())
			}
		}
		return reached
	}
	isReached(s.root)
}
