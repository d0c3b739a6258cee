package binaryformat

import (
	"strconv"

	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

// writer adds to the end of a document, within the decoder's allowance of text.
type writer struct {
	*decoder
	doc *textformat.Document
}

func (d *decoder) document() *textformat.Document {
	w := writer{d, textformat.New(textformat.Resource)}
	subResources, main := d.resources[:len(d.resources)-1], d.resources[len(d.resources)-1]
	if main.class == sceneClass {
		w.section("gd_scene")
	} else {
		w.section("gd_resource")
		w.text("type", main.class)
		w.optionalText("script_class", d.header.ScriptClass)
	}
	w.attr("format", d.textFormat())
	w.optionalText("uid", d.header.UID)

	for i, dependency := range d.header.Dependencies {
		w.section("ext_resource")
		w.text("type", dependency.Type)
		w.optionalText("uid", dependency.UID)
		w.text("path", dependency.Path)
		w.text("id", externalID(i))
	}
	for _, res := range subResources {
		w.section("sub_resource")
		w.text("type", res.class)
		w.text("id", res.id)
		w.properties(res.properties)
	}
	if main.class == sceneClass {
		w.scene(main)
	} else {
		w.section("resource")
		w.properties(main.properties)
	}
	return w.doc
}

func externalID(index int) string { return strconv.Itoa(index + 1) }

func (w writer) section(name string) {
	if w.spend(len(name)); w.err == nil {
		w.doc.InsertAfter(w.doc.Last(), w.doc.NewSection(name))
	}
}

func (w writer) attr(name string, value variant.Value) {
	if w.err == nil {
		w.doc.Last().SetAttr(name, value)
		w.spend(len(name) + len(w.doc.Last().Attr(name).Raw()))
	}
}

func (w writer) text(name, text string) { w.attr(name, variant.String(text)) }

func (w writer) optionalText(name, text string) {
	if text != "" {
		w.text(name, text)
	}
}

func (w writer) properties(fields []variant.Field) {
	for _, field := range fields {
		if w.err != nil {
			return
		}
		s := w.doc.Last()
		s.Set(field.Name, field.Value)
		w.spend(len(field.Name) + len(s.Get(field.Name).Raw()))
	}
}
