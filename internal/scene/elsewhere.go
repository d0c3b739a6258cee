package scene

import (
	"bytes"
	"slices"
	"strings"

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
	library  *resource.Library
	sources  sources
	unread   []project.Path
	reaching map[reach][]string
	searches int
}

// reach is a node, by its ordinal, and whether it is reached as %Name rather than in any way.
type reach struct {
	ordinal  int
	byUnique bool
}

// noteOtherScenes is called when a node is about to lose its path.
func (n *Node) noteOtherScenes(v *resource.Verdict) error {
	users, err := n.otherScenes(false)
	if len(users) > 0 {
		v.Notef("these scenes override, connect or point at it by its old path: %s", fault.Listed(users))
	}
	return err
}

// noteOtherUsesOfUnique is called when a node has lost its %Name.
func (n *Node) noteOtherUsesOfUnique(v *resource.Verdict) error {
	users, err := n.otherScenes(true)
	if len(users) > 0 {
		v.Notef("these scenes still point at it as %%%s: %s", n.name, fault.Listed(users))
	}
	return err
}

func (n *Node) otherScenes(byUnique bool) ([]string, error) {
	s := n.scene
	if n.fresh || !n.local {
		return nil, nil
	}
	if s.elsewhere == nil {
		library, err := resource.NewLibrary(s.Context(), s.View)
		if err != nil {
			return nil, err
		}
		s.elsewhere = &elsewhere{library: library, sources: sources{}, unread: scenesAbove(s.Root, s.Path), reaching: map[reach][]string{}}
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
	return e.reaching[reach{n.ordinal, byUnique}], nil
}

// isPlain reports whether a name is written in a file with no escape.
func isPlain(name string) bool { return !bytes.ContainsAny([]byte(name), `'\?`) }

// scenesAbove lists the scenes that instance or inherit one, at any remove.
func scenesAbove(root *project.Root, p project.Path) []project.Path {
	index := refs.Of(root)
	found, seen := []project.Path{p}, map[project.Path]bool{p: true}
	for i := 0; i < len(found); i++ {
		for _, user := range index.Users(found[i]) {
			if !seen[user] && user.IsScene() {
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
	record := func(n *Node, byUnique bool) {
		for ; !n.local && n.original != nil; n = n.original {
			from := n.original
			if key := (reach{from.ordinal, byUnique}); from.local && from.scene.Path == edited && !slices.Contains(e.reaching[key], user.String()) {
				e.reaching[key] = append(e.reaching[key], user.String())
			}
		}
	}
	var isReached func(n *Node) bool
	isReached = func(n *Node) bool {
		// The instance's own scripts are reported with the scene that has them.
		fromOutside := func(p *pointer) bool { return p.inScript == nil || p.user.nearestLocal() != n.nearestLocal() }
		reached := n.section != nil || len(n.links) > 0 || slices.ContainsFunc(pointers.through[n], fromOutside)
		for _, child := range n.children {
			reached = isReached(child) || reached
		}
		if reached {
			record(n, false)
		}
		if slices.ContainsFunc(pointers.through[n], func(p *pointer) bool {
			return fromOutside(p) && slices.Contains(strings.Split(p.path, "/"), "%"+n.name)
		}) {
			record(n, true)
		}
		return reached
	}
	isReached(s.root)
}
