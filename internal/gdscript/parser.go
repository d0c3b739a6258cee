package gdscript

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

type parser struct {
	lexer
	tok, previous token
	// end is where the last token that is not layout ends.
	end int
	context
	// lambdaEnded stands in for the line break that a lambda's last statement used up or lacks.
	lambdaEnded bool
	// annotations wait for what they apply to.
	annotations []*Annotation
	// ignoredWarnings are those between their @warning_ignore_start and @warning_ignore_restore.
	ignoredWarnings map[string]bool
	locals          scope

	errors int
	// quietThrough is the last line on which a new error would only echo an earlier one.
	quietThrough int
}

// context is what surrounds the code being read. Recovery puts it back.
type context struct {
	function *Function
	// block is the indentation of the innermost block.
	block            *level
	depth            int
	static           bool
	inLoop, inLambda bool
}

func parse(file *File) {
	defer func() {
		if cause := recover(); cause != nil && cause != (tooManyErrors{}) {
			panic(cause)
		}
	}()
	// Godot reads a script only up to its first NUL.
	src, _, _ := strings.Cut(file.Source, "\x00")
	start := file.lineStarts[0]
	p := &parser{lexer: lexer{file: file, src: src, at: start, last: tNewline}, end: start}
	p.tok = p.mark(tNewline)
	p.complain, p.reject = p.reportAhead, p.reportHint
	p.newLine = true
	p.level = &level{}
	p.block = p.level
	if !utf8.ValidString(src) {
		p.report(firstInvalidByte(src), "The script is not valid UTF-8.")
	}
	p.advance()
	p.script()
}

func firstInvalidByte(src string) int {
	for at, r := range src {
		if r == utf8.RuneError && !strings.HasPrefix(src[at:], string(utf8.RuneError)) {
			return at
		}
	}
	return len(src)
}

func (p *parser) advance() {
	p.lambdaEnded = false
	p.previous = p.tok
	if p.tok.kind > tDedent {
		p.end = p.tok.End
	}
	p.tok = p.scan()
}

func (p *parser) is(k kind) bool { return p.tok.kind == k }

func (p *parser) accept(k kind) bool {
	if p.tok.kind != k {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(k kind, what string) {
	if !p.accept(k) {
		p.expected(what)
	}
}

func (p *parser) text(tok token) string { return p.src[tok.Start:tok.End] }

// from returns the span from an offset to the end of what has been read.
func (p *parser) from(start int) Span { return Span{min(start, p.end), p.end} }

// word takes the current token as a name.
func (p *parser) word() *Ident {
	ident := &Ident{p.tok.Span, p.text(p.tok)}
	p.advance()
	return ident
}

func (p *parser) name(what string) *Ident {
	if !p.tok.kind.isName() {
		p.expected(what)
	}
	return p.word()
}

func (p *parser) keyword() *Keyword {
	keyword := &Keyword{p.tok.Span, p.text(p.tok)}
	p.advance()
	return keyword
}

// open takes an opening bracket, and returns the state for close to put back.
func (p *parser) open(k kind, what string) (joined bool) {
	joined, p.joinLines = p.joinLines, true
	p.skipLayout()
	p.expect(k, what)
	return joined
}

func (p *parser) close(joined bool, k kind, what string) {
	p.joinLines = joined
	p.expect(k, what)
}

func (p *parser) skipLayout() {
	for p.tok.kind.isLayout() {
		p.tok = p.scan()
	}
}

// list reads items up to a closing bracket, which it leaves. A comma may follow the last one.
func (p *parser) list(closer kind, item func()) {
	for !p.is(closer) {
		item()
		if !p.accept(tComma) {
			return
		}
	}
}

// nest counts one more level, which the caller takes off p.depth when it is done.
func (p *parser) nest() {
	if p.depth++; p.depth > MaxNesting {
		p.report(p.tok.Start, fmt.Sprintf("The code is nested more than %d deep.", MaxNesting))
		panic(bailout{})
	}
}

func (p *parser) atStatementEnd() bool { return p.is(tNewline) || p.is(tSemicolon) || p.is(tEOF) }

// endStatement takes what ends a statement. In a lambda any other token does too, and ends the lambda.
func (p *parser) endStatement() {
	switch {
	case p.atStatementEnd():
		for p.is(tNewline) || p.is(tSemicolon) {
			p.advance()
		}
	case p.lambdaEnded:
		p.lambdaEnded = false
	case p.inLambda:
		p.lambdaEnded = true
	default:
		p.expected("the end of the statement")
	}
}

// scope holds the locals in sight. GDScript lets no local hide another, but a lambda's parameter may.
type scope struct {
	names []string
	// latest maps a name to 1 + its last index in names, and hidden holds what that replaced.
	latest map[string]int
	hidden []int
}

func (s *scope) size() int { return len(s.names) }

// hasSince tells whether a name was added since the scope had that size.
func (s *scope) hasSince(size int, name string) bool { return s.latest[name] > size }

func (s *scope) add(name string) {
	if s.latest == nil {
		s.latest = map[string]int{}
	}
	s.names, s.hidden = append(s.names, name), append(s.hidden, s.latest[name])
	s.latest[name] = len(s.names)
}

func (s *scope) shrink(size int) {
	for i := len(s.names) - 1; i >= size; i-- {
		s.latest[s.names[i]] = s.hidden[i]
	}
	s.names, s.hidden = s.names[:size], s.hidden[:size]
}

func (p *parser) declareLocal(name *Ident) {
	if p.locals.hasSince(0, name.Name) {
		p.report(name.Start, quote(name.Name)+" is already declared in this scope.")
	}
	p.locals.add(name.Name)
}
