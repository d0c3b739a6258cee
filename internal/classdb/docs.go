package classdb

import (
	"slices"
	"strings"
	"unsafe"
)

// DocsFormat changes with what Docs holds.
const DocsFormat = 4

// Language is the name of the page that holds GDScript's own functions, constants and annotations.
const Language = "@GDScript"

// Docs is the class reference of one build of Godot. It must not be changed.
type Docs struct {
	Version string
	Pages   map[string]*Page
}

// Page is the reference of one class. Its prose is Markdown.
type Page struct {
	Name, Inherits, Description string
	Members                     []Member
}

// Member is one entry of a page. Its signature is GDScript.
type Member struct{ Kind, Name, Signature, Description string }

// The kinds of member.
const (
	KindProperty    = "property"
	KindMethod      = "method"
	KindAccessor    = "accessor"
	KindSignal      = "signal"
	KindEnum        = "enum"
	KindConstant    = "constant"
	KindConstructor = "constructor"
	KindOperator    = "operator"
	KindClass       = "class"
	KindAnnotation  = "annotation"
	KindThemeItem   = "theme item"
)

// Godot's reference holds neither of these, so a text of 6 MB can be split without decoding or copying it.
const (
	pageEnd  = "\x00"
	fieldEnd = "\x01"
)

// Encode gives what DecodeDocs reads.
func (d *Docs) Encode() []byte {
	var body []byte
	for _, page := range d.Pages {
		fields := []string{page.Name, page.Inherits, page.Description}
		for _, m := range page.Members {
			fields = append(fields, m.Kind, m.Name, m.Signature, m.Description)
		}
		body = append(body, strings.Join(fields, fieldEnd)+pageEnd...)
	}
	return append([]byte(header(d.Version, body)+"\n"), body...)
}

// DecodeDocs reads what Encode made, and refuses it if it is damaged. It keeps data.
func DecodeDocs(data []byte) (*Docs, error) {
	version, err := versionOf(data)
	if err != nil {
		return nil, err
	}
	docs := &Docs{Version: version, Pages: map[string]*Page{}}
	_, body, _ := strings.Cut(unsafe.String(&data[0], len(data)), "\n")
	var fields []string
	for text := range strings.SplitSeq(strings.TrimSuffix(body, pageEnd), pageEnd) {
		fields = slices.AppendSeq(fields[:0], strings.SplitSeq(text, fieldEnd))
		page := &Page{Name: fields[0], Inherits: fields[1], Description: fields[2], Members: make([]Member, 0, len(fields)/4)}
		for m := fields[3:]; len(m) >= 4; m = m[4:] {
			page.Members = append(page.Members, Member{m[0], m[1], m[2], m[3]})
		}
		docs.Pages[page.Name] = page
	}
	return docs, nil
}
