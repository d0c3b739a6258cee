package gdscript

import (
	"slices"
	"strings"
)

// docLine is a ## comment that no declaration has claimed yet.
type docLine struct {
	text    string
	ownLine bool
}

// docLines maps a line's number to its comment.
type docLines map[int]docLine

// attachDocs gives each member the ## comment beside or above it, and the script the first one left
// before its members.
func attachDocs(file *File) {
	docs := docLines{}
	var order []int
	for _, comment := range file.Comments {
		if text, ok := strings.CutPrefix(file.Text(comment), "##"); ok {
			line := file.Line(comment.Start)
			margin := file.Source[file.lineStarts[line-1]:comment.Start]
			docs[line] = docLine{strings.TrimPrefix(text, " "), strings.TrimSpace(margin) == ""}
			order = append(order, line)
		}
	}
	if len(docs) == 0 {
		return
	}
	docs.claimForMembers(file, file.Class)
	first := slices.IndexFunc(order, func(line int) bool { return docs[line].ownLine })
	if first < 0 {
		return
	}
	last := order[first]
	if members := file.Class.Members; members != nil && last > file.Line(members[0].Bounds().Start) {
		return
	}
	for docs[last+1].ownLine {
		last++
	}
	file.Class.Doc = docs.claimBlock(last)
}

func (d docLines) claimForMembers(file *File, class *Class) {
	for _, member := range class.Members {
		if declared, ok := member.(Declared); ok {
			d.claim(file, declared)
		}
		switch member := member.(type) {
		case *Class:
			d.claimForMembers(file, member)
		case *Enum:
			for _, value := range member.Members {
				d.claim(file, value)
			}
		}
	}
}

func (d docLines) claim(file *File, node Declared) {
	declaration, line := node.Declares(), file.Line(node.Bounds().Start)
	if beside, ok := d[line]; ok {
		declaration.Doc = strings.TrimSpace(beside.text)
		delete(d, line)
		return
	}
	if declaration.Annotations != nil {
		line = file.Line(declaration.Annotations[0].Start)
	}
	declaration.Doc = d.claimBlock(line - 1)
}

// claimBlock takes the run of comment lines that ends on a line.
func (d docLines) claimBlock(last int) string {
	var lines []string
	for line := last; d[line].ownLine; line-- {
		lines = append(lines, d[line].text)
		delete(d, line)
	}
	slices.Reverse(lines)
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
