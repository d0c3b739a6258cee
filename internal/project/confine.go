package project

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"godot-mcp/internal/fault"
)

const (
	longestName = 255
	longestPath = 1024
	pathAdvice  = "Give a path inside the project, such as res://scenes/main.tscn."
)

// Resolve turns a res://, relative or uid:// path into a confined Path. The file need not exist.
func (r *Root) Resolve(given string) (Path, error) {
	if strings.HasPrefix(given, uidScheme) {
		if p, ok := r.ByUID(given); ok {
			return p, nil
		}
		return "", fault.NotFound("no file in the project has the UID %.80s", given).Next("Give the file's res:// path.")
	}
	if given == "" {
		return "", fault.Invalid("the path is empty").Next(pathAdvice)
	}
	if filepath.IsAbs(given) {
		return "", r.refuseAbsolute(given)
	}
	rel := strings.TrimPrefix(given, resScheme)
	if strings.Contains(rel, "://") {
		return "", fault.Denied("%.200q is outside the project: only res:// and uid:// paths are inside it", given).Next(pathAdvice)
	}
	p := Path(path.Clean(rel))
	if _, err := r.Stat(p); err != nil && !IsMissing(err) {
		return "", err
	}
	return p, nil
}

func (r *Root) refuseAbsolute(given string) error {
	refusal := fault.Denied("%.200q is an absolute path", given)
	if rel, err := filepath.Rel(r.dir, given); err == nil {
		if p := Path(filepath.ToSlash(rel)); p.Check() == nil {
			return refusal.Next("Use %s.", p)
		}
	}
	return refusal.Next(pathAdvice)
}

// Check applies the rules of confinement that need no disk. They are the same on every system,
// because projects travel between systems.
func (p Path) Check() error {
	text := string(p)
	switch {
	case p == Top:
		return nil
	case isPlain(text):
		return nil
	case len(text) > longestPath:
		return fault.Invalid("the path %.80q... is past the limit of %d bytes", text, longestPath).Next("Use a shorter one.")
	case !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl):
		return fault.Invalid("the path %q holds a control character or is not UTF-8", text).Next(pathAdvice)
	case !fs.ValidPath(text):
		return fault.Denied("%q leaves the project", text).Next(pathAdvice)
	case Fold(text) == string(credentials):
		return fault.Denied("%s holds credentials, and is off limits", p).Next("Change them in the editor's Export dialog.")
	}
	for name := range strings.SplitSeq(text, "/") {
		if len(name) > longestName {
			return fault.Invalid("the name %.80q... is past the limit of %d bytes", name, longestName).Next("Use a shorter one.")
		}
		if reason := forbidden(name); reason != "" {
			return fault.Denied("%q %s", text, reason).Next(pathAdvice)
		}
	}
	return nil
}

// isPlain passes most paths in one look: short ones of letters, digits and common marks, with no name
// that is hidden, ends in a dot or is a device's.
func isPlain(text string) bool {
	start, stem := 0, -1
	for i := range len(text) + 1 {
		switch {
		case i == len(text) || text[i] == '/':
			if stem < 0 {
				stem = i
			}
			if length := stem - start; length == 0 || text[i-1] == '.' || length <= len("com1") && isDevice(strings.ToLower(text[start:stem])) {
				return false
			}
			start, stem = i+1, -1
		case text[i] == '.':
			if stem < 0 {
				stem = i
			}
		case text[i] != '-' && (text[i] >= utf8.RuneSelf || !isWordByte(text[i])):
			return false
		}
	}
	return len(text) <= longestName
}

// admits is Check for a name in a folder that has passed it.
func admits(dir Path, name string) bool {
	return len(dir)+len(name) < longestPath && Path(name).Check() == nil
}

// forbidden says why no path may hold the name, or returns "".
func forbidden(name string) string {
	folded := Fold(name)
	stem, _, _ := strings.Cut(folded, ".")
	switch {
	case strings.Contains(name, `\`):
		return "holds a backslash, which separates folders on Windows: use /"
	case strings.Contains(name, ":"):
		return "holds a colon, which names a drive or a stream on Windows"
	case folded == ".git" || folded == StateFolder:
		return "reaches into " + folded + "/, which is off limits"
	case folded == "" || strings.HasSuffix(folded, ".") || strings.HasSuffix(folded, " "):
		return "has a name that ends in a dot or a space, which is another name on Windows"
	case isProtectedShortName(folded):
		return "may be the Windows short name of .git/ or " + StateFolder + "/"
	case isDevice(strings.TrimRight(stem, " ")):
		return "names a device on Windows"
	}
	return ""
}

// Fold gives one spelling to all the names that some file system takes for the same name: it drops
// case, Unicode composition and the characters that HFS+ ignores.
func Fold(name string) string {
	if !strings.ContainsFunc(name, func(c rune) bool { return c >= utf8.RuneSelf }) {
		return strings.ToLower(name)
	}
	return strings.Map(func(c rune) rune {
		if c >= 0x200c && c <= 0x200f || c >= 0x202a && c <= 0x202e || c >= 0x206a && c <= 0x206f || c == 0xfeff {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(c))
	}, norm.NFC.String(name))
}

// isProtectedShortName knows both 8.3 forms: six letters, or two letters and a hash.
func isProtectedShortName(folded string) bool {
	stem, serial, ok := strings.Cut(folded, "~")
	if !ok || serial == "" || len(folded) > 8 || strings.Trim(serial, "0123456789") != "" {
		return false
	}
	hashed := len(stem) == 6 && (stem[:2] == "gi" || stem[:2] == "go") && strings.Trim(stem[2:], "0123456789abcdef") == ""
	return hashed || stem == "git" || stem == "godot-"
}

func isDevice(stem string) bool {
	if strings.HasPrefix(stem, "com") || strings.HasPrefix(stem, "lpt") {
		return utf8.RuneCountInString(stem) == 4 && strings.Contains("123456789¹²³", stem[3:])
	}
	return slices.Contains([]string{"con", "prn", "aux", "nul", "conin$", "conout$"}, stem)
}

// isLink counts Windows junctions, which Go reports as irregular.
func isLink(mode fs.FileMode) bool { return mode&(fs.ModeSymlink|fs.ModeIrregular) != 0 }
