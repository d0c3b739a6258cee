package classdb

import (
	"bytes"
	"encoding/gob"
)

// DocsFormat changes with what Docs holds.
const DocsFormat = 3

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

// Encode gives what DecodeDocs reads.
func (d *Docs) Encode() ([]byte, error) {
	var out bytes.Buffer
	err := gob.NewEncoder(&out).Encode(d)
	return out.Bytes(), err
}

// DecodeDocs reads what Encode made.
func DecodeDocs(data []byte) (*Docs, error) {
	docs := new(Docs)
	return docs, gob.NewDecoder(bytes.NewReader(data)).Decode(docs)
}
