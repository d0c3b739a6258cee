package scene

import (
	"cmp"
	"slices"
	"strings"

	"godot-mcp/internal/textformat"
)

// endpoint is a path in a header, tied to the last node of it that exists.
type endpoint struct {
	node *Node
	rest string
}

func (s *Scene) endpointAt(path string) endpoint {
	at := endpoint{s.root, path}
	for at.rest != "" {
		name, rest, _ := strings.Cut(at.rest, "/")
		next := at.node.follow(name, nil)
		if next == nil {
			break
		}
		at = endpoint{next, rest}
	}
	return at
}

func (e endpoint) path() string {
	if e.rest == "" {
		return e.node.path()
	}
	return strings.TrimPrefix(e.node.path()+"/"+e.rest, "./")
}

// link is a section below the nodes that is about one of them.
type link struct {
	section *textformat.Section
	from    endpoint
	fresh   bool
}

type connection struct {
	link
	to endpoint
}

// editable marks an instance as having editable children.
type editable struct{ link }

func (s *Scene) readLinks(sections []*textformat.Section) {
	for _, section := range sections {
		switch section.Name() {
		case connectionSection:
			s.join(&connection{link{section: section, from: s.endpointAt(section.AttrString("from"))}, s.endpointAt(section.AttrString("to"))})
		case editableSection:
			path := section.AttrString("path")
			at := s.endpointAt(path)
			if at.rest != "" && at.node.hidesChildren() {
				at = endpoint{node: s.root.presume(path)}
			}
			s.mark(&editable{link{section: section, from: at}})
		}
	}
}

func (s *Scene) join(c *connection) {
	s.connections = append(s.connections, c)
	c.from.node.links = append(c.from.node.links, c)
	if c.to.node != c.from.node {
		c.to.node.links = append(c.to.node.links, c)
	}
}

func (s *Scene) mark(e *editable) {
	s.editables = append(s.editables, e)
	if e.from.rest == "" {
		e.from.node.editable = e
	}
}

// newLink puts a section at the end of the file, from where the layout takes it.
func (s *Scene) newLink(section *textformat.Section, from endpoint) link {
	s.AddSection(s.Doc.Last(), section)
	s.reshaped = true
	return link{section: section, from: from, fresh: true}
}

func (s *Scene) unlink(l *link) {
	if l.section != nil {
		s.RemoveSection(l.section)
		l.section = nil
	}
}

// layOutLinks follows the nodes' layout, which has ranked them and spread repathed down the tree.
func (s *Scene) layOutLinks() {
	var connections, editables []*link
	for _, c := range s.connections {
		if c.section != nil {
			c.writePath("from", c.from)
			c.writePath("to", c.to)
			connections = append(connections, &c.link)
		}
	}
	for _, e := range s.editables {
		if e.from.node.gone {
			s.unlink(&e.link)
		} else if e.section != nil {
			e.writePath("path", e.from)
			editables = append(editables, &e.link)
		}
	}
	last := s.Doc.Last()
	for last.Name() != nodeSection {
		last = last.Prev()
	}
	s.sortLinks(s.sortLinks(last, connections), editables)
}

func (l *link) writePath(attr string, at endpoint) {
	if (l.fresh || at.node.repathed) && l.section.AttrString(attr) != at.path() {
		setAttr(l.section, attr, at.path())
		l.section.DeleteAttr(attr + "_uid_path")
	}
}

// sortLinks merges the new links, and those of moved nodes, into the others. It returns the last section.
func (s *Scene) sortLinks(last *textformat.Section, links []*link) *textformat.Section {
	stays := func(l *link) bool { return !l.fresh && !l.from.node.unplaced }
	order := func(a, b *link) int {
		return cmp.Or(cmp.Compare(a.from.node.rank, b.from.node.rank), cmp.Compare(a.section.AttrString("signal"), b.section.AttrString("signal")))
	}
	floating := slices.DeleteFunc(slices.Clone(links), stays)
	slices.SortStableFunc(floating, order)
	place := func() {
		s.MoveSection(last, floating[0].section)
		last, floating = floating[0].section, floating[1:]
	}
	for _, l := range links {
		if stays(l) {
			for len(floating) > 0 && order(floating[0], l) < 0 {
				place()
			}
			last = l.section
		}
	}
	for len(floating) > 0 {
		place()
	}
	return last
}
