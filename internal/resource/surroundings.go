package resource

import (
	"slices"
	"strings"

	"godot-mcp/internal/engine"
	"godot-mcp/internal/project"
	"godot-mcp/internal/variant"
)

// A Control is never smaller than its text, its icon or its children, and a path follower sits on its
// parent's curve. So a question about where one is needs much more of the scene than any other.

var (
	placing = []string{"position", "size", "anchors_preset", "layout_mode"}
	// shaping are the ancestors whose content gives a child its rectangle or its path.
	shaping = []string{"Control", "Sprite2D", "Path2D", "Path3D"}
	// measurable are the bulky resources that are small enough to be sent for their size.
	measurable   = []string{"FontVariation", "SystemFont", "AtlasTexture", "GradientTexture1D", "GradientTexture2D", "PlaceholderTexture2D"}
	outlineFonts = []string{".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"}
)

// Past this many, the rest of a container's children are left out.
const mostLaidOut = 2000

func (o *Object) needsMeasuring(names []string) bool {
	return o.isFollower() || slices.ContainsFunc(names, func(name string) bool {
		return o.Class().Is("Control") && slices.Contains(placing, name) || strings.HasPrefix(name, "global_") && o.Class().Is("CanvasItem")
	})
}

func (o *Object) isFollower() bool {
	return o.Class().Is("PathFollow2D") || o.Class().Is("PathFollow3D")
}

// surround adds the node's ancestors, and when measuring all that a container lays out beside it.
func (m *model) surround(o *Object) {
	m.Object.Children, _ = m.laidOut(o, nil)
	top, topmost := o, &m.Object
	for child, parent := o, o.Host.Parent(); parent != nil; child, parent = parent, parent.Host.Parent() {
		ancestor := m.blueprint(parent, m.measuring && slices.ContainsFunc(shaping, parent.Class().Is))
		ancestor.Children, ancestor.Place = m.laidOut(parent, child)
		m.Ancestors = append(m.Ancestors, ancestor)
	}
	for i := 0; i < len(m.Ancestors) && top.Host.Parent().Class().Is("Control"); i++ {
		top, topmost = top.Host.Parent(), &m.Ancestors[i]
	}
	if m.measuring && top.Class().Is("Control") && !top.Holds("theme") {
		topmost.Fields = append(m.projectTheme(), topmost.Fields...)
	}
	slices.Reverse(m.Ancestors)
}

// laidOut describes a container's children but one, and gives that one's place among them.
func (m *model) laidOut(container, except *Object) (children []engine.Blueprint, place int) {
	if !m.measuring || !container.Class().Is("Container") {
		return nil, 0
	}
	for _, child := range container.Host.Children() {
		if child == except {
			place = len(children)
		} else if child.Class().Is("Control") && m.measured < mostLaidOut {
			m.measured++
			blueprint := m.blueprint(child, true)
			blueprint.Children, _ = m.laidOut(child, nil)
			children = append(children, blueprint)
		}
	}
	return children, place
}

// projectTheme gives the topmost Control what the project's settings give them all.
func (m *model) projectTheme() []variant.Field {
	const themeKey, fontKey = "project theme", "project font"
	theme := engine.Blueprint{Class: "Theme"}
	if p, ok := m.into.fileInSetting("gui/theme/custom"); ok {
		theme = m.file(p, m.into.kindOfClass("Theme"))
	}
	if p, ok := m.into.fileInSetting("gui/theme/custom_font"); ok {
		m.Resources[fontKey] = m.file(p, m.into.kindOfClass("FontFile"))
		theme.Fields = append([]variant.Field{{Name: "default_font", Value: variant.SubRef(fontKey)}}, theme.Fields...)
	}
	if len(theme.Fields) == 0 {
		return nil
	}
	m.Resources[themeKey] = theme
	return []variant.Field{{Name: "theme", Value: variant.SubRef(themeKey)}}
}

// measure describes a font file by its bytes, and an image by its size.
func (m *model) measure(p project.Path, kind Kind) (engine.Blueprint, bool) {
	if kind.Class.Is("FontFile") && slices.Contains(outlineFonts, p.Ext()) {
		font := m.into.font(p)
		return engine.Blueprint{Class: "FontFile", Font: font}, len(font) > 0
	}
	if !kind.Class.Is("Texture2D") {
		return engine.Blueprint{}, false
	}
	size, err := m.into.ImageSize(p)
	texture := standIn(kind)
	texture.Size = [2]int{size.X, size.Y}
	return texture, err == nil
}

// isMovedBy reports whether a set changes the node's transform, which on a bare object it would not.
func (o *Object) isMovedBy(name string) bool {
	if name != "top_level" || !o.Class().Is("Node3D") {
		return o.isFollower() && o.Class().Property(name) != nil && o.Class().Parent.Property(name) == nil
	}
	for parent := o.Host.Parent(); parent != nil; parent = parent.Host.Parent() {
		if parent.Holds("transform") {
			return true
		}
	}
	return false
}
