package gdscript

import (
	"fmt"
	"strconv"
	"strings"
)

type (
	// bailout is the panic that abandons a statement. attempt catches it.
	bailout struct{}
	// tooManyErrors is the panic that abandons the file. parse catches it.
	tooManyErrors struct{}
)

func (p *parser) report(offset int, message string) { p.reportHint(offset, message, "") }

func (p *parser) reportHint(offset int, message, hint string) {
	if p.errors++; p.errors > MaxDiagnostics {
		panic(tooManyErrors{})
	}
	if line := p.file.Line(offset); line > p.quietThrough {
		p.file.Diagnostics = append(p.file.Diagnostics, Diagnostic{p.file.Position(offset), message, hint})
		p.quietThrough = line
	}
}

// reportAhead reports what is wrong with text that has not been taken yet. Godot blames the line
// of the token before it, so where that is another line, the message names the true one.
func (p *parser) reportAhead(offset int, message, hint string) {
	line := p.file.Line(offset)
	if line == p.file.Line(p.previous.Start) {
		p.reportHint(offset, message, hint)
		return
	}
	p.reportHint(p.previous.Start, fmt.Sprintf("%s See line %d.", message, line), hint)
	p.quietThrough = max(p.quietThrough, line)
}

// expected abandons the statement because the current token is not what has to come next.
func (p *parser) expected(what string) {
	p.reportAhead(p.tok.Start, fmt.Sprintf("Expected %s, found %s.", what, p.describe(p.tok)), p.hint())
	panic(bailout{})
}

// unexpected abandons a statement or a member at its first token.
func (p *parser) unexpected(what string) {
	p.refuse(fmt.Sprintf("Expected %s, found %s.", what, p.describe(p.tok)), p.hint())
}

// refuse abandons the statement, and blames the current token.
func (p *parser) refuse(message, hint string) {
	p.reportHint(p.tok.Start, message, hint)
	panic(bailout{})
}

func (p *parser) describe(tok token) string {
	switch tok.kind {
	case tEOF:
		return "the end of the file"
	case tNewline:
		return "the end of the line"
	case tIndent:
		return "a line that is indented too far"
	case tDedent:
		return "the end of the block"
	case tString:
		return "a string"
	}
	return quote(p.text(tok))
}

func quote(text string) string {
	const longest = 60
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strconv.Quote(text)
}

// attempt tells whether read ran to its end. If not, the caller must resume somewhere.
func (p *parser) attempt(read func()) (done bool) {
	// Where a lambda ends cannot be told from a broken one, so its whole statement is given up.
	if p.inLambda {
		read()
		return true
	}
	outer, locals := p.context, p.locals.size()
	defer func() {
		if done || p.errors > MaxDiagnostics {
			return
		}
		if cause := recover(); cause != (bailout{}) {
			panic(cause)
		}
		p.context = outer
		p.locals.shrink(locals)
	}()
	read()
	return true
}

// guarded reads a statement or a member, and after an error goes on with the next one.
func (p *parser) guarded(read func()) {
	start := p.tok.Start
	if p.attempt(read) {
		return
	}
	p.resume(start, func(_, line string, width int) bool {
		return width < p.block.width || width == p.block.width && !hasAnyPrefix(line, ")", "]", "}", "elif ", "else:")
	})
}

// header reads what comes before a block, and tells whether it could. After an error it goes on
// with the block, so that the errors in there are found too.
func (p *parser) header(read func()) bool {
	start := p.tok.Start
	if p.attempt(read) {
		return true
	}
	p.resume(start, func(above, line string, width int) bool {
		if hasAnyPrefix(line, ")", "]", "}", "and ", "or ") {
			return false
		}
		return width <= p.block.width || strings.HasSuffix(above, ":") || strings.HasSuffix(above, ")") ||
			isWordByte[above[len(above)-1]]
	})
	return false
}

// resume starts afresh at the first line after the error that fits. Lines come without their margins.
func (p *parser) resume(start int, fits func(above, line string, width int) bool) {
	at := p.file.lineStarts[p.file.Line(max(start, p.end))-1]
	above := ""
	for raw := range strings.Lines(p.src[at:]) {
		code := strings.TrimLeft(raw, " \t")
		if line := strings.TrimSpace(code); line != "" && line[0] != '#' {
			if above != "" && fits(above, line, indentWidth(raw[:len(raw)-len(code)])) {
				break
			}
			above = line
		}
		at += len(raw)
	}
	p.at, p.last, p.brackets, p.annotations = at, tNewline, p.brackets[:0], nil
	p.layout = layout{newLine: true, level: p.block, indentByte: p.indentByte}
	p.tok = token{Span{max(at-1, 0), max(at-1, 0)}, tNewline}
	p.advance()
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}
