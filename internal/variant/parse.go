package variant

import (
	"strings"

	"godot-mcp/gen/contract"
)

// Parse reads one value in Godot's text form.
func Parse(text string) (Value, error) {
	p := parser{scanner: scanner{src: text}, build: true}
	v := p.value()
	if p.peek(); p.at < len(text) {
		p.expected("the end of the value")
	}
	if p.err != nil {
		return nil, p.err
	}
	return v, nil
}

// Scan checks the value at an offset and gives its end, without building it.
// The error is a *SyntaxError.
func Scan(src string, at int) (end int, err error) {
	p := parser{scanner: scanner{src: src, at: at}}
	if p.value(); p.err != nil {
		return 0, p.err
	}
	return p.at, nil
}

// parser is the one grammar behind Parse and Scan. Unless it builds, its values mean nothing.
type parser struct {
	scanner
	build bool
	depth int
}

// built keeps Scan from allocating the interface value.
func built[T Value](p *parser, v T) Value {
	if !p.build {
		return nil
	}
	return v
}

func collect[T any](p *parser, items []T, item T) []T {
	if !p.build {
		return nil
	}
	return append(items, item)
}

func (p *parser) value() Value {
	switch c := p.peek(); {
	case c == '"':
		return built(p, String(p.text()))
	case isDigit(c) || c == '-':
		return p.scalar()
	case isLetter(c):
		return p.named()
	case c == '[':
		return built(p, Array{Items: p.items()})
	case c == '{':
		return built(p, Dictionary{Pairs: p.pairs()})
	case c == '#':
		return p.color()
	case (c == '&' || c == '@') && strings.HasPrefix(p.src[p.at+1:], `"`):
		p.at++
		return built(p, StringName(p.text()))
	}
	p.expected("a value")
	return Nil{}
}

func (p *parser) text() string {
	body := p.quoted()
	if !p.build || p.err != nil {
		return ""
	}
	return unescape(body)
}

func (p *parser) scalar() Value {
	switch n := p.number(); {
	case !p.build:
		return nil
	case n.whole:
		return Int(n.int())
	default:
		return Float(n.float())
	}
}

func (p *parser) color() Value {
	p.at++
	rest := p.src[p.at:]
	digits := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789abcdefABCDEF"))]
	color, ok := hexColor(digits)
	if !ok {
		p.fail("expected a colour after '#'; a comment starts with ';'")
		return Nil{}
	}
	p.at += len(digits)
	return Tuple{contract.TypeColor, color[:]}
}

func (p *parser) named() Value {
	start := p.at
	name := p.identifier()
	switch name {
	case "true", "false":
		return Bool(name == "true")
	case "null", "nil":
		return Nil{}
	case "inf", "inf_neg", "nan":
		p.at = start
		return p.scalar()
	}
	c, known := constructors[name]
	if !known {
		p.at = start
		p.fail("expected a value, but found the word %.40q", name)
		return Nil{}
	}
	return p.constructed(c)
}

func (p *parser) enter(opener byte) {
	if p.depth++; p.depth > contract.MaxValueDepth {
		p.fail("a value is nested deeper than the limit of %d", contract.MaxValueDepth)
	}
	p.expect(opener)
}

func (p *parser) items() (items []Value) {
	p.enter('[')
	for first := true; p.more(first, ']'); first = false {
		items = collect(p, items, p.value())
	}
	p.depth--
	return items
}

func (p *parser) pairs() (pairs []Pair) {
	p.enter('{')
	for first := true; p.more(first, '}'); first = false {
		key := p.value()
		p.expect(':')
		pairs = collect(p, pairs, Pair{key, p.value()})
	}
	p.depth--
	for i := 1; i < len(pairs) && p.err == nil; i++ {
		if compareKeys(pairs[i-1].Key, pairs[i].Key) >= 0 {
			return withoutRepeats(pairs)
		}
	}
	return pairs
}

func (p *parser) object() Value {
	p.enter('(')
	object := Object{Class: p.identifier()}
	p.expect(',')
	for first := true; p.more(first, ')'); first = false {
		name := p.text()
		p.expect(':')
		object.Properties = collect(p, object.Properties, Field{name, p.value()})
	}
	p.depth--
	return built(p, object)
}

const anyType = "Variant"

func (p *parser) elementType() ElementType {
	switch name := p.identifier(); contract.ValueType(name) {
	case anyType:
		return ElementType{}
	case contract.TypeResource:
		if p.peek() != '(' {
			return ElementType{Name: name}
		}
		fallthrough
	case contract.TypeSubResource, extResource:
		return ElementType{Script: p.constructed(constructors[name])}
	default:
		return ElementType{Name: name}
	}
}

// asElement converts as Godot does when it reads the 1 of Array[float]([1]).
func asElement(e ElementType, v Value) Value {
	if converted, ok := e.fit(v); ok {
		return converted
	}
	return v
}

func (p *parser) typedArray() Value {
	p.expect('[')
	array := Array{Element: p.elementType()}
	p.expect(']')
	p.expect('(')
	array.Items = p.items()
	p.expect(')')
	for i, item := range array.Items {
		array.Items[i] = asElement(array.Element, item)
	}
	return built(p, array)
}

func (p *parser) typedDictionary() Value {
	p.expect('[')
	d := Dictionary{Key: p.elementType()}
	p.expect(',')
	d.Element = p.elementType()
	p.expect(']')
	p.expect('(')
	d.Pairs = p.pairs()
	p.expect(')')
	for i, pair := range d.Pairs {
		d.Pairs[i] = Pair{asElement(d.Key, pair.Key), asElement(d.Element, pair.Value)}
	}
	return built(p, d)
}
