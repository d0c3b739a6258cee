// Package config reads and changes Godot's configuration files: project.godot, an asset's .import and
// the export presets.
package config

import (
	"errors"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

// Parse parses any file of this syntax, and says how to repair one that is damaged.
func Parse(source project.File) (*textformat.Document, error) {
	if textformat.HasOnlyCR(source.Data) {
		return nil, fault.Invalid("the lines of %s end in CR alone, which Godot does not take for the end of a line", source.Path).
			Next("Save it with LF or CRLF line ends.")
	}
	document, err := textformat.Parse(string(source.Data), textformat.Config)
	if err != nil {
		return nil, fault.Invalid("%s is damaged: %v", source.Path, Discreet(source.Path, err)).
			Next("Read it with %s, and repair it with %s.", contract.ToolFileGet, contract.ToolFilePatch)
	}
	return document, nil
}

// Discreet keeps a syntax error from quoting what may be a credential.
func Discreet(p project.Path, err error) error {
	if syntax, ok := errors.AsType[*textformat.SyntaxError](err); ok && p.MayHoldCredentials() {
		expected, _, _ := strings.Cut(syntax.Message, ", but found")
		return &textformat.SyntaxError{Line: syntax.Line, Message: expected}
	}
	return err
}

// Open reads and parses such a file.
func Open(root *project.Root, p project.Path) (*textformat.Document, error) {
	source, err := root.Read(p)
	if err != nil {
		return nil, err
	}
	return Parse(source)
}

// SectionNamed returns the last section of that name, which is the one that counts, or nil.
func SectionNamed(document *textformat.Document, name string) *textformat.Section {
	section := document.Last()
	for section != nil && section.Name() != name {
		section = section.Prev()
	}
	return section
}

// EnsureSection is SectionNamed, but adds a missing section last.
func EnsureSection(document *textformat.Document, name string) *textformat.Section {
	section := SectionNamed(document, name)
	if section == nil {
		section = document.NewSection(name)
		document.InsertAfter(document.Last(), section)
	}
	return section
}

// Value returns what a document, which may be nil, holds under a section's key, or nil.
func Value(document *textformat.Document, section, key string) variant.Value {
	if document == nil {
		return nil
	}
	for s := document.Last(); s != nil; s = s.Prev() {
		if s.Name() == section && s.Get(key) != nil {
			return s.Get(key).Value()
		}
	}
	return nil
}

// TextOf returns the string that a section, which may be nil, holds under a key, or "".
func TextOf(section *textformat.Section, key string) string {
	if section == nil || section.Get(key) == nil {
		return ""
	}
	text, _ := section.Get(key).Value().(variant.String)
	return string(text)
}
