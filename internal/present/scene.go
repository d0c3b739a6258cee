package present

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"godot-mcp/gen/api"
)

// SceneTreeGetResult is an indented outline. What many nodes share, the start of their handles
// and the paths of their scenes and scripts, is said once.
func (Text) SceneTreeGetResult(r *api.SceneTreeGetResult) string {
	var out lines
	out.addf("%s sha256 %s", r.Path, r.SHA256)
	files := shortNames{}
	if len(r.Nodes) > 0 {
		prefix, _, _ := strings.Cut(r.Nodes[0].Handle, "#")
		out.addf("Each line is: name, type, handle (put %s in front). <file> is an instanced scene.", prefix)
	}
	depths := map[string]int{}
	for _, node := range r.Nodes {
		depth, name := 0, node.Path
		if parentDepth, shown := depths[path.Dir(node.Path)]; shown && node.Path != "." {
			depth, name = parentDepth+1, path.Base(node.Path)
		}
		depths[node.Path] = depth
		indent := strings.Repeat(" ", depth)
		out.addf("%s%s", indent, outlineEntry(name, &node, &files))
		out.properties(indent+" - ", node.Properties.Value, node.Summarized.Value)
	}
	for _, file := range files.order {
		out.addf("%s is %s", path.Base(file), file)
	}
	for _, c := range r.Connections {
		out.addf("connection %s", connection(&c))
	}
	out.cells(r.Cells)
	out.animations(r.Animations)
	out.subResources(r.SubResources)
	out.notes("", r.Notes)
	out.nextPage(r.NextCursor)
	return out.String()
}

func outlineEntry(name string, node *api.SceneNode, files *shortNames) string {
	if node.Name.Set {
		name += " (" + node.Name.Value + ")"
	} else if strings.ContainsAny(name, " \t\r\n") {
		name = fmt.Sprintf("%q", name)
	}
	if node.Unique.Value {
		name += " %"
	}
	_, number, _ := strings.Cut(node.Handle, "#")
	words := []string{name, cmp.Or(node.Type, "?"), "#" + number}
	if node.Instance.Set {
		words = append(words, "<"+files.name(node.Instance.Value)+">")
	}
	if node.Script.Set {
		words = append(words, "script="+files.name(node.Script.Value))
	}
	if len(node.Groups) > 0 {
		words = append(words, fmt.Sprintf("groups=%q", node.Groups))
	}
	if node.Inherited.Value {
		words = append(words, "inherited")
	}
	if node.Editable.Value {
		words = append(words, "editable")
	}
	if node.HiddenChildren.Set {
		words = append(words, fmt.Sprintf("+%d children", node.HiddenChildren.Value))
	}
	return strings.Join(words, " ")
}

func connection(c *api.Connection) string {
	text := fmt.Sprintf("%s:%s -> %s:%s", c.Node, c.Signal, c.Target, c.Method)
	if c.Flags.Set {
		text += fmt.Sprintf(" flags=%d", c.Flags.Value)
	}
	if c.Unbinds.Set {
		text += fmt.Sprintf(" unbinds=%d", c.Unbinds.Value)
	}
	if len(c.Binds) > 0 {
		text += fmt.Sprintf(" binds=%s", c.Binds)
	}
	if c.Inherited.Value {
		text += " inherited"
	}
	return text
}

func (l *lines) subResources(all []api.SubResourceInfo) {
	for _, sub := range all {
		l.addf("SubResource %s %s", sub.ID, sub.Class)
		l.properties(" - ", sub.Properties.Value, sub.Summarized.Value)
	}
}

// shortNames lets a file go by its base name, unless another file has taken that.
type shortNames struct {
	order  []string
	byBase map[string]string
}

func (s *shortNames) name(file string) string {
	base := path.Base(file)
	if _, taken := s.byBase[base]; !taken && strings.HasPrefix(file, "res://") && file != "res://"+base {
		if s.byBase == nil {
			s.byBase = map[string]string{}
		}
		s.byBase[base], s.order = file, append(s.order, file)
	}
	if s.byBase[base] == file {
		return base
	}
	return file
}
