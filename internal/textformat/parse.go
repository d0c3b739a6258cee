package textformat

import (
	"fmt"
	"strings"

	"godot-mcp/internal/slab"
	"godot-mcp/internal/variant"
)

// Parse reads a file and checks every value in it. The tree points into src.
// The error is a *SyntaxError.
func Parse(src string, syntax Syntax) (*Document, error) {
	d := New(syntax)
	src, d.bom = strings.CutPrefix(src, byteOrderMark)
	if err := checkEncoding(src); err != nil {
		return nil, err
	}
	d.crlf = strings.HasSuffix(firstLine(src), "\r\n")
	if d.unterminated = src != "" && !strings.HasSuffix(src, "\n"); d.unterminated {
		// After a stray CR, a bare LF would make a pair that Bytes drops whole.
		src += variant.Style{CRLF: d.crlf || strings.HasSuffix(src, "\r")}.Newline()
	}
	p := parser{doc: d, src: src, line: 1}
	if err := p.sections(); err != nil {
		return nil, err
	}
	return d, nil
}

// parser reads a source whose last line is ended.
type parser struct {
	doc *Document
	src string
	// at is the end of the last header, attribute or entry.
	at int
	// line is the line of the offset counted.
	line, counted int

	sectionPool slab.Pool[Section]
	entryPool   slab.Pool[Entry]
	listPool    slab.Pool[*Entry]
	pending     []*Entry
}

func (p *parser) sections() error {
	for {
		first := variant.SkipSpace(p.src, p.at)
		if first == len(p.src) {
			p.doc.tail = p.src[p.at:]
			return nil
		}
		start := p.at + strings.LastIndexByte(p.src[p.at:first], '\n') + 1
		p.line, p.counted = p.line+strings.Count(p.src[p.counted:start], "\n"), start
		s := p.sectionPool.New()
		s.doc, s.linked, s.line, s.gap = p.doc, true, p.line, p.src[p.at:start]
		p.at = start
		if err := p.header(s, first); err != nil {
			return err
		}
		if err := p.entries(s); err != nil {
			return err
		}
		s.source = p.src[start:p.at]
		p.doc.link(p.doc.last, s)
		p.doc.last = s
		p.doc.count++
	}
}

func (p *parser) header(s *Section, first int) error {
	switch {
	case p.src[first] == '[' && p.doc.syntax == Resource:
		return p.headerWithAttrs(s, first+1)
	case p.src[first] == '[':
		return p.plainHeader(s, first+1)
	case p.doc.syntax == Resource:
		return errorAt(p.src, first, "expected a header such as [gd_scene] or [gd_resource], but found %s", p.excerpt(first))
	}
	return nil
}

func (p *parser) plainHeader(s *Section, start int) error {
	end := start
	for p.src[end] != ']' || p.src[end-1] == '\\' {
		if p.src[end] == '\n' {
			return errorAt(p.src, start, "the header has no closing ']'")
		}
		end++
	}
	s.name = strings.ReplaceAll(strings.TrimFunc(p.src[start:end], isSpace), `\]`, "]")
	s.opening, p.at = p.src[p.at:end], end
	return p.closeHeader(s, end)
}

func (p *parser) headerWithAttrs(s *Section, start int) error {
	start = variant.SkipSpace(p.src, start)
	end := variant.SkipIdentifier(p.src, start)
	if end == start {
		return errorAt(p.src, p.at, "the header has no name")
	}
	for p.src[end] == '.' || p.src[end] == ':' {
		end = variant.SkipIdentifier(p.src, end+1)
	}
	s.name, s.opening, p.at = p.src[start:end], p.src[p.at:end], end
	for {
		keyStart := variant.SkipSpace(p.src, p.at)
		if p.has(keyStart, ']') {
			s.attrs = p.takePending()
			return p.closeHeader(s, keyStart)
		}
		keyEnd := variant.SkipIdentifier(p.src, keyStart)
		equals := variant.SkipSpace(p.src, keyEnd)
		switch {
		case equals == len(p.src):
			return errorAt(p.src, start, "the file ends before the header on this line does: it is cut off, or a ']' is missing")
		case keyEnd == keyStart || !p.has(equals, '='):
			return errorAt(p.src, keyStart, "expected name=value or ']' in the header that starts on line %d, but found %s", s.line, p.excerpt(keyStart))
		}
		valueEnd, err := scan(p.src, equals+1)
		if err != nil {
			return err
		}
		p.add(keyStart, keyEnd, variant.SkipSpace(p.src, equals+1), valueEnd, valueEnd)
	}
}

func (p *parser) closeHeader(s *Section, bracket int) error {
	end, err := p.lineEnd(bracket + 1)
	if err != nil {
		return err
	}
	s.closing, p.at = p.src[p.at:end], end
	return nil
}

func (p *parser) entries(s *Section) error {
	for {
		keyStart := variant.SkipSpace(p.src, p.at)
		if keyStart == len(p.src) || p.src[keyStart] == '[' {
			s.entries = p.takePending()
			return nil
		}
		keyEnd, equals, err := p.key(keyStart)
		if err != nil {
			return err
		}
		valueEnd, err := scan(p.src, equals+1)
		if err != nil {
			return err
		}
		end, err := p.lineEnd(valueEnd)
		if err != nil {
			return err
		}
		p.add(keyStart, keyEnd, variant.SkipSpace(p.src, equals+1), valueEnd, end)
	}
}

// key is stricter than Godot, which glues a stray line to the next key and so loses that entry.
func (p *parser) key(start int) (end, equals int, err error) {
	src := p.src
	if src[start] == '"' {
		if end, err = scan(src, start); err != nil {
			return 0, 0, err
		}
		equals = skipBlanks(src, end)
	} else {
		for equals = start; !endsBareKey[src[equals]]; {
			equals++
		}
		for end = equals; end > start && src[end-1] <= ' '; {
			end--
		}
	}
	switch {
	case src[equals] == '=' && end > start && !isConflictMarker(src[start:]):
		return end, equals, nil
	case src[start] == '#':
		return 0, 0, errorAt(src, start, "a comment starts with ';' in this file, not with '#'")
	}
	return 0, 0, errorAt(src, start, "expected key = value or a [header], but found %s", p.excerpt(start))
}

var endsBareKey = [256]bool{'=': true, '\n': true, ';': true, '"': true}

// lineEnd gives the start of the next line, before which only a comment may come.
func (p *parser) lineEnd(at int) (int, error) {
	switch at = skipBlanks(p.src, at); p.src[at] {
	case '\n':
		return at + 1, nil
	case ';':
		return at + len(firstLine(p.src[at:])), nil
	}
	return 0, errorAt(p.src, at, "expected the end of the line, but found %s", p.excerpt(at))
}

func skipBlanks(src string, at int) int {
	for src[at] <= ' ' && src[at] != '\n' {
		at++
	}
	return at
}

func (p *parser) has(at int, c byte) bool { return at < len(p.src) && p.src[at] == c }

func (p *parser) excerpt(at int) string {
	return fmt.Sprintf("%.40q", strings.TrimSpace(firstLine(p.src[at:])))
}

func (p *parser) add(keyStart, keyEnd, valueStart, valueEnd, end int) {
	e := p.entryPool.New()
	*e = Entry{p.src[p.at:end], int32(keyStart - p.at), int32(keyEnd - p.at), int32(valueStart - p.at), int32(valueEnd - p.at)}
	p.pending, p.at = append(p.pending, e), end
}

func (p *parser) takePending() []*Entry {
	list := p.listPool.Take(len(p.pending))
	copy(list, p.pending)
	p.pending = p.pending[:0]
	return list
}
