package refs

import (
	"bytes"

	"godot-mcp/internal/project"
)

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

// eachString visits the strings of Godot's text format or of JSON, each with the text since the last
// string or comment. passed sees all that lies outside both.
func (s *scanner) eachString(passed func(gap []byte), visit func(gap []byte, at span)) {
	quote := -1
	for at := 0; at < len(s.data); {
		if quote < at {
			if quote = bytes.IndexByte(s.data[at:], '"') + at; quote < at {
				return
			}
		}
		gap, _, commented := bytes.Cut(s.data[at:quote], []byte{';'})
		if passed != nil {
			passed(gap)
		}
		if commented {
			at = endOfLine(s.data, at+len(gap))
			continue
		}
		end := endOfString(s.data, quote+1, []byte{'"'})
		if end < len(s.data) {
			visit(gap, span{quote + 1, end, spelling{quote: '"'}})
		}
		at = end + 1
	}
}

// keyBefore gives the key that a gap ends with, as in `key = `, or nothing.
func keyBefore(gap []byte) []byte {
	gap, assigns := bytes.CutSuffix(bytes.TrimRight(gap, " \t"), []byte{'='})
	if !assigns {
		return nil
	}
	gap = bytes.TrimRight(gap, " \t")
	return gap[bytes.LastIndexAny(gap, " \t\n")+1:]
}
