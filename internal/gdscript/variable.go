package gdscript

func (p *parser) constant() *Constant {
	constant := &Constant{Span: p.tok.Span}
	p.advance()
	constant.Name = p.name(`a name after "const"`)
	if p.accept(tColon) {
		p.declaredType(&constant.Typed)
	}
	p.expect(tAssign, `"=" and the constant's value`)
	constant.Value = p.expression(`a value after "="`)
	constant.End = p.end
	p.endStatement()
	return constant
}

// declaredType reads what follows the ":" of a declaration. Godot lets that be nothing.
func (p *parser) declaredType(typed *Typed) {
	typed.Inferred = p.is(tAssign)
	typed.Type = p.optionalType()
}

func (p *parser) variableName(start int) *Variable {
	p.advance()
	variable := &Variable{Span: Span{Start: start}}
	variable.Name = p.name(`a name after "var"`)
	return variable
}

func (p *parser) initialValue(variable *Variable) {
	if p.accept(tAssign) {
		variable.Value = p.expression(`a value after "="`)
	}
	variable.End = p.end
}

func (p *parser) localVariable() *Variable {
	variable := p.variableName(p.tok.Start)
	if p.accept(tColon) {
		if p.is(tNewline) {
			p.expected(`a type after ":"`)
		}
		p.declaredType(&variable.Typed)
	}
	p.initialValue(variable)
	p.endStatement()
	return variable
}

func (p *parser) memberVariable(start int, static bool) *Variable {
	variable := p.variableName(start)
	variable.Static = static
	if p.accept(tColon) {
		if word := p.text(p.tok); p.is(tNewline) || word == "get" || word == "set" {
			return p.accessors(variable)
		}
		p.declaredType(&variable.Typed)
	}
	p.initialValue(variable)
	if p.accept(tColon) {
		return p.accessors(variable)
	}
	p.endStatement()
	return variable
}

// accessors reads `set = method, get = method`, or a block in which each has a body.
func (p *parser) accessors(variable *Variable) *Variable {
	outer, indented := p.context, p.accept(tNewline)
	if indented {
		p.indent("property")
	}
	p.static = variable.Static
	first := p.accessorWord(nil)
	switch {
	case p.is(tAssign):
		p.namedAccessor(variable, first)
		if p.accept(tComma) {
			if indented {
				p.accept(tNewline)
			}
			if p.tok.kind.isName() {
				p.namedAccessor(variable, p.accessorWord(first))
			}
		}
		p.endStatement()
	case indented:
		p.accessorWithBody(variable, first)
		if p.tok.kind.isName() {
			p.accessorWithBody(variable, p.accessorWord(first))
		}
	default:
		p.expected(`"=" and a method, since an accessor with a body needs a line of its own`)
	}
	if indented {
		p.expect(tDedent, "the end of the property")
	}
	p.context = outer
	variable.End = p.end
	return variable
}

func (p *parser) accessorWord(earlier *Ident) *Ident {
	if !p.tok.kind.isName() {
		p.expected(`"get" or "set"`)
	}
	if word := p.text(p.tok); word != "get" && word != "set" {
		p.unexpected(`"get" or "set"`)
	} else if earlier != nil && earlier.Name == word {
		p.refuse("A property can have only one "+quote(word)+".", "")
	}
	return p.word()
}

func (p *parser) namedAccessor(variable *Variable, word *Ident) {
	p.expect(tAssign, `"=" and a method`)
	if method := p.name(`a method after "="`); word.Name == "set" {
		variable.SetterName = method
	} else {
		variable.GetterName = method
	}
}

func (p *parser) accessorWithBody(variable *Variable, word *Ident) {
	accessor := &Function{Declaration: Declaration{Name: word}, Static: variable.Static}
	outer := p.locals.size()
	if word.Name == "set" {
		variable.Setter = accessor
		p.expect(tOpenParen, `"(" after "set"`)
		name := p.name("the name of the setter's parameter")
		accessor.Parameters = []*Parameter{{Span: name.Span, Name: name}}
		p.locals.add(name.Name)
		p.expect(tCloseParen, `")" after the setter's parameter, which takes no type`)
	} else {
		variable.Getter = accessor
		if p.accept(tOpenParen) {
			p.expect(tCloseParen, `")" after "get("`)
		}
	}
	p.expect(tColon, `":" before the accessor's body`)
	p.function = accessor
	accessor.Body = p.body("accessor")
	p.locals.shrink(outer)
	accessor.Span = p.from(word.Start)
}

func (p *parser) requiredType(what string) *Type {
	result := p.optionalType()
	if result == nil {
		p.expected(what)
	}
	return result
}

func (p *parser) optionalType() *Type {
	if p.is(tVoid) {
		p.refuse(`"void" can only be a function's return type.`, "")
	}
	if !p.tok.kind.isName() {
		return nil
	}
	result := &Type{Span: p.tok.Span, Names: []*Ident{p.word()}}
	if p.accept(tOpenBracket) {
		p.nest()
		for more := true; more; more = p.accept(tComma) {
			element := p.requiredType("the type of the elements")
			if element.Elements != nil {
				p.report(p.previous.Start, "A typed collection cannot hold another typed collection.")
			}
			result.Elements = append(result.Elements, element)
		}
		p.expect(tCloseBracket, `"]" after the type of the elements`)
		p.depth--
	} else {
		for p.accept(tDot) {
			result.Names = append(result.Names, p.name(`a type after "."`))
		}
	}
	result.Span = p.from(result.Names[0].Start)
	return result
}
