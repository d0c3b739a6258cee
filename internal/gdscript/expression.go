package gdscript

// binding is how tightly an operator holds its operands.
type binding uint8

const (
	bindsCast binding = iota + 1
	bindsTernary
	bindsOr
	bindsAnd
	bindsNot
	bindsIn
	bindsComparison
	bindsBitOr
	bindsBitXor
	bindsBitAnd
	bindsShift
	bindsSum
	bindsProduct
	bindsSign
	bindsBitNot
	bindsPower
	bindsIs
	bindsAwait
	bindsPostfix
)

// bindings is for the tokens that may follow an operand.
var bindings = [kindCount]binding{
	tAs: bindsCast, tQuestion: bindsCast, tIf: bindsTernary,
	tOr: bindsOr, tOrOr: bindsOr, tAnd: bindsAnd, tAndAnd: bindsAnd, tIn: bindsIn, tNot: bindsIn,
	tEqual: bindsComparison, tNotEqual: bindsComparison, tLess: bindsComparison,
	tLessEqual: bindsComparison, tGreater: bindsComparison, tGreaterEqual: bindsComparison,
	tPipe: bindsBitOr, tCaret: bindsBitXor, tAmpersand: bindsBitAnd, tShiftLeft: bindsShift, tShiftRight: bindsShift,
	tPlus: bindsSum, tMinus: bindsSum, tStar: bindsProduct, tSlash: bindsProduct, tPercent: bindsProduct,
	tPower: bindsPower, tIs: bindsIs, tOpenParen: bindsPostfix, tOpenBracket: bindsPostfix, tDot: bindsPostfix,
}

func (p *parser) atAssignment() bool {
	return (p.is(tAssign) || p.is(tCompoundAssign)) && !p.lambdaEnded
}

func (p *parser) expression(what string) Expr {
	expr := p.optionalExpression()
	if expr == nil {
		p.expected(what)
	}
	return expr
}

func (p *parser) optionalExpression() Expr {
	expr := p.operation(bindsCast)
	if expr != nil && p.atAssignment() {
		hint := ""
		if p.is(tAssign) {
			hint = `To compare, write "==".`
		}
		p.refuse("An assignment cannot be part of an expression.", hint)
	}
	return expr
}

// operation reads operators that bind at least this tightly. It is nil where no expression starts.
func (p *parser) operation(least binding) Expr {
	p.nest()
	start := p.tok.Start
	left := p.operand()
	for left != nil && bindings[p.tok.kind] >= least && !p.lambdaEnded {
		left = p.extend(start, left)
	}
	p.depth--
	return left
}

// after reads the operand of the operator just taken.
func (p *parser) after(least binding) Expr {
	operand := p.operation(least)
	if operand == nil {
		p.expected("a value after " + p.describe(p.previous))
	}
	return operand
}

func (p *parser) unary(operator string, least binding) *Unary {
	start := p.tok.Start
	p.advance()
	operand := p.after(least)
	return &Unary{p.from(start), operator, operand}
}

// extend reads the operator that follows left, and whatever that takes.
func (p *parser) extend(start int, left Expr) Expr {
	switch p.tok.kind {
	case tDot:
		p.advance()
		if !p.tok.kind.isWord() {
			p.expected(`a name after "."`)
		}
		name := p.word()
		return &Attribute{p.from(start), left, name}
	case tOpenParen:
		switch Unparen(left).(type) {
		case *Ident, *Attribute:
			return p.call(start, left)
		}
		p.refuse("Only a name can be called.", `Call a Callable with ".call()".`)
	case tOpenBracket:
		joined := p.open(tOpenBracket, "")
		index := p.expression("an index")
		p.close(joined, tCloseBracket, `"]" after the index`)
		return &Index{p.from(start), left, index}
	case tIf:
		p.advance()
		condition := p.after(bindsTernary)
		p.expect(tElse, `"else" after the condition`)
		otherwise := p.after(bindsTernary)
		return &Ternary{p.from(start), left, condition, otherwise}
	case tAs, tIs:
		operator := p.text(p.tok)
		p.advance()
		if operator == "is" && p.accept(tNot) {
			operator = "is not"
		}
		wanted := p.requiredType("a type")
		return &TypeOp{p.from(start), operator, left, wanted}
	case tQuestion:
		p.unexpected("an operator")
	}
	return p.binary(start, left)
}

func (p *parser) binary(start int, left Expr) *Binary {
	operator, kind := p.text(p.tok), p.tok.kind
	p.advance()
	switch kind {
	case tAndAnd:
		operator = "and"
	case tOrOr:
		operator = "or"
	case tNot:
		operator = "not in"
		p.expect(tIn, `"in" after "not"`)
	}
	right := p.after(bindings[kind] + 1)
	return &Binary{p.from(start), operator, left, right}
}

func (p *parser) call(start int, callee Expr) *Call {
	arguments := p.arguments()
	return &Call{p.from(start), callee, arguments}
}

func (p *parser) arguments() (arguments []Expr) {
	joined := p.open(tOpenParen, `"(" and the arguments`)
	p.list(tCloseParen, func() { arguments = append(arguments, p.expression("an argument")) })
	p.close(joined, tCloseParen, `"," or ")" after the argument`)
	return arguments
}
