package gdscript

func (p *parser) match() *Match {
	p.nest()
	match, outer := &Match{Span: p.tok.Span}, p.block
	p.advance()
	match.Value = p.expression(`a value after "match"`)
	p.expect(tColon, `":" after the value to match`)
	p.expect(tNewline, `the end of the line after ":"`)
	p.indent(`"match"`)
	var annotations []*Annotation
	for !p.is(tDedent) && !p.is(tEOF) {
		p.guarded(func() {
			switch {
			case p.accept(tPass):
				p.expect(tNewline, `the end of the line after "pass"`)
			case p.is(tAnnotation):
				if annotation := p.annotation(onStatement); annotation != nil {
					annotations = append(annotations, annotation)
				}
			default:
				next := &Case{Annotations: annotations}
				annotations = nil
				match.Cases = append(match.Cases, p.matchCase(next))
			}
		})
	}
	p.accept(tDedent)
	p.reportUnused(annotations)
	p.block = outer
	p.depth--
	match.End = p.end
	return match
}

func (p *parser) matchCase(result *Case) *Case {
	start, locals := p.tok.Start, p.locals.size()
	for more := true; more; more = p.accept(tComma) {
		pattern := p.pattern()
		if isRest(pattern) {
			p.report(p.previous.Start, `".." can be used only in an array or a dictionary pattern.`)
		}
		if result.Patterns != nil && p.locals.size() > locals {
			p.report(p.previous.Start, "A case with several patterns cannot bind a variable.")
		}
		result.Patterns = append(result.Patterns, pattern)
	}
	if p.accept(tWhen) {
		result.Guard = p.expression(`a condition after "when"`)
	}
	p.expect(tColon, `":" after the pattern`)
	result.Body = p.body("case")
	p.locals.shrink(locals)
	result.Span = p.from(start)
	return result
}

func isRest(pattern Node) bool {
	keyword, ok := pattern.(*Keyword)
	return ok && keyword.Word == ".."
}

func (p *parser) pattern() Node {
	start := p.tok.Start
	switch p.tok.kind {
	case tVar:
		p.advance()
		name := p.name(`a name after "var"`)
		p.declareLocal(name)
		return &Bind{p.from(start), name}
	case tUnderscore, tDotDot:
		return p.keyword()
	case tOpenBracket:
		pattern := &ArrayPattern{}
		p.subpatterns(tCloseBracket, `"," or "]" after the pattern`, func() Node {
			item := p.pattern()
			pattern.Items = append(pattern.Items, item)
			return item
		})
		pattern.Span = p.from(start)
		return pattern
	case tOpenBrace:
		pattern := &DictionaryPattern{}
		p.subpatterns(tCloseBrace, `"," or "}" after the pattern`, func() Node {
			pair := p.pairPattern()
			pattern.Pairs = append(pattern.Pairs, pair)
			if pair.Value == nil && !isRest(pair.Key) {
				return nil // Godot lets a key alone follow "..".
			}
			return pair.Key
		})
		pattern.Span = p.from(start)
		return pattern
	}
	return p.expression("a pattern")
}

// subpatterns reads the brackets of a pattern, and checks that nothing that item returns follows "..".
func (p *parser) subpatterns(closer kind, what string, item func() Node) {
	p.nest()
	joined, afterRest := p.open(p.tok.kind, ""), false
	p.list(closer, func() {
		pattern := item()
		if afterRest && pattern != nil {
			p.report(p.previous.Start, `".." must come last in its pattern.`)
		}
		afterRest = afterRest || isRest(pattern)
	})
	// Unlike other brackets, these still join the line after them.
	p.expect(closer, what)
	p.joinLines = joined
	p.depth--
}

func (p *parser) pairPattern() *Pair {
	pair := &Pair{Span: p.tok.Span}
	if p.is(tDotDot) {
		pair.Key = p.keyword()
		return pair
	}
	pair.Key = p.expression("a key")
	if p.accept(tColon) {
		if pair.Value = p.pattern(); isRest(pair.Value) {
			p.report(p.previous.Start, `".." cannot be the value of a key.`)
		}
	}
	pair.End = p.end
	return pair
}
