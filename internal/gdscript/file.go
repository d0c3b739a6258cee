// Package gdscript parses Godot 4's GDScript into a syntax tree.
//
// It refuses only what Godot's own parser refuses, and blames the same line. Names and types are
// not resolved: that is the work of Godot's analyzer.
package gdscript

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// MaxNesting bounds how deep expressions, blocks, patterns and classes lie in one another.
	MaxNesting = 1000
	// MaxDiagnostics is the number of errors after which parsing stops.
	MaxDiagnostics = 100
)

const byteOrderMark = "\uFEFF"

// File is a parsed script. Nothing changes it after Parse, so goroutines may share it.
type File struct {
	Source string
	// Class is the script itself. After an error it holds the members that could be read.
	Class *Class
	// Comments run from their # to the end of the line.
	Comments []Span
	// Diagnostics are the syntax errors. The first is the one that Godot would print.
	Diagnostics []Diagnostic

	lineStarts []int
}

// Position is a place in the source. Lines and columns count from 1, and columns count characters.
type Position struct{ Offset, Line, Column int }

// Diagnostic is one syntax error.
type Diagnostic struct {
	Position
	Message string
	// Hint gives the Godot 4 form of a habit from Godot 3 or another language. It may be empty.
	Hint string
}

func (d Diagnostic) String() string {
	return strings.TrimSpace(fmt.Sprintf("%d:%d: %s %s", d.Line, d.Column, d.Message, d.Hint))
}

// Parse reads a script. Offsets in the result are into source as given, with its BOM and its CRs.
func Parse(source string) *File {
	file := &File{Source: source, Class: &Class{Span: Span{0, len(source)}}, lineStarts: lineStarts(source)}
	parse(file)
	attachDocs(file)
	return file
}

func lineStarts(source string) []int {
	starts := make([]int, 0, strings.Count(source, "\n")+1)
	at := len(source) - len(strings.TrimPrefix(source, byteOrderMark))
	for {
		starts = append(starts, at)
		length := strings.IndexByte(source[at:], '\n')
		if length < 0 {
			return starts
		}
		at += length + 1
	}
}

// Line returns the line that holds a byte offset.
func (f *File) Line(offset int) int {
	line, _ := slices.BinarySearch(f.lineStarts, offset+1)
	return max(line, 1)
}

// Position returns the line and column of a byte offset.
func (f *File) Position(offset int) Position {
	line := f.Line(offset)
	before := f.Source[min(f.lineStarts[line-1], offset):offset]
	return Position{Offset: offset, Line: line, Column: utf8.RuneCountInString(before) + 1}
}

// LineText returns a line without its line ending.
func (f *File) LineText(line int) string {
	text, _, _ := strings.Cut(f.Source[f.lineStarts[line-1]:], "\n")
	return strings.TrimSuffix(text, "\r")
}

// Text returns the source of a node.
func (f *File) Text(node Node) string {
	span := node.Bounds()
	return f.Source[span.Start:span.End]
}
