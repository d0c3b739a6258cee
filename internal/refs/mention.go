// Package refs knows which of a project's files refer to which, and rewrites references after a move.
package refs

import (
	"bytes"
	"net/url"
	"path"
	"strconv"
	"strings"

	"godot-mcp/internal/project"
)

const (
	resScheme = "res://"
	uidScheme = "uid://"
)

// Kind is the way in which one file names another.
type Kind string

// The kinds of reference.
const (
	Resource Kind = "resource" // an external resource of a scene or a resource
	Preload  Kind = "preload"
	Extends  Kind = "extends"
	Load     Kind = "load"
	Icon     Kind = "icon"
	Include  Kind = "include"
	Setting  Kind = "setting"
	Import   Kind = "import" // an import option
	Asset    Kind = "asset"  // a file that a model or a bitmap font is imported with
	Text     Kind = "text"   // any other string that holds a path
	Class    Kind = "class"
	Autoload Kind = "autoload"

	// own is what an .import file says of its own asset, which is no reference.
	own Kind = "own"
)

// Required reports whether Godot fails where the file is missing. A string or an option may also
// name a file that is yet to be written.
func (k Kind) Required() bool { return k != Text && k != Import }

// mention is one place where a file names another.
type mention struct {
	kind Kind
	line int
	// written is the path or the UID as the file has it, and named that path in the project, if it is there.
	written string
	named   project.Path
	uid     string
	// built marks a string that the code goes on to add to, or to fill in.
	built bool
	// fromTop marks a relative path that starts at the project, and not at the file.
	fromTop bool
	span
}

// span is where a path stands in its file, and how it is spelt there. It is empty in a binary resource,
// and for a reference that Godot makes by default.
type span struct {
	start, end int
	spelling
}

type spelling struct {
	// quote is escaped with a backslash, and barred holds what cannot be written at all.
	quote  byte
	barred string
	uri    bool
	// nested marks source code that is itself a string of a scene or a resource.
	nested bool
}

var escapeString = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func (s spelling) spell(path string) (string, bool) {
	if strings.ContainsAny(path, s.barred) {
		return "", false
	}
	if s.uri {
		path = (&url.URL{Path: path}).EscapedPath()
	}
	if s.quote != 0 {
		path = strings.ReplaceAll(path, string(s.quote), `\`+string(s.quote))
	}
	if s.nested {
		path = escapeString.Replace(path)
	}
	return path, true
}

func (s spelling) read(spelt []byte) string {
	text := string(spelt)
	if s.quote != 0 && strings.Contains(text, `\`) {
		plain := strings.NewReplacer(`\\`, `\\`, `\'`, `'`, `\/`, `/`, `\"`, `\"`, `"`, `\"`).Replace(text)
		if unquoted, err := strconv.Unquote(`"` + plain + `"`); err == nil {
			text = unquoted
		}
	}
	if s.uri {
		if unescaped, err := url.PathUnescape(text); err == nil {
			text = unescaped
		}
	}
	return text
}

// word is a name in a script that may be that of a global class or an autoload.
type word struct {
	name string
	line int
}

// facts is all that one file says of itself and of others.
type facts struct {
	uid, class string
	mentions   []mention
	words      []word
	generated  []project.Path
	// autoloads gives the index of each one's mention.
	autoloads map[string]int
}

// scanner reads the facts from a file's content. It looks only at strings, comments and names, so it
// is quick, and a file with an error elsewhere keeps its references.
type scanner struct {
	facts
	path project.Path
	data []byte
	// counted is the offset up to which lines counts.
	counted, lines int
	seen           map[string]bool
}

func (s *scanner) lineAt(offset int) int {
	if offset < s.counted {
		s.counted, s.lines = 0, 0
	}
	s.lines += bytes.Count(s.data[s.counted:offset], []byte{'\n'})
	s.counted = offset
	return s.lines + 1
}

// add records the path at a span.
func (s *scanner) add(kind Kind, at span) *mention {
	s.mentions = append(s.mentions, mention{kind: kind, line: s.lineAt(at.start), span: at})
	m := &s.mentions[len(s.mentions)-1]
	m.name(s.path.Dir(), at.read(s.data[at.start:at.end]))
	return m
}

// name resolves a path or a UID, where a relative path starts from dir.
func (m *mention) name(dir project.Path, written string) {
	m.written, m.named = written, ""
	switch rest, absolute := strings.CutPrefix(written, resScheme); {
	case absolute:
		m.named = project.Path(path.Clean(strings.TrimLeft(rest, "/")))
	case strings.HasPrefix(written, uidScheme):
		m.uid = project.CanonicalUID(written)
	case written != "" && written[0] != '/' && !strings.Contains(written, ":"):
		m.named = dir.Join(written)
	}
	if m.named == ".." || strings.HasPrefix(string(m.named), "../") {
		m.named = ""
	}
}

func (m *mention) isRelative() bool { return m.named != "" && !strings.HasPrefix(m.written, resScheme) }

func hasScheme(text []byte) bool {
	return bytes.HasPrefix(text, []byte(resScheme)) || bytes.HasPrefix(text, []byte(uidScheme))
}

// addString records a string that is a path, or the paths in its BBCode. It returns the former.
func (s *scanner) addString(kind Kind, at span) *mention {
	text := s.data[at.start:at.end]
	if !hasScheme(text) || bytes.IndexByte(text, '\n') >= 0 {
		s.addBBCode(at)
		return nil
	}
	// After a colon come a locale, a node's path or a sub-resource's id.
	if colon := bytes.IndexByte(text[len(resScheme):], ':'); colon >= 0 {
		at.end = at.start + len(resScheme) + colon
	}
	return s.add(kind, at)
}

// addBBCode finds the paths of [img]path[/img] and [font=path].
func (s *scanner) addBBCode(within span) {
	for at := within.start; ; {
		found := bytes.Index(s.data[at:within.end], []byte("://"))
		if found < 0 {
			return
		}
		start := at + found - len("res")
		if at += found + len("://"); start <= within.start || !hasScheme(s.data[start:]) {
			continue
		}
		ends := map[byte]string{']': "[", '=': "] "}[s.data[start-1]]
		length := bytes.IndexAny(s.data[start:min(within.end, start+longestPath)], ends+"\n")
		if ends != "" && length > 0 && s.data[start+length] != '\n' {
			spelt := within.spelling
			spelt.barred += ends
			s.add(Text, span{start, start + length, spelt})
			at = start + length
		}
	}
}

// Nothing longer is looked at as a path.
const longestPath = 4096

// endOfString gives the offset of the closing quote, or the end of the data.
func endOfString(data []byte, start int, quote []byte) int {
	for at := start; ; at++ {
		found := bytes.Index(data[at:], quote)
		if found < 0 {
			return len(data)
		}
		at += found
		if backslashes := at - start - len(bytes.TrimRight(data[start:at], `\`)); backslashes%2 == 0 {
			return at
		}
	}
}

func endOfLine(data []byte, at int) int {
	if found := bytes.IndexByte(data[at:], '\n'); found >= 0 {
		return at + found
	}
	return len(data)
}
