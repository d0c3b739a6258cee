package scene

import (
	"fmt"
	"slices"
	"strconv"

	"godot-mcp/internal/resource"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

func (p *pointer) isLive() bool { return !p.dropped && !p.user.gone && !p.base.gone }

// wanted is the path that leads to the target now, or "" if the target has gone.
func (p *pointer) wanted() string {
	switch {
	case p.target.gone:
		return ""
	case p.base.follow(p.path, nil) == p.target:
		return p.path
	case p.path[0] == '%' && p.base.unique(p.target.name) == p.target:
		return "%" + p.target.name
	}
	return p.base.pathTo(p.target)
}

// follow mends the paths that a change to the tree has broken, and reports those that it cannot.
func (t *pointerTable) follow(affected []*pointer, v *resource.Verdict) {
	var lines []pathEdit
	at := map[pathEdit]map[int]string{}
	for _, p := range slices.Clone(affected) {
		if !p.isLive() || p.wanted() == p.path {
			continue
		}
		path := p.wanted()
		if obstacle := t.obstacle(p, path); obstacle != "" {
			v.Notef("%s", obstacle)
			p.dropped = true
			continue
		}
		edit := pathEdit{line: p.line}
		readers := t.byLeaf[p.leaf]
		if p.holder == nil {
			edit.user, readers = p.user, []*pointer{p}
		}
		if at[edit] == nil {
			at[edit], lines = map[int]string{}, append(lines, edit)
		}
		if at[edit][p.nth] = ""; path != "" {
			at[edit][p.nth] = path + p.suffix
		} else {
			v.Notef("%s pointed at a removed node, and was %s", p.place(), map[bool]string{true: "removed", false: "cleared"}[p.isListItem()])
		}
		t.repoint(readers, path)
	}
	orphans := map[*textformat.Section][]string{}
	for _, edit := range lines {
		if edit.isListItem() && at[edit][0] == "" {
			orphans[edit.holder] = append(orphans[edit.holder], edit.name)
		} else {
			edit.write(at[edit])
		}
	}
	for section, names := range orphans {
		t.scene.dropItems(section, names)
	}
	t.treeGrew()
}

func (t *pointerTable) repoint(readers []*pointer, path string) {
	for _, p := range readers {
		if !p.isLive() {
			continue
		}
		if p.path = path; path == "" {
			// The lines and leaves after this one are about to be numbered anew.
			p.dropped = true
			p.user.touch()
		} else {
			t.trace(p)
		}
	}
}

// obstacle says why a path has to stay as it is, if it does.
func (t *pointerTable) obstacle(p *pointer, path string) string {
	advice := "its target is gone"
	if path != "" {
		advice = fmt.Sprintf("it should be %q", path+p.suffix)
	}
	disagrees := func(other *pointer) bool { return other.isLive() && other.wanted() != path }
	switch {
	case p.inScript != nil:
		where := p.user.object().ScriptPath()
		if p.inScript.Path != "" {
			where = p.inScript.Path.String()
		}
		return fmt.Sprintf("%s:%d still has the node path %q; %s", where, p.inScript.Line, p.path, advice)
	case p.file != t.scene.File:
		return fmt.Sprintf("%s still has the node path %q; %s", p.file.Path, p.path+p.suffix, advice)
	case slices.ContainsFunc(t.byLeaf[p.leaf], disagrees):
		return fmt.Sprintf("%s still has %q, which another node that shares it needs; for %s %s", p.place(), p.path+p.suffix, p.user.path(), advice)
	}
	return ""
}

func (p *pointer) place() string {
	if p.holder == nil {
		return p.user.path() + ":" + p.name
	}
	return fmt.Sprintf("%s of the sub-resource %s", p.name, p.holder.AttrString("id"))
}

// pathEdit is a line to be rewritten, with its node if it is a node's.
type pathEdit struct {
	line
	user *Node
}

// write replaces some of the line's paths. An empty one clears it.
func (e pathEdit) write(paths map[int]string) {
	holder := &resource.Object{File: e.file, Section: e.holder, ClassName: e.class}
	if e.user != nil {
		holder = e.user.object()
	}
	isNode := resource.Layer{File: e.file, Section: holder.Section}.IsNodeReference(e.name)
	nth := -1
	value := variant.MapLeaves(holder.Value(e.name), func(old variant.Value) variant.Value {
		if _, isPath := e.pathIn(old); !isPath {
			return old
		}
		nth++
		path, replaced := paths[nth]
		switch _, isText := old.(variant.String); {
		case !replaced:
			return old
		case isText:
			return variant.String(path)
		case path == "" && isNode:
			return variant.Nil{}
		}
		return variant.NodePath(path)
	})
	holder.StorePaths(e.name, value, isNode && value != variant.Value(variant.Nil{}))
	if e.user != nil {
		e.user.dropIfEmpty()
	}
}

// dropItems removes tracks or replicated properties, given by their path lines, and numbers the rest anew.
func (s *Scene) dropItems(section *textformat.Section, pathLines []string) {
	var prefix string
	var dropped []int
	for _, name := range pathLines {
		parts := itemPath.FindStringSubmatch(name)
		number, _ := strconv.Atoi(parts[2])
		prefix, dropped = parts[1], append(dropped, number)
	}
	s.DropItems(section, prefix, dropped)
}
