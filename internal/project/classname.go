package project

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"sync"
	"unicode/utf8"
)

var classIndex = newIndex(func(p Path) bool { return p.Ext() == ".gd" || p.Ext() == ".cs" }, func(r *Root, script Path, buffer *[]byte) string {
	source, _ := r.ReadInto(script, buffer) // A file that cannot be read declares nothing.
	return ClassIn(script, source)
})

// ByClassName returns the script that declares a global class.
func (r *Root) ByClassName(name string) (Path, bool) {
	return classIndex.lookup(r, name, func(Path) bool { return true })
}

// ClassNames returns the project's global classes, sorted.
func (r *Root) ClassNames() []string { return slices.Sorted(maps.Keys(classIndex.Of(r))) }

// ClassIn returns the global class that a file of this content declares, or "".
func ClassIn(script Path, source []byte) string {
	switch script.Ext() {
	case ".cs":
		return csharpClass(source, script.Base()[:len(script.Base())-len(".cs")])
	case ".gd":
		return gdscriptClass(bytes.TrimPrefix(source, []byte(byteOrderMark)))
	}
	return ""
}

// gdscriptClass reads only as far as the first member, since class_name must come before it.
func gdscriptClass(source []byte) string {
	nameIsNext := false
	for at := 0; at < len(source); {
		switch c := source[at]; {
		case c == '#':
			for at < len(source) && source[at] != '\n' {
				at++
			}
		case c == '"' || c == '\'':
			at, nameIsNext = endOfString(source, at), false
		case isWordByte(c):
			start := at
			for at < len(source) && isWordByte(source[at]) {
				at++
			}
			word := string(source[start:at])
			if nameIsNext {
				return word
			}
			switch word {
			case "class_name":
				nameIsNext = true
			case "var", "const", "func", "signal", "enum", "class", "static":
				return ""
			}
		case c == '\\':
			at = len(source) - len(bytes.TrimLeft(source[at+1:], "\r\n"))
		default:
			at, nameIsNext = at+1, nameIsNext && (c == ' ' || c == '\t')
		}
	}
	return ""
}

func isWordByte(c byte) bool {
	return c == '_' || c >= utf8.RuneSelf || c >= '0' && c <= '9' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
}

func endOfString(source []byte, at int) int {
	quote := source[at : at+1]
	if triple := bytes.Repeat(quote, 3); bytes.HasPrefix(source[at:], triple) {
		quote = triple
	}
	for at += len(quote); at < len(source); at++ {
		if source[at] == '\\' {
			at++
		} else if bytes.HasPrefix(source[at:], quote) {
			return at + len(quote)
		}
	}
	return len(source)
}

var (
	csharpProse = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`//.*|/\*(?s:.*?)\*/|"""(?s:.*?)"""|@"(?:[^"]|"")*"|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'`)
	})
	csharpGlobalClass = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[\[,]\s*(?:Godot\.)?GlobalClass(?:Attribute)?\b[^{};]*?\bclass\s+([\pL\pN_]+)`)
	})
)

// csharpClass follows Godot's rule that a global class is named as its file is.
func csharpClass(source []byte, fileStem string) string {
	if !bytes.Contains(source, []byte("GlobalClass")) {
		return ""
	}
	code := csharpProse().ReplaceAll(source, []byte(" "))
	for _, match := range csharpGlobalClass().FindAllSubmatch(code, -1) {
		if string(match[1]) == fileStem {
			return fileStem
		}
	}
	return ""
}
