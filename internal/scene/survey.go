package scene

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/project"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/script"
	"godot-mcp/internal/variant"
	"godot-mcp/internal/workspace"
)

// Survey reads many scenes, for a search or a check. It is not safe for concurrent use.
type Survey struct {
	*resource.Library
	sources sources
}

// NewSurvey starts one.
func NewSurvey(ctx context.Context, view workspace.View) (*Survey, error) {
	library, err := resource.NewLibrary(ctx, view)
	return &Survey{library, sources{}}, err
}

// Listed is a node that a file declares or changes.
type Listed struct{ node *Node }

// Nodes lists a scene's nodes in the file's order. Those that only an instance brings are left to its scene.
func (v *Survey) Nodes(p project.Path) ([]Listed, error) {
	s, err := v.sources.open(v.Library, p)
	if err != nil {
		return nil, err
	}
	nodes := make([]Listed, len(s.loaded))
	for i, n := range s.loaded {
		nodes[i] = Listed{n}
	}
	return nodes, nil
}

// Name is the node's own name.
func (l Listed) Name() string { return l.node.name }

// Path leads to it from the scene's root.
func (l Listed) Path() string { return l.node.path() }

// Line is 0 in a binary scene.
func (l Listed) Line() int { return l.node.section.Line() }

// Groups has those that it inherits too.
func (l Listed) Groups() []string { return l.node.groups() }

// Object gives its class, script and properties.
func (l Listed) Object() *resource.Object { return l.node.object() }

// Instance is the scene that it is an instance of, or "".
func (l Listed) Instance() project.Path {
	p, _ := l.node.instancePath()
	return p
}

// Flaw is something in a scene that leads nowhere.
type Flaw struct {
	Kind api.ProjectProblemKind
	// Fails is whether Godot reports an error for it, and not at most a warning.
	Fails   bool
	Line    int
	Message string
}

// ScriptPath is a node path in a script, as it fares from one node that has the script.
type ScriptPath struct {
	script.NodeUse
	Node string
	// Missing is the first name of the path that is not there, or "" if the path may lead somewhere.
	Missing string
	// Scenes are the one that was checked, then those that the node comes from.
	Scenes []project.Path
}

// Check returns what is certain to be wrong in a scene, and how its scripts' paths fare, which only
// all of a script's scenes together can judge.
func (v *Survey) Check(p project.Path) ([]Flaw, []ScriptPath, error) {
	s, err := v.sources.open(v.Library, p)
	if err != nil {
		return nil, nil, err
	}
	c := &checkup{binding: binding{lines: map[resourceRef][]line{}}}
	for _, n := range s.loaded {
		if n.vanished {
			c.flag(api.ProjectProblemKindUnresolvedNodePath, false, n.section.Line(), "%s is changed here, but no scene declares it", n.path())
		} else if n.parent != nil && n.parent.vanished {
			c.flag(api.ProjectProblemKindUnresolvedNodePath, false, n.section.Line(), "the parent of %s does not exist", n.path())
		}
		c.properties(n)
	}
	s.root.walk(c.script)
	for _, link := range s.connections {
		c.connection(link)
	}
	return c.flaws, c.paths, nil
}

type checkup struct {
	binding
	flaws []Flaw
	paths []ScriptPath
}

func (c *checkup) flag(kind api.ProjectProblemKind, fails bool, line int, format string, args ...any) {
	flaw := Flaw{kind, fails, line, fmt.Sprintf(format, args...)}
	// An animation's tracks repeat their paths, and they all come with one node.
	for _, earlier := range slices.Backward(c.flaws) {
		if earlier == flaw {
			return
		} else if earlier.Line != line {
			break
		}
	}
	c.flaws = append(c.flaws, flaw)
}

// missingOn gives the first name of a path that is certain not to be there, or "". A path that leaves
// the scene, or enters what cannot be read, may well lead somewhere.
func (n *Node) missingOn(path string) string {
	path, _, _ = strings.Cut(path, ":")
	if strings.HasPrefix(path, "/") {
		return ""
	}
	for name := range strings.SplitSeq(path, "/") {
		if name == "" {
			continue
		}
		next := n.follow(name, nil)
		switch {
		case next != nil && !next.vanished:
			n = next
		case name == "..", n.hidesChildren(), n.isPlaceholder(), name[0] == '%' && n.scene.root.hidesChildren():
			return ""
		default:
			return name
		}
	}
	return ""
}

func (c *checkup) properties(n *Node) {
	for _, entry := range n.section.Entries() {
		if strings.Contains(entry.Raw(), "NodePath") {
			c.line(n, line{file: n.scene.File, name: entry.Key()}, entry.Value())
		}
		if !n.is("AnimationMixer") && !n.is("MultiplayerSynchronizer") {
			continue
		}
		for _, ref := range resource.RefsIn(entry) {
			for _, l := range c.linesIn(resourceRef{n.scene.File, ref}) {
				if l.isListItem() && l.isEnabled() {
					c.line(n, l, l.holder.Get(l.name).Value())
				}
			}
		}
	}
}

// isEnabled is false for the path of an animation's track that is switched off.
func (l line) isEnabled() bool {
	enabled := l.holder.Get(strings.TrimSuffix(l.name, "path") + "enabled")
	return enabled == nil || enabled.Raw() != "false"
}

func (c *checkup) line(n *Node, l line, value variant.Value) {
	base := l.baseFor(n)
	if base == nil {
		return
	}
	what := l.name
	if l.holder != nil {
		what = "a track"
		if l.class != "Animation" {
			what = "a replicated property"
		}
	} else if o := n.object(); o.Class() == nil || o.Class().Property(l.name) == nil && !o.Layers()[0].IsNodeReference(l.name) {
		// Only its script knows where a path of its own starts.
		return
	}
	variant.Leaves(value, func(leaf variant.Value) {
		if path, ok := l.pathIn(leaf); ok && base.missingOn(path) != "" {
			path, _, _ = strings.Cut(path, ":")
			c.flag(api.ProjectProblemKindUnresolvedNodePath, false, n.section.Line(), "%s of %q leads to %q, and there is no %s", what, n.path(), path, base.missingOn(path))
		}
	})
}

func (c *checkup) script(n *Node) {
	source := n.object().Script()
	if source == nil || len(source.NodePaths) == 0 {
		return
	}
	scenes := []project.Path{n.scene.Path}
	for from := n.origin(); from != nil; from = from.origin() {
		scenes = append(scenes, from.scene.Path)
	}
	for _, use := range source.NodePaths {
		if use.Path != "" {
			c.paths = append(c.paths, ScriptPath{use, n.path(), n.missingOn(use.NodePath), scenes})
		}
	}
}

func (c *checkup) connection(link *connection) {
	at, root := link.section.Line(), link.from.node.scene.root
	signal, method := link.section.AttrString("signal"), link.section.AttrString("method")
	what := fmt.Sprintf("%s of %q is connected to %s of %q", signal, link.from.path(), method, link.to.path())
	for _, end := range []endpoint{link.from, link.to} {
		if missing := root.missingOn(end.path()); missing != "" {
			c.flag(api.ProjectProblemKindUnresolvedNodePath, false, at, "%s, and there is no %s", what, missing)
			return
		}
	}
	if link.from.rest == "" && link.from.node.checkSignal(signal, &resource.Verdict{}) != nil {
		c.flag(api.ProjectProblemKindMissingSignal, true, at, "%s, and there is no such signal", what)
	}
	target := link.to.node.object()
	switch kind := target.Kind(); {
	case link.to.rest != "", kind.Class == nil, kind.Class.Method(method):
	case kind.Script == nil:
		c.flag(api.ProjectProblemKindMissingMethod, true, at, "%s, which has no script", what)
	case kind.Script.Complete && !slices.Contains(kind.Script.Methods, method):
		c.flag(api.ProjectProblemKindMissingMethod, true, at, "%s, and %s has no such method", what, target.ScriptPath())
	}
}
