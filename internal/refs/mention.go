// Package refs knows which of a project's files refer to which, and rewrites references after a move.
package refs

import (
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
