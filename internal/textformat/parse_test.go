package textformat

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"godot-mcp/internal/variant"
)

var damaged = []struct {
	src  string
	line int
	says string
}{
	{"<<<<<<< HEAD\n[a]\n", 1, "merge conflict"},
	{"[a]\nx = 1\n=======\n", 3, "merge conflict"},
	{"[a]\n>>>>>>> x=1\n", 2, "merge conflict"},
	{"[a]\nx = {\n1: 2,\n<<<<<<< HEAD\n}\n", 4, "merge conflict"},
	{"[a]\nx = [1\n||||||| base\n]\n", 3, "merge conflict"},
	{"[a]\nx = Vector2(1,", 2, "cut off"},
	{"[a]\nx = \"one\ntwo\n", 2, "cut off"},
	{"[a]\nx =", 2, "cut off"},
	{"[a]\n\n[node name=\"a\"", 3, "']'"},
	{"[a]\nposi", 2, `found "posi"`},
	{"[a]\nstray words\nx = 1\n", 2, "expected key = value"},
	{"[a]\n# note\nx = 1\n", 2, "starts with ';'"},
	{"[a]\nx = 1 2\n", 2, "end of the line"},
	{"[a]\nx = Vector2(1)\n", 2, "takes 2 numbers"},
	{"[a]\nx = [1,\ny = 2\n", 3, "starts on line 2"},
	{"[a]\n\nx = \"caf\xe9\"\n", 3, "UTF-8"},
	{"[a]\n\x00\x00", 2, "NUL"},
	{"[a]\nx = " + strings.Repeat("[", 1000), 2, "limit"},
}

func TestDamageIsReportedWithItsLine(t *testing.T) {
	for _, c := range damaged {
		for _, syntax := range []Syntax{Resource, Config} {
			for _, form := range savedForms(c.src) {
				_, err := Parse(form, syntax)
				if bad, ok := errors.AsType[*SyntaxError](err); !ok || bad.Line != c.line || !strings.Contains(bad.Message, c.says) {
					t.Errorf("%.60q: got %v, want line %d and %q", form, err, c.line, c.says)
				}
			}
		}
	}
}

func TestAStringMayHoldWhatLooksLikeSyntax(t *testing.T) {
	const text = "\n<<<<<<< HEAD\n[node]\n; no comment\n"
	d := mustParse(t, "[a]\nx = \""+text+"\"\n\n[b id=1]\n", Resource)
	if d.First().Get("x").Value() != variant.String(text) || d.First().Next() != d.Last() || d.Last().Line() != 8 || d.Last().AttrString("id") != "1" {
		t.Errorf("misread %s", d.Bytes())
	}
}

func FuzzParse(f *testing.F) {
	f.Add(scene, false)
	f.Add(settings, true)
	for _, c := range damaged {
		f.Add(c.src, false)
	}
	f.Fuzz(func(t *testing.T, src string, config bool) {
		syntax := map[bool]Syntax{true: Config}[config]
		d, err := Parse(src, syntax)
		if err != nil {
			if bad, ok := errors.AsType[*SyntaxError](err); !ok || bad.Line < 1 || bad.Line > lineAt(src, len(src)) {
				t.Fatal(err)
			}
			return
		}
		if string(d.Bytes()) != src {
			t.Fatalf("printed %q", d.Bytes())
		}
		if d.First() != nil && len(src) < 500 {
			checkInsertThenRemove(t, src, syntax)
		}
		for s := range d.Sections() {
			for _, attr := range s.Attrs() {
				s.SetAttr(attr.Key(), attr.Value())
			}
			for _, e := range slices.Clone(s.Entries()) {
				key, v := e.Key(), e.Value()
				s.Delete(key)
				s.Insert(0, key, v)
			}
		}
		mustParse(t, string(d.Bytes()), syntax)
	})
}

func repeated(count int, format string) string {
	var src strings.Builder
	src.WriteString("[gd_scene format=4]\n")
	for i := range count {
		fmt.Fprintf(&src, format, i)
	}
	return src.String()
}

func BenchmarkParse(b *testing.B) {
	const node = "\n[node name=\"N%d\" type=\"Sprite2D\" parent=\".\" unique_id=123456789]\nposition = Vector2(12.5, -300)\ntexture = ExtResource(\"1_abcde\")\n"
	for name, src := range map[string]string{
		"nodes":   repeated(50_000, node),
		"entries": repeated(100_000, "tiles/%d/source = 0\n"),
		"numbers": repeated(50_000, node+"polygon = PackedVector2Array("+strings.Repeat("123.456, -78.9, ", 54)+"0, 0)\n"),
		"base64":  repeated(50, "data%d = PackedByteArray(\""+strings.Repeat("AQID", 250_000)+"\")\n"),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(src)))
			b.ReportAllocs()
			for b.Loop() {
				mustParse(b, src, Resource)
			}
		})
	}
}

func BenchmarkEditALongSection(b *testing.B) {
	src := repeated(100_000, "k%d = 0\n")
	for b.Loop() {
		d := mustParse(b, src, Resource)
		for i := range 5_000 {
			d.First().Delete(fmt.Sprint("k", i*20))
			d.First().Set(fmt.Sprint("new", i), variant.Int(i))
		}
		d.Bytes()
	}
}
