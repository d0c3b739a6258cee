package gdscript

import "strings"

// operand reads what an expression starts with. It is nil, and takes nothing, where none starts.
func (p *parser) operand() Expr {
	tok := p.tok
	switch tok.kind {
	case tName, tMatch, tWhen:
		return p.word()
	case tInt:
		p.advance()
		return &Int{tok.Span, intValue(p.text(tok))}
	case tFloat:
		p.advance()
		return &Float{tok.Span, floatValue(p.text(tok))}
	case tString:
		literal := p.literal
		p.advance()
		return literal
	case tSelf:
		if p.static && p.function != nil {
			p.report(tok.Start, `A static function has no "self".`)
		}
		return p.keyword()
	case tNull, tTrue, tFalse:
		return p.keyword()
	case tMinus, tPlus:
		return p.unary(p.text(tok), bindsSign)
	case tTilde:
		return p.unary("~", bindsBitNot)
	case tNot, tBang:
		return p.unary("not", bindsNot)
	case tAwait:
		return p.unary("await", bindsAwait)
	case tOpenParen:
		joined := p.open(tOpenParen, "")
		inner := p.expression(`a value after "("`)
		p.close(joined, tCloseParen, `")"`)
		return &Paren{p.from(tok.Start), inner}
	case tOpenBracket:
		return p.array()
	case tOpenBrace:
		return p.dictionary()
	case tDollar, tPercent:
		return p.getNode()
	case tFunc:
		return p.lambda()
	case tPreload:
		return p.preload()
	case tSuper:
		return p.superCall()
	case tYield:
		p.refuse(`"yield" was removed in Godot 4.`, p.hint())
	}
	return nil
}

func (p *parser) array() *Array {
	array := &Array{Span: p.tok.Span}
	joined := p.open(tOpenBracket, "")
	p.list(tCloseBracket, func() { array.Items = append(array.Items, p.expression("an item")) })
	p.close(joined, tCloseBracket, `"," or "]" after the item`)
	array.End = p.end
	return array
}

func (p *parser) dictionary() *Dictionary {
	dictionary := &Dictionary{Span: p.tok.Span}
	joined := p.open(tOpenBrace, "")
	p.list(tCloseBrace, func() {
		key := p.operation(bindsCast)
		if key == nil {
			p.expected("a key")
		}
		if dictionary.Pairs == nil {
			dictionary.Lua = p.is(tAssign)
		}
		if !dictionary.Lua {
			p.expect(tColon, `":" after the key`)
		} else {
			if !isLuaKey(key) {
				p.report(p.previous.Start, `A key before "=" must be a name or a string.`)
			}
			p.expect(tAssign, `"=" after the key, as after the first one`)
		}
		value := p.expression("the key's value")
		dictionary.Pairs = append(dictionary.Pairs, &Pair{p.from(key.Bounds().Start), key, value})
	})
	p.close(joined, tCloseBrace, `"," or "}" after the value`)
	dictionary.End = p.end
	return dictionary
}

func isLuaKey(key Expr) bool {
	switch key := Unparen(key).(type) {
	case *Ident:
		return true
	case *String:
		return key.Kind == PlainString
	}
	return false
}

func (p *parser) getNode() *GetNode {
	start := p.tok.Start
	var path strings.Builder
	if p.accept(tDollar) && p.accept(tSlash) {
		path.WriteByte('/')
	}
	for {
		if p.accept(tPercent) {
			path.WriteByte('%')
		}
		switch {
		case p.atPlainString():
			path.WriteString(p.literal.Value)
		case p.tok.kind.isWord():
			path.WriteString(p.text(p.tok))
		default:
			p.expected("the name of a node after " + p.describe(p.previous))
		}
		p.advance()
		if p.is(tPercent) {
			p.refuse(`In a node path, "%" can only start a name.`, "")
		}
		if !p.accept(tSlash) {
			return &GetNode{p.from(start), path.String()}
		}
		path.WriteByte('/')
	}
}

func (p *parser) preload() *Preload {
	start := p.tok.Start
	p.advance()
	joined := p.open(tOpenParen, `"(" after "preload"`)
	path := p.expression("a path")
	p.accept(tComma)
	p.close(joined, tCloseParen, `")" after the path`)
	return &Preload{p.from(start), path}
}

func (p *parser) superCall() *Call {
	start := p.tok.Start
	var callee Expr = p.keyword()
	joined := p.joinLines
	p.joinLines = true
	p.skipLayout()
	if !p.is(tOpenParen) {
		p.expect(tDot, `"." or "(" after "super"`)
		name := p.name(`a method after "super."`)
		callee = &Attribute{p.from(start), callee, name}
	} else if p.function == nil {
		p.report(p.tok.Start, `"super()" can be used only in a function.`)
	}
	p.joinLines = joined
	return p.call(start, callee)
}
