package doctest_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"godot-mcp/internal/testkit"
)

// page is a Markdown file of the manual.
type page struct {
	// path starts at the top of the checkout.
	path    string
	source  []byte
	pieces  []piece
	links   []string
	anchors map[string]bool
}

// piece is a fenced block or a code span.
type piece struct {
	where, text string
	fenced      bool
	language    string
	// heading is the last one before it, and column the head of its column in a table.
	heading, column string
}

func manual(t *testing.T) (pages []*page) {
	guides, _ := filepath.Glob(filepath.Join(testkit.Repo(), "docs", "*.md"))
	paths := []string{"README.md", "CHANGELOG.md"}
	for _, guide := range guides {
		paths = append(paths, "docs/"+filepath.Base(guide))
	}
	for _, path := range paths {
		pages = append(pages, parsePage(path, testkit.Read(t, testkit.Repo(), path)))
	}
	return pages
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN_ -]`)

func parsePage(path string, source []byte) *page {
	p, heading := &page{path: path, source: source, anchors: map[string]bool{}}, ""
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			heading = p.textOf(node)
			p.anchors[strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")] = true
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.CodeSpan:
			p.pieces = append(p.pieces, piece{where: p.lineOf(node), text: p.textOf(node), heading: heading, column: p.columnOf(node)})
		case *ast.FencedCodeBlock:
			p.pieces = append(p.pieces, piece{where: p.lineOf(node), text: string(node.Lines().Value(source)), heading: heading, fenced: true, language: string(node.Language(source))})
		case *ast.CodeBlock:
			p.pieces = append(p.pieces, piece{where: p.lineOf(node), text: string(node.Lines().Value(source)), fenced: true})
		}
		return ast.WalkContinue, nil
	})
	return p
}

func (p *page) name() string { return strings.TrimSuffix(filepath.Base(p.path), ".md") }

func (p *page) lineOf(node ast.Node) string {
	return fmt.Sprintf("%s:%d", p.path, 1+bytes.Count(p.source[:max(0, node.Pos())], []byte("\n")))
}

func (p *page) textOf(node ast.Node) (all string) {
	if leaf, ok := node.(*ast.Text); ok {
		return strings.ReplaceAll(string(leaf.Value(p.source)), "\n", " ")
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		all += p.textOf(child)
	}
	return all
}

func (p *page) columnOf(span ast.Node) string {
	cell := span.Parent()
	if cell.Parent().Kind() != tables.KindTableRow {
		return ""
	}
	head := cell.Parent().Parent().FirstChild().FirstChild()
	for ; cell.PreviousSibling() != nil; cell = cell.PreviousSibling() {
		head = head.NextSibling()
	}
	return p.textOf(head)
}
