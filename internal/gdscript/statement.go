package gdscript

// indent enters the indented block that has to come next. The caller puts p.block back.
func (p *parser) indent(owner string) {
	if !p.is(tIndent) {
		p.expected("the indented body of the " + owner)
	}
	p.block = p.level
	p.advance()
}

// body reads what follows a ":": an indented block, or statements on the same line.
func (p *parser) body(owner string) *Block {
	if p.accept(tNewline) {
		return p.indentedBlock(owner)
	}
	p.nest()
	block, locals := &Block{Span: p.tok.Span}, p.locals.size()
	for more := !p.is(tEOF); more; more = p.previous.kind == tSemicolon && p.blockGoesOn() {
		p.statement(block)
	}
	if p.previous.kind == tSemicolon {
		p.expect(tNewline, `the end of the line after ";"`)
	}
	p.locals.shrink(locals)
	p.depth--
	block.Span = p.from(block.Start)
	return block
}

// bodyAfter reads the body of a header. After a broken one, it may have been passed over.
func (p *parser) bodyAfter(intact bool, owner string) *Block {
	switch {
	case intact:
		return p.body(owner)
	case p.is(tIndent):
		return p.indentedBlock(owner)
	}
	return &Block{Span: p.from(p.end)}
}

func (p *parser) blockGoesOn() bool { return !p.is(tDedent) && !p.is(tEOF) && !p.lambdaEnded }

func (p *parser) indentedBlock(owner string) *Block {
	p.nest()
	outer, locals := p.block, p.locals.size()
	p.indent(owner)
	block := &Block{Span: p.tok.Span}
	for p.blockGoesOn() {
		p.guarded(func() { p.statement(block) })
	}
	p.accept(tDedent)
	p.block = outer
	p.locals.shrink(locals)
	p.depth--
	block.Span = p.from(block.Start)
	return block
}

func (p *parser) statement(block *Block) {
	if p.is(tAnnotation) {
		p.statementAnnotation(block)
		return
	}
	for _, annotation := range p.takeAnnotations(onStatement, "a statement", p.previous) {
		block.Statements = append(block.Statements, annotation)
	}
	var statement Node
	switch p.tok.kind {
	case tVar:
		variable := p.localVariable()
		p.declareLocal(variable.Name)
		statement = variable
	case tConst:
		constant := p.constant()
		p.declareLocal(constant.Name)
		statement = constant
	case tIf:
		statement = p.ifStatement()
	case tFor:
		statement = p.forLoop()
	case tWhile:
		statement = p.whileLoop()
	case tMatch:
		statement = p.match()
	case tReturn:
		statement = p.returnStatement()
	case tAssert:
		statement = p.assert()
	case tBreak, tContinue, tPass, tBreakpoint:
		if !p.inLoop && (p.is(tBreak) || p.is(tContinue)) {
			p.report(p.tok.Start, p.describe(p.tok)+" can be used only in a loop.")
		}
		statement = p.keyword()
		p.endStatement()
	default:
		if statement = p.expressionStatement(); statement == nil {
			return
		}
	}
	block.Statements = append(block.Statements, statement)
}

func (p *parser) statementAnnotation(block *Block) {
	annotation := p.annotation(onStatement | alone)
	switch {
	case annotation == nil:
	case annotation.isWarningRegion():
		block.Statements = append(block.Statements, annotation)
	case annotation.fits(alone):
		p.report(p.previous.Start, annotation.Name+" is not allowed in a function.")
	default:
		p.annotations = append(p.annotations, annotation)
	}
}

// expressionStatement is nil at a token that ends the lambda around it.
func (p *parser) expressionStatement() Node {
	statement := p.operation(bindsCast)
	if statement == nil {
		if !p.inLambda {
			p.unexpected("a statement")
		}
		p.lambdaEnded = true
		return nil
	}
	if p.atAssignment() {
		statement = p.assignment(statement)
	}
	p.endStatement()
	if lambda, ok := Unparen(statement).(*Function); ok {
		p.reportHint(lambda.Start, "A lambda that stands alone can never be called.",
			"Assign it to a variable, or unindent it to make it a method.")
	}
	return statement
}

func (p *parser) assignment(target Expr) *Assign {
	switch Unparen(target).(type) {
	case *Ident, *Attribute, *Index:
	default:
		p.refuse("Only a name, an attribute or an index can be assigned to.", "")
	}
	assign := &Assign{Operator: p.text(p.tok), Target: target}
	p.advance()
	assign.Value = p.expression("a value to assign")
	assign.Span = p.from(target.Bounds().Start)
	return assign
}

func (p *parser) branch(owner string) *Branch {
	branch := &Branch{Span: p.tok.Span}
	intact := p.header(func() {
		p.advance()
		branch.Condition = p.expression("a condition")
		p.expect(tColon, `":" after the condition`)
	})
	branch.Body = p.bodyAfter(intact, owner)
	branch.Span = p.from(branch.Start)
	return branch
}

func (p *parser) ifStatement() *If {
	statement := &If{Branches: []*Branch{p.branch(`"if"`)}}
	for p.is(tElif) {
		statement.Branches = append(statement.Branches, p.branch(`"elif"`))
	}
	if p.is(tElse) {
		intact := p.header(func() {
			p.advance()
			p.expect(tColon, `":" after "else"`)
		})
		statement.Else = p.bodyAfter(intact, `"else"`)
	}
	statement.Span = p.from(statement.Branches[0].Start)
	return statement
}

func (p *parser) whileLoop() *While {
	outer := p.inLoop
	p.inLoop = true
	loop := p.branch("loop")
	p.inLoop = outer
	return (*While)(loop)
}

func (p *parser) forLoop() *For {
	loop, outer, locals := &For{Span: p.tok.Span}, p.inLoop, p.locals.size()
	intact := p.header(func() {
		p.advance()
		loop.Variable = p.name(`a name after "for"`)
		if p.accept(tColon) {
			loop.Type = p.requiredType(`a type after ":"`)
		}
		p.expect(tIn, `"in" after the loop's variable`)
		loop.In = p.expression(`a value after "in"`)
		p.expect(tColon, `":" before the loop's body`)
		p.declareLocal(loop.Variable)
	})
	p.inLoop = true
	loop.Body = p.bodyAfter(intact, "loop")
	p.inLoop = outer
	p.locals.shrink(locals)
	loop.Span = p.from(loop.Start)
	return loop
}

func (p *parser) returnStatement() *Return {
	statement := &Return{Span: p.tok.Span}
	p.advance()
	if !p.inLambda && !p.atStatementEnd() && (p.function.Name.Name == "_init" || p.function.Name.Name == "_static_init") {
		p.report(statement.Start, "A constructor cannot return a value.")
	}
	statement.Value = p.optionalExpression()
	statement.End = p.end
	p.endStatement()
	return statement
}

func (p *parser) assert() *Assert {
	statement := &Assert{Span: p.tok.Span}
	p.advance()
	joined := p.open(tOpenParen, `"(" after "assert"`)
	statement.Condition = p.expression("a condition")
	if p.accept(tComma) && !p.is(tCloseParen) {
		statement.Message = p.expression("a message")
		p.accept(tComma)
	}
	p.close(joined, tCloseParen, `")" to close the assertion`)
	statement.End = p.end
	p.endStatement()
	return statement
}
