package gdscript

func (p *parser) method(start int, static bool) *Function {
	p.advance()
	method := &Function{Static: static}
	method.Name = p.name(`a name after "func"`)
	outer, locals := p.context, p.locals.size()
	p.function, p.static = method, static
	bodiless := false
	intact := p.header(func() {
		p.signature(method)
		p.checkStaticInit(method)
		if bodiless = !p.accept(tColon); bodiless && !p.atStatementEnd() {
			p.expected(`":" after the function's signature`)
		}
	})
	if bodiless && intact {
		p.endStatement()
		intact = !p.is(tIndent)
		if !intact {
			p.reportHint(p.tok.Start, "This line is indented, but the function above has no body.", `End its signature with ":".`)
		}
	}
	if !bodiless || !intact {
		method.Body = p.bodyAfter(intact, "function")
	}
	p.context = outer
	p.locals.shrink(locals)
	method.Span = p.from(start)
	return method
}

func (p *parser) checkStaticInit(method *Function) {
	if method.Name.Name == "_static_init" && (!method.Static || method.Parameters != nil) {
		p.report(p.previous.Start, "_static_init must be static and have no parameters.")
	}
}

// signature reads the parameters, which it brings into scope, and the return type.
func (p *parser) signature(function *Function) {
	joined, outer := p.open(tOpenParen, `"(" and the parameters`), p.locals.size()
	p.list(tCloseParen, func() {
		start, rest := p.tok.Start, p.accept(tEllipsis)
		parameter := p.parameter(outer)
		parameter.Start, parameter.Rest = start, rest
		p.checkParameterOrder(function.Parameters, parameter)
		function.Parameters = append(function.Parameters, parameter)
	})
	p.close(joined, tCloseParen, `"," or ")" after the parameter`)
	if !p.accept(tArrow) {
		return
	}
	if p.is(tVoid) {
		void := p.word()
		function.Returns = &Type{Span: void.Span, Names: []*Ident{void}}
	} else {
		function.Returns = p.requiredType(`a type or "void" after "->"`)
	}
}

// parameter reads one of a list that began when the scope had the size outer.
func (p *parser) parameter(outer int) *Parameter {
	parameter := &Parameter{Name: p.name("the name of a parameter")}
	if p.accept(tColon) {
		p.declaredType(&parameter.Typed)
	}
	if p.accept(tAssign) {
		parameter.Value = p.optionalExpression()
	}
	parameter.Span = p.from(parameter.Name.Start)
	if p.locals.hasSince(outer, parameter.Name.Name) {
		p.report(p.previous.Start, "There is already a parameter "+quote(parameter.Name.Name)+".")
	}
	p.locals.add(parameter.Name.Name)
	return parameter
}

func (p *parser) checkParameterOrder(earlier []*Parameter, parameter *Parameter) {
	before := &Parameter{}
	if len(earlier) > 0 {
		before = earlier[len(earlier)-1]
	}
	switch {
	case before.Rest:
		p.report(p.previous.Start, "No parameter may follow the rest parameter.")
	case parameter.Rest && parameter.Value != nil:
		p.report(p.previous.Start, "The rest parameter cannot have a default value.")
	case before.Value != nil && parameter.Value == nil && !parameter.Rest:
		p.report(p.previous.Start, "A parameter without a default value cannot follow one that has one.")
	}
}

func (p *parser) lambda() *Function {
	lambda := &Function{Span: p.tok.Span}
	p.advance()
	if p.tok.kind.isName() {
		lambda.Name = p.word()
	}
	// Line breaks count again in a lambda, even inside brackets.
	outer, locals, joined, level := p.context, p.locals.size(), p.joinLines, p.level
	p.joinLines, p.function = false, lambda
	p.signature(lambda)
	p.expect(tColon, `":" after the lambda's signature`)
	p.inLambda, p.inLoop = true, false
	lambda.Body = p.body("lambda")
	lambda.End = p.end

	p.context, p.joinLines, p.lambdaEnded = outer, joined, true
	p.locals.shrink(locals)
	if joined {
		p.skipLayout()
		// Godot then closes the open blocks twice.
		if !p.is(tEOF) && p.tok.End == len(p.src) && p.level.width > 0 && level.width > 0 {
			p.reportHint(p.tok.Start, "Godot cannot read a file that ends right after a lambda's bracket.",
				"End the file with a line break.")
		}
		p.level = level
	}
	return lambda
}
