package gdscript

// classBody is a class being read.
type classBody struct {
	*Class
	declared map[string]bool
}

func (p *parser) script() {
	body := classBody{p.file.Class, map[string]bool{}}
	inHeader := true
	for inHeader && (p.is(tAnnotation) || p.atPlainString()) {
		p.guarded(func() { inHeader = p.scriptAnnotation(body.Class) })
	}
	for inHeader && (p.is(tClassName) || p.is(tExtends) || p.atPlainString()) {
		p.guarded(func() { p.scriptHeading(body.Class) })
	}
	if inHeader && p.is(tEOF) {
		p.annotateScript()
	}
	for !p.is(tEOF) {
		// A broken first line, such as Godot 3's `tool`, does not put the heading out of place.
		if p.errors > 0 && body.Members == nil && (p.is(tClassName) || p.is(tExtends)) {
			p.guarded(func() { p.scriptHeading(body.Class) })
		} else {
			p.guarded(func() { p.member(body) })
		}
	}
	p.reportUnused(p.annotations)
}

func (p *parser) atPlainString() bool { return p.is(tString) && p.literal.Kind == PlainString }

// stringComment reads a string that stands among members, as a comment.
func (p *parser) stringComment() {
	p.advance()
	p.expect(tNewline, "the end of the line after a string that serves as a comment")
}

// scriptAnnotation reads an annotation at the top, and tells whether class_name or extends may still follow.
func (p *parser) scriptAnnotation(script *Class) bool {
	if p.is(tString) {
		p.stringComment()
		return true
	}
	annotation := p.annotation(onScript | onMember | alone)
	switch {
	case annotation == nil:
		return true
	case annotation.fits(alone):
		script.Members = append(script.Members, annotation)
		return annotation.isWarningRegion()
	}
	p.annotations = append(p.annotations, annotation)
	if annotation.fits(onScript) && !annotation.fits(onClass) {
		p.annotateScript()
	}
	return annotation.fits(onScript | onClass)
}

func (p *parser) annotateScript() {
	script := p.file.Class
	for _, annotation := range p.annotations {
		if annotation.fits(onScript) && script.Annotation(annotation.Name) != nil {
			p.report(annotation.Start, annotation.Name+" can be used only once.")
		}
		script.Annotations = append(script.Annotations, annotation)
	}
	p.annotations = nil
}

func (p *parser) scriptHeading(script *Class) {
	if p.is(tString) {
		p.stringComment()
		return
	}
	p.annotateScript()
	if p.is(tClassName) {
		if script.Name != nil {
			p.refuse(`"class_name" can be used only once.`, "")
		}
		p.advance()
		script.Name = p.name(`a name after "class_name"`)
		if p.is(tComma) {
			p.refuse(`Only "extends" may follow the class name.`, `Godot 4 writes @icon("path") above "class_name".`)
		}
		// Godot lets this form replace an earlier extends.
		if p.is(tExtends) {
			script.Extends = nil
		}
	}
	if p.is(tExtends) {
		p.extends(script)
	}
	p.endStatement()
}

func (p *parser) extends(class *Class) {
	if class.Extends != nil {
		p.refuse(`"extends" can be used only once in a class.`, "")
	}
	extends := &Extends{Span: p.tok.Span}
	p.advance()
	if p.atPlainString() {
		extends.Path = p.literal
		p.advance()
	} else {
		extends.Names = append(extends.Names, p.name(`a class or a path after "extends"`))
	}
	for p.accept(tDot) {
		extends.Names = append(extends.Names, p.name(`a class after "."`))
	}
	extends.End = p.end
	class.Extends = extends
}

func (p *parser) member(body classBody) {
	start := p.tok.Start
	static := p.accept(tStatic)
	if static && !p.is(tVar) && !p.is(tFunc) {
		p.expected(`"func" or "var" after "static"`)
	}
	var member Declared
	var annotations []*Annotation
	switch p.tok.kind {
	case tVar:
		annotations = p.takeAnnotations(onVariable, "a variable", p.tok)
		member = p.memberVariable(start, static)
	case tFunc:
		annotations = p.takeAnnotations(onFunction, "a function", p.tok)
		member = p.method(start, static)
	case tConst:
		annotations = p.takeAnnotations(onConstant, "a constant", p.tok)
		member = p.constant()
	case tSignal:
		annotations = p.takeAnnotations(onSignal, "a signal", p.tok)
		member = p.signal()
	case tClass:
		annotations = p.takeAnnotations(onClass, "a class", p.tok)
		member = p.innerClass()
	case tEnum:
		annotations = p.takeAnnotations(0, "an enum", p.tok)
		member = p.enum(body)
	default:
		p.filler(body.Class)
		return
	}
	member.Declares().Annotations = annotations
	body.Members = append(body.Members, member)
	if name := member.Declares().Name; name != nil {
		p.declareMember(body.declared, name)
	}
}

// filler reads what may stand between members.
func (p *parser) filler(class *Class) {
	switch {
	case p.is(tAnnotation):
		if annotation := p.annotation(onMember | alone); annotation != nil && annotation.fits(alone) {
			class.Members = append(class.Members, annotation)
		} else if annotation != nil {
			p.annotations = append(p.annotations, annotation)
		}
	case p.accept(tPass):
		p.endStatement()
	case p.atPlainString():
		p.stringComment()
	case p.is(tDedent):
		p.expected("a declaration")
	default:
		p.unexpected(`a declaration such as "var" or "func"`)
	}
}

func (p *parser) declareMember(declared map[string]bool, name *Ident) {
	if declared[name.Name] {
		p.report(name.Start, quote(name.Name)+" is already declared.")
	}
	declared[name.Name] = true
}

func (p *parser) innerClass() *Class {
	p.nest()
	class := &Class{Span: p.tok.Span}
	body := classBody{class, map[string]bool{}}
	p.advance()
	class.Name = p.name(`a name after "class"`)
	if p.is(tExtends) {
		p.extends(class)
	}
	p.expect(tColon, `":" after the class's heading`)
	outer, indented := p.block, p.accept(tNewline)
	if indented {
		p.indent("class")
	}
	if p.is(tExtends) {
		p.extends(class)
		p.endStatement()
	}
	if indented {
		for !p.is(tDedent) && !p.is(tEOF) {
			p.guarded(func() { p.member(body) })
		}
		p.accept(tDedent)
	} else if !p.is(tDedent) && !p.is(tEOF) {
		p.member(body)
	}
	p.block = outer
	p.depth--
	class.End = p.end
	return class
}

func (p *parser) signal() *Signal {
	signal := &Signal{Span: p.tok.Span}
	p.advance()
	signal.Name = p.name(`a name after "signal"`)
	if p.is(tOpenParen) {
		joined, outer := p.open(tOpenParen, `"("`), p.locals.size()
		p.list(tCloseParen, func() {
			parameter := p.parameter(outer)
			if parameter.Value != nil {
				p.report(p.previous.Start, "A signal's parameter cannot have a default value.")
			}
			signal.Parameters = append(signal.Parameters, parameter)
		})
		p.locals.shrink(outer)
		p.close(joined, tCloseParen, `"," or ")" after the parameter`)
	}
	signal.End = p.end
	p.endStatement()
	return signal
}

func (p *parser) enum(body classBody) *Enum {
	enum := &Enum{Span: p.tok.Span}
	p.advance()
	declared := body.declared
	if p.tok.kind.isName() {
		enum.Name = p.word()
		declared = map[string]bool{}
	}
	joined := p.open(tOpenBrace, `"{" to open the enum`)
	p.list(tCloseBrace, func() {
		member := &EnumMember{}
		member.Name = p.name("the name of an enum member")
		p.declareMember(declared, member.Name)
		if p.accept(tAssign) {
			member.Value = p.expression(`a value after "="`)
		}
		member.Span = p.from(member.Name.Start)
		enum.Members = append(enum.Members, member)
	})
	p.close(joined, tCloseBrace, `"," or "}" after the enum member`)
	enum.End = p.end
	p.endStatement()
	return enum
}
