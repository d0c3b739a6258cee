// Package textformat is a lossless tree of Godot's text files: scenes, resources and settings.
// What was not edited prints back byte for byte.
package textformat

import (
	"bytes"
	"iter"
	"path"
	"strings"

	"godot-mcp/internal/variant"
)

// Syntax is one of the two kinds of file.
type Syntax int

const (
	// Resource is a scene or resource, whose headers have attributes.
	Resource Syntax = iota
	// Config is project.godot, an .import or a .cfg. Its headers are plain, and the keys before the
	// first of them form a section with no name.
	Config
)

// SyntaxOf tells a file's syntax by its extension.
func SyntaxOf(file string) (Syntax, bool) {
	switch strings.ToLower(path.Ext(file)) {
	case ".tscn", ".tres", ".escn":
		return Resource, true
	case ".godot", ".import", ".cfg":
		return Config, true
	}
	return Resource, false
}

const (
	byteOrderMark = "\uFEFF"
	defaultFormat = 3
)

// Document is a list of sections. It is not safe for concurrent use, even by readers.
type Document struct {
	syntax      Syntax
	first, last *Section
	count       int
	// tail is the blank lines and comments after the last section.
	tail      string
	bom, crlf bool
	// In the tree every line has its end. If the file's last line had none, Bytes drops it.
	unterminated bool
}

// New gives an empty document.
func New(syntax Syntax) *Document { return &Document{syntax: syntax} }

// Len gives the number of sections.
func (d *Document) Len() int { return d.count }

// First gives the first section, or nil.
func (d *Document) First() *Section { return d.first }

// Last gives the last section, or nil.
func (d *Document) Last() *Section { return d.last }

// Sections yields the sections in order. The loop may remove the one that it was given.
func (d *Document) Sections() iter.Seq[*Section] {
	return func(yield func(*Section) bool) {
		for s := d.first; s != nil; {
			next := s.next
			if !yield(s) {
				return
			}
			s = next
		}
	}
}

// Style gives the form that values take in this file: the format in its header, and the line end
// of its first line.
func (d *Document) Style() variant.Style {
	style := variant.Style{Format: defaultFormat, CRLF: d.crlf}
	if d.first == nil {
		return style
	}
	if attr := d.first.Attr("format"); attr != nil {
		if format, ok := attr.Value().(variant.Int); ok {
			style.Format = int(format)
		}
	}
	return style
}

func (d *Document) newline() string { return variant.Style{CRLF: d.crlf}.Newline() }

// Bytes prints the document.
func (d *Document) Bytes() []byte {
	size := 0
	d.print(func(text string) { size += len(text) })
	out := make([]byte, 0, size)
	d.print(func(text string) { out = append(out, text...) })
	if d.unterminated {
		out = bytes.TrimSuffix(bytes.TrimSuffix(out, []byte("\n")), []byte("\r"))
	}
	return out
}

func (d *Document) print(write func(string)) {
	if d.bom {
		write(byteOrderMark)
	}
	for s := d.first; s != nil; s = s.next {
		write(s.gap)
		s.print(write)
	}
	write(d.tail)
}

// NewSection gives an empty section in this document's form, to be inserted later. The name must
// be on one line, and in a Resource an identifier.
func (d *Document) NewSection(name string) *Section {
	s := &Section{doc: d, name: name, opening: "[" + name, closing: "]" + d.newline()}
	if d.syntax == Resource {
		return s
	}
	s.opening = "[" + strings.ReplaceAll(name, "]", `\]`)
	if name == "" {
		s.opening, s.closing = "", ""
	} else if strings.HasSuffix(name, `\`) {
		s.opening += " " // Godot trims this, and would take the backslash for an escape of the bracket.
	}
	return s
}
