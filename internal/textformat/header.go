package textformat

import (
	"slices"
	"strconv"
	"strings"

	"godot-mcp/internal/variant"
)

// attrOrder is the order in which Godot writes each header.
var attrOrder = map[string][]string{
	"gd_scene":     {"load_steps", "format", "uid"},
	"gd_resource":  {"type", "script_class", "load_steps", "format", "uid"},
	"ext_resource": {"type", "uid", "path", "id"},
	"sub_resource": {"type", "id"},
	"node": {
		"name", "type", "parent", "parent_id_path", "owner", "owner_uid_path", "index", "unique_id",
		"node_paths", "groups", "instance_placeholder", "instance",
	},
	"connection": {"signal", "from", "to", "method", "flags", "from_uid_path", "to_uid_path", "unbinds", "binds"},
}

// Attrs gives the header's attributes, in the section's own list.
func (s *Section) Attrs() []*Entry { return s.attrs }

// Attr gives an attribute of the header, or nil.
func (s *Section) Attr(name string) *Entry { return findLast(s.attrs, name) }

// AttrString gives an attribute's Text. It is empty if there is no such attribute.
func (s *Section) AttrString(name string) string {
	if attr := s.Attr(name); attr != nil {
		return attr.Text()
	}
	return ""
}

// Text gives a string's content, or the source of any other value, such as the id=1 of older files.
func (e *Entry) Text() string {
	raw := e.Raw()
	if raw[0] == '"' && !strings.HasPrefix(raw[1:], byteOrderMark) && isVerbatim(raw) {
		return raw[1 : len(raw)-1]
	}
	if text, ok := textOf(e.Value()); ok {
		return text
	}
	return raw
}

func isVerbatim(quoted string) bool {
	for i := range len(quoted) {
		if quoted[i] == '\\' || quoted[i] == '\r' {
			return false
		}
	}
	return true
}

// SetAttr replaces an attribute's value, or adds the attribute where Godot writes it.
func (s *Section) SetAttr(name string, v variant.Value) {
	raw := s.attrText(name, v)
	s.source = ""
	if attr := s.Attr(name); attr != nil {
		attr.setRaw(raw)
		s.separateAttrs()
		return
	}
	index := len(s.attrs)
	order := attrOrder[s.name]
	if rank := slices.Index(order, name); rank >= 0 {
		if later := slices.IndexFunc(s.attrs, func(e *Entry) bool { return slices.Index(order, e.Key()) > rank }); later >= 0 {
			index = later
		}
	}
	equals := "="
	if name == "binds" {
		equals = "= "
	}
	s.attrs = slices.Insert(s.attrs, index, newEntry(" ", name, equals, raw, ""))
	s.separateAttrs()
}

// DeleteAttr removes an attribute, if it is there.
func (s *Section) DeleteAttr(name string) {
	s.attrs = slices.DeleteFunc(s.attrs, func(e *Entry) bool { return e.Key() == name })
	s.source = ""
	s.separateAttrs()
}

// separateAttrs puts a space before an attribute that was typed straight after a quote, as it may
// now follow a word or a number.
func (s *Section) separateAttrs() {
	for _, attr := range s.attrs {
		if attr.keyStart == 0 {
			attr.setGap(" ")
		}
	}
}

func (s *Section) attrText(name string, v variant.Value) string {
	if index, ok := v.(variant.Int); ok && name == "index" {
		v = variant.String(strconv.FormatInt(int64(index), 10))
	}
	if groups, ok := groupNames(v); ok && name == "groups" {
		slices.Sort(groups)
		for i, group := range groups {
			groups[i] = variant.Quote(group)
		}
		return "[" + strings.Join(groups, ", ") + "]"
	}
	text, ok := textOf(v)
	switch {
	case !ok:
		return valueText(v, s.doc.Style())
	case s.name == "ext_resource" || name == "instance_placeholder":
		// Godot leaves the apostrophes of a file's path unescaped.
		return variant.Text(variant.String(text), variant.Style{CRLF: true})
	}
	return variant.Quote(text)
}

func groupNames(v variant.Value) (names []string, ok bool) {
	if texts, ok := v.(variant.Strings); ok {
		return slices.Clone(texts), true
	}
	array, ok := v.(variant.Array)
	for _, item := range array.Items {
		name, isText := textOf(item)
		names, ok = append(names, name), ok && isText
	}
	return names, ok
}

func textOf(v variant.Value) (string, bool) {
	switch v := v.(type) {
	case variant.String:
		return string(v), true
	case variant.StringName:
		return string(v), true
	case variant.NodePath:
		return string(v), true
	}
	return "", false
}
