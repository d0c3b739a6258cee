package refs

import (
	"bytes"
	"unicode/utf8"

	"godot-mcp/internal/project"
)

type language int

const (
	gdscript language = iota
	csharp
	shader
)

func (s *scanner) gdscript() { s.code(gdscript) }
func (s *scanner) csharp()   { s.code(csharp) }
func (s *scanner) shader()   { s.code(shader) }

var isWordByte = func() (table [256]bool) {
	for c := range table {
		table[c] = c == '_' || c >= utf8.RuneSelf || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
	}
	return table
}()

// lead is what comes before a string: up to two names, as in receiver.name(.
type lead struct {
	receiver, name []byte
	// mark is the character in front of name, such as a dot.
	mark   byte
	called bool
}

func (s *scanner) code(in language) {
	data := s.data
	var before lead
	// mark is the last character, if that was not part of a name.
	var mark byte
	for at := len(data) - len(bytes.TrimPrefix(data, []byte("\ufeff"))); at < len(data); {
		switch c := data[at]; {
		case c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '\\':
			at++
		case isWordByte[c]:
			start := at
			for at < len(data) && isWordByte[data[at]] {
				at++
			}
			if at < len(data) && at == start+1 && c == 'r' && (data[at] == '"' || data[at] == '\'') {
				continue // the prefix of a raw string
			}
			if in != shader && mark != '.' && mark != '$' && mark != '%' && mayBeGlobal(data[start:], at-start, before.name) {
				s.addWord(start, at)
			}
			before, mark = lead{receiver: before.name, name: data[start:at], mark: mark}, 0
		case c == '"' || c == '\'' && in != shader:
			at, before, mark = s.literal(in, at, before), lead{}, c
		case c == '#' && in == gdscript, c == '/' && in != gdscript && bytes.HasPrefix(data[at:], []byte("//")):
			at = endOfLine(data, at)
		case c == '/' && in != gdscript && bytes.HasPrefix(data[at:], []byte("/*")):
			_, rest, _ := bytes.Cut(data[at+2:], []byte("*/"))
			at = len(data) - len(rest)
		default:
			if before.called = c == '(' && mark == 0; c != '.' && !before.called {
				before = lead{}
			}
			at, mark = at+1, c
		}
	}
}

// mayBeGlobal keeps the index small. It takes a name in lower case only before a dot or after extends.
func mayBeGlobal(text []byte, length int, previous []byte) bool {
	c := text[0]
	return c >= 'A' && c <= 'Z' || c >= utf8.RuneSelf || c > '9' && (length < len(text) && text[length] == '.' || string(previous) == "extends")
}

func (s *scanner) addWord(start, end int) {
	if s.seen[string(s.data[start:end])] {
		return
	}
	if s.seen == nil {
		s.seen = make(map[string]bool, 32)
	}
	name := string(s.data[start:end])
	s.seen[name] = true
	s.words = append(s.words, word{name, s.lineAt(start)})
}

// literal reads the string that opens at an offset, and returns its end.
func (s *scanner) literal(in language, open int, before lead) int {
	data := s.data
	quote := data[open : open+1]
	if open+2 < len(data) && data[open+1] == data[open] && data[open+2] == data[open] {
		quote = data[open : open+3]
	}
	at := span{start: open + len(quote), spelling: spelling{quote: quote[0]}}
	prefix := data[max(open-1, 0)]
	if in == csharp && prefix == '@' {
		content, _, _ := bytes.Cut(data[at.start:], quote)
		at.end = at.start + len(content)
	} else {
		at.end = endOfString(data, at.start, quote)
	}
	// Only GDScript lets a plain string span lines. Elsewhere this is a stray quote, as in `#region Don't`.
	if in != gdscript && len(quote) == 1 && prefix != '@' && bytes.IndexByte(data[at.start:at.end], '\n') >= 0 {
		return at.start
	}
	if at.end == len(data) {
		return at.end
	}
	if in == shader || prefix == 'r' || prefix == '@' {
		at.spelling = spelling{barred: string(quote[0])}
	}
	end := at.end + len(quote)
	rest := bytes.TrimLeft(data[end:], " \t\r\n")
	built := len(rest) > 0 && (rest[0] == '+' || rest[0] == '%' || rest[0] == '.') || prefix == '$' && in == csharp
	switch kind := before.kind(in); {
	case kind == Extends, kind == Include, (kind == Preload || kind == Icon) && !built:
		s.add(kind, at)
	case kind == Load && !built && !hasScheme(data[at.start:at.end]):
		m := s.add(kind, at)
		m.fromTop = true
		m.name(project.Top, m.written)
	default:
		if built {
			kind = Text
		}
		if m := s.addString(kind, at); m != nil {
			m.built = built
		}
	}
	return end
}

func (l lead) kind(in language) Kind {
	switch name := string(l.name); {
	case in == shader && name == "include":
		return Include
	case in == gdscript && name == "extends":
		return Extends
	case !l.called || in != gdscript:
	case name == "preload":
		return Preload
	case l.mark == '@' && name == "icon":
		return Icon
	case name == "load" && (l.mark != '.' || string(l.receiver) == "ResourceLoader"),
		name == "load_threaded_request", name == "change_scene_to_file":
		return Load
	}
	return Text
}
