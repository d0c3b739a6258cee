package textformat

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"godot-mcp/internal/variant"
)

const scene = `[gd_scene format=3]

[ext_resource type="Script" path="res://a.gd" id="1"]
[ext_resource type="Script" path="res://b.gd" id="2"]

[node name="Root" type="Node"]
; why a
a  =  1 ; one
text = "x
y"
; after the root

; about the child
[node name="Child" parent="."]

[connection signal="s" from="." to="." method="m"]
`

const settings = `; Engine configuration file.

config_version=5

[application]

config/name="Game"

[empty]
`

func mustParse(t testing.TB, src string, syntax Syntax) *Document {
	t.Helper()
	d, err := Parse(src, syntax)
	if err != nil {
		t.Fatalf("%v in\n%.2000s", err, src)
	}
	return d
}

func nth(d *Document, index int) *Section {
	if index < 0 {
		return nil
	}
	return slices.Collect(d.Sections())[index]
}

func TestAnEditChangesOnlyItsOwnLines(t *testing.T) {
	two := variant.Int(2)
	insert := func(after int, name string) func(*Document) {
		return func(d *Document) { d.InsertAfter(nth(d, after), d.NewSection(name)) }
	}
	for _, c := range []struct {
		src      string
		edit     func(*Document)
		old, new string
	}{
		{scene, func(d *Document) { nth(d, 3).Set("a", two) }, "=  1 ;", "=  2 ;"},
		{scene, func(d *Document) { nth(d, 3).Set("é =", two) }, "y\"\n", "y\"\n\"é =\" = 2\n"},
		{scene, func(d *Document) { nth(d, 3).Insert(0, "b/c", two) }, "; why a", "b/c = 2\n; why a"},
		{scene, func(d *Document) { nth(d, 3).Delete("a") }, "a  =  1 ; one\n", ""},
		{scene, func(d *Document) { nth(d, 3).Delete("text"); nth(d, 3).Delete("a") }, "a  =  1 ; one\ntext = \"x\ny\"\n", ""},
		{scene, func(d *Document) { nth(d, 4).SetAttr("type", variant.String("Node")) }, `"Child" `, `"Child" type="Node" `},
		{scene, func(d *Document) { nth(d, 4).SetAttr("name", variant.String("it's\n\"")) }, `"Child"`, `"it\'s\n\""`},
		{scene, func(d *Document) { nth(d, 4).SetAttr("index", two) }, `parent="."`, `parent="." index="2"`},
		{scene, func(d *Document) { nth(d, 4).SetAttr("groups", variant.Strings{"b", "a'"}) }, `parent="."`, `parent="." groups=["a\'", "b"]`},
		{scene, func(d *Document) { nth(d, 1).SetAttr("path", variant.String("res://it's.gd")) }, `a.gd`, `it's.gd`},
		{scene, func(d *Document) { nth(d, 3).DeleteAttr("type") }, ` type="Node"`, ``},
		{scene, func(d *Document) { d.Last().SetAttr("binds", variant.Array{Items: []variant.Value{two}}) }, `"m"]`, `"m" binds= [2]]`},
		{scene, func(d *Document) { d.Last().Set("a", two) }, "\"m\"]\n", "\"m\"]\na = 2\n"},
		{scene, insert(0, "ext_resource"), "3]\n\n", "3]\n\n[ext_resource]\n"},
		{scene, insert(2, "ext_resource"), "\"2\"]\n", "\"2\"]\n[ext_resource]\n"},
		{scene, insert(2, "sub_resource"), "\"2\"]\n", "\"2\"]\n\n[sub_resource]\n"},
		{scene, insert(3, "node"), "root\n", "root\n\n[node]\n"},
		{scene, insert(5, "connection"), "\"m\"]\n", "\"m\"]\n[connection]\n"},
		{scene, insert(5, "editable"), "\"m\"]\n", "\"m\"]\n\n[editable]\n"},
		{scene, func(d *Document) { d.Remove(nth(d, 1)) }, "[ext_resource type=\"Script\" path=\"res://a.gd\" id=\"1\"]\n", ""},
		{scene, func(d *Document) { d.Remove(nth(d, 4)) }, "[node name=\"Child\" parent=\".\"]\n", ""},
		{scene, func(d *Document) { d.Remove(d.Last()) }, "\n[connection signal=\"s\" from=\".\" to=\".\" method=\"m\"]\n", ""},
		{scene, func(d *Document) {
			clone := nth(d, 4).Clone()
			clone.SetAttr("name", variant.String("B"))
			d.InsertAfter(nth(d, 4), clone)
		}, "\n[conn", "\n[node name=\"B\" parent=\".\"]\n\n[conn"},
		{settings, func(d *Document) { d.Last().Set("a", two) }, "[empty]\n", "[empty]\n\na=2\n"},
		{settings, func(d *Document) { d.First().Insert(0, "a", two) }, "config_v", "a=2\nconfig_v"},
		{settings, func(d *Document) { nth(d, 1).Insert(0, "a", two) }, "config/", "a=2\nconfig/"},
		{settings, func(d *Document) { nth(d, 1).Delete("config/name") }, "config/name=\"Game\"\n\n", ""},
		{settings, insert(-1, "a]"), "[application]", "[a\\]]\n\n[application]"},
	} {
		for _, form := range []int{0, 1, 3, 4} {
			d := mustParse(t, savedForms(c.src)[form], map[string]Syntax{scene: Resource, settings: Config}[c.src])
			c.edit(d)
			if got, want := string(d.Bytes()), savedForms(strings.Replace(c.src, c.old, c.new, 1))[form]; got != want {
				t.Errorf("got\n%q\nwant\n%q", got, want)
			}
		}
	}
}

func checkInsertThenRemove(t *testing.T, src string, syntax Syntax) {
	t.Helper()
	sections := slices.Collect(mustParse(t, src, syntax).Sections())
	for anchor := -1; anchor < len(sections); anchor++ {
		for _, name := range []string{"node", "ext_resource", "connection"} {
			d := mustParse(t, src, syntax)
			added := d.NewSection(name)
			d.InsertAfter(nth(d, anchor), added)
			index := slices.Index(slices.Collect(d.Sections()), added)
			saved := mustParse(t, string(d.Bytes()), syntax)
			d.Remove(added)
			saved.Remove(nth(saved, index))
			if string(d.Bytes()) != src || string(saved.Bytes()) != src {
				t.Fatalf("[%s] after section %d of\n%q left\n%q, and after a save\n%q", name, anchor, src, d.Bytes(), saved.Bytes())
			}
		}
	}
}

func TestRemoveUndoesInsertInAnyLayout(t *testing.T) {
	for syntax, src := range []string{Resource: scene, Config: settings} {
		for _, gap := range []string{"\n\n", "\n", "\n\n\n", "\n \t\n", "\n; c\n", "\n\n; c\n\n"} {
			for _, form := range savedForms(strings.ReplaceAll(src+"\n", "\n\n", gap)) {
				checkInsertThenRemove(t, form, Syntax(syntax))
			}
		}
	}
}

func TestCRLFInsideAStringReadsAsTheCleanFile(t *testing.T) {
	for _, form := range savedForms(scene) {
		root := nth(mustParse(t, form, Resource), 3)
		if got := root.Get("text").Value(); got != variant.String("x\ny") {
			t.Errorf("got %q", got)
		}
		for _, key := range []string{"text", "new\nkey"} {
			if root.Set(key, variant.String("a\r\nb\n")); root.Get(key).Value() != variant.String("a\r\nb\n") {
				t.Errorf("got %q", root.Get(key).Value())
			}
		}
	}
}

func TestTheLastOfARepeatedKeyCounts(t *testing.T) {
	for _, others := range []int{0, 2 * longestSearchedSection} {
		var rest strings.Builder
		for i := range others {
			fmt.Fprintf(&rest, "k%d = 0\n", i)
		}
		d := mustParse(t, "[resource]\na = 1\n\"a\" = 2\n"+rest.String(), Resource)
		s := d.First()
		if s.Get("a").Raw() != "2" || !s.Delete("a") || s.Delete("a") || string(d.Bytes()) != "[resource]\n"+rest.String() {
			t.Errorf("got %s", d.Bytes())
		}
		if s.Set("a", variant.Int(3)); s.Get("a").Raw() != "3" {
			t.Errorf("got %s", d.Bytes())
		}
	}
}
