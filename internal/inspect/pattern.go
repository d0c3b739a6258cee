package inspect

import (
	"bytes"
	"encoding/binary"
	"iter"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Past this many, looking for each clue costs more than it saves.
const mostClues = 16

// pattern finds matching lines. A regular expression is many times slower than a search for bytes, so
// it sees only the lines that hold a clue: one of some strings without which there is no match.
type pattern struct {
	expression *regexp.Regexp
	clues      [][]byte
	// folded is whether the clues are in lower case, and exact whether a clue is a match.
	folded, exact bool
}

func compile(text string, isRegex, ignoreCase bool) (*pattern, error) {
	if !isRegex {
		text = regexp.QuoteMeta(text)
	}
	if ignoreCase {
		text = "(?i)" + text
	}
	tree, err := syntax.Parse(text, syntax.Perl)
	if err != nil {
		return nil, err
	}
	p := &pattern{}
	if p.expression, err = regexp.Compile(text); err != nil {
		return nil, err
	}
	clues := p.cluesOf(tree)
	for _, clue := range clues {
		if p.clues = append(p.clues, []byte(clue)); p.folded {
			lower(p.clues[len(p.clues)-1], []byte(clue))
		}
	}
	p.exact = tree.Op == syntax.OpLiteral && len(clues) == 1 && clues[0] == string(tree.Rune) && !strings.ContainsAny(clues[0], "\r\n")
	return p, nil
}

// cluesOf returns nil where a match need hold no particular string.
func (p *pattern) cluesOf(tree *syntax.Regexp) (clues []string) {
	switch tree.Op {
	case syntax.OpLiteral:
		if tree.Flags&syntax.FoldCase == 0 {
			return []string{string(tree.Rune)}
		}
		p.folded = true
		for _, run := range strings.FieldsFunc(string(tree.Rune), func(c rune) bool { return c >= utf8.RuneSelf }) {
			clues = better(clues, []string{run})
		}
	case syntax.OpCapture, syntax.OpPlus:
		return p.cluesOf(tree.Sub[0])
	case syntax.OpConcat:
		for _, part := range tree.Sub {
			clues = better(clues, p.cluesOf(part))
		}
	case syntax.OpAlternate:
		for _, choice := range tree.Sub {
			more := p.cluesOf(choice)
			if clues = append(clues, more...); more == nil || len(clues) > mostClues {
				return nil
			}
		}
	default:
	}
	return clues
}

// better chooses the clues whose shortest is longer, as they are rarer.
func better(a, b []string) []string {
	shortest := func(clues []string) int {
		if clues == nil {
			return 0
		}
		return len(slices.MinFunc(clues, func(x, y string) int { return len(x) - len(y) }))
	}
	if shortest(b) > shortest(a) {
		return b
	}
	return a
}

var loweredBuffers = sync.Pool{New: func() any { return new([]byte) }}

// lines yields each matching line, without its end, and the offset at which it starts.
func (p *pattern) lines(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		haystack := text
		if p.folded && p.clues != nil {
			buffer := loweredBuffers.Get().(*[]byte)
			defer loweredBuffers.Put(buffer)
			*buffer = slices.Grow((*buffer)[:0], len(text))[:len(text)]
			haystack = *buffer
			lower(haystack, text)
		}
		var ahead [mostClues]int
		for at := 0; at < len(text); {
			clue := p.nextClue(haystack, at, &ahead)
			if clue == len(text) {
				return
			}
			start := at + bytes.LastIndexByte(text[at:clue], '\n') + 1
			tail, _, _ := bytes.Cut(text[clue:], []byte{'\n'})
			at = clue + len(tail) + 1
			if line := bytes.TrimSuffix(text[start:at-1], []byte{'\r'}); (p.exact || p.expression.Match(line)) && !yield(start, line) {
				return
			}
		}
	}
}

// nextClue gives the first offset from at on that has a clue, or the end. ahead holds where each was last found.
func (p *pattern) nextClue(haystack []byte, at int, ahead *[mostClues]int) int {
	if p.clues == nil {
		return at
	}
	first := len(haystack)
	for i, clue := range p.clues {
		if at == 0 || ahead[i] < at {
			before, _, _ := bytes.Cut(haystack[at:], clue)
			ahead[i] = at + len(before)
		}
		first = min(first, ahead[i])
	}
	return first
}

// find gives the offset of the match in a line that has one.
func (p *pattern) find(line []byte) int {
	if p.exact && !p.folded {
		return bytes.Index(line, p.clues[0])
	}
	return append(p.expression.FindIndex(line), 0)[0]
}

// lower copies text with its ASCII letters in lower case, eight at a time. Unlike bytes.ToLower it keeps every offset.
func lower(to, text []byte) {
	const each, high = 0x0101010101010101, 0x8080808080808080
	at := 0
	for ; at+8 <= len(text); at += 8 {
		word := binary.LittleEndian.Uint64(text[at:])
		low := word &^ high
		upper := (low + each*(0x80-'A')) &^ (low + each*(0x7f-'Z')) &^ word & high
		binary.LittleEndian.PutUint64(to[at:], word|upper>>2)
	}
	for ; at < len(text); at++ {
		if to[at] = text[at]; to[at]-'A' < 26 {
			to[at] |= 0x20
		}
	}
}
