package gdscript_test

import (
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"godot-mcp/internal/gdscript"
)

func parse(t *testing.T, source string) *gdscript.File {
	t.Helper()
	file := gdscript.Parse(source)
	if file.Diagnostics != nil {
		t.Fatalf("%q: %v", source, file.Diagnostics)
	}
	return file
}

func nodesOf[T gdscript.Node](root gdscript.Node) (found []T) {
	gdscript.Walk(root, func(node gdscript.Node) bool {
		if match, ok := node.(T); ok {
			found = append(found, match)
		}
		return true
	})
	return found
}

func children(parent gdscript.Node) (found []gdscript.Node) {
	gdscript.Walk(parent, func(node gdscript.Node) bool {
		if node != parent {
			found = append(found, node)
		}
		return node == parent
	})
	return found
}

// checkTree holds for any input: spans lie in the source, and in a valid script they nest in order.
func checkTree(t *testing.T, file *gdscript.File) {
	t.Helper()
	for _, diagnostic := range file.Diagnostics {
		file.LineText(diagnostic.Line)
	}
	for _, parent := range nodesOf[gdscript.Node](file.Class) {
		text := file.Text(parent)
		if file.Diagnostics != nil {
			continue
		}
		at := parent.Bounds().Start
		for _, child := range children(parent) {
			if _, isAnnotation := child.(*gdscript.Annotation); isAnnotation {
				continue
			}
			if child.Bounds().Start < at || child.Bounds().End > parent.Bounds().End {
				t.Fatalf("%T %q is out of place in %T %q", child, file.Text(child), parent, text)
			}
			at = child.Bounds().End
		}
	}
}

func TestWalkReachesEveryNode(t *testing.T) {
	for _, source := range scriptsUnder(t, "testdata/valid") {
		for _, form := range []string{source, asOnWindows(source)} {
			file := parse(t, form)
			checkTree(t, file)
			walked := len(nodesOf[gdscript.Node](file.Class))
			if held := countPointers(reflect.ValueOf(file.Class)); walked != held {
				t.Errorf("walked %d of %d nodes", walked, held)
			}
		}
	}
}

func countPointers(value reflect.Value) (count int) {
	switch value.Kind() {
	case reflect.Interface:
		return countPointers(value.Elem())
	case reflect.Pointer:
		if !value.IsNil() {
			return 1 + countPointers(value.Elem())
		}
	case reflect.Slice:
		for i := range value.Len() {
			count += countPointers(value.Index(i))
		}
	case reflect.Struct:
		for i := range value.NumField() {
			count += countPointers(value.Field(i))
		}
	default:
	}
	return count
}

func valueOf(file *gdscript.File) gdscript.Expr {
	return file.Class.Members[0].(*gdscript.Variable).Value
}

// grouped shows an expression with each operation in angle quotes.
func grouped(file *gdscript.File, node gdscript.Node) string {
	parts := children(node)
	if _, isType := node.(*gdscript.Type); isType || parts == nil {
		return file.Text(node)
	}
	text, at := "‹", node.Bounds().Start
	for _, part := range parts {
		text += file.Source[at:part.Bounds().Start] + grouped(file, part)
		at = part.Bounds().End
	}
	return text + file.Source[at:node.Bounds().End] + "›"
}

func TestPrecedence(t *testing.T) {
	for _, want := range []string{
		"‹‹a - b› - ‹c * d››", "‹-‹a ** b››", "‹-2 ** b›", "‹a -2›", "‹‹a ** b› ** c›",
		"‹a | ‹b ^ ‹c & ‹d << ‹e + f›››››", "‹‹not ‹a in b›› or ‹c && ‹d == e›››", "‹‹a < b› not in c›",
		"‹a if b else ‹c if d else e››", "‹‹a if b else c› as T›", "‹a + ‹b is not T››",
		"‹‹await ‹‹‹a.b›(c)›[d]›› + e›", "‹‹~a› % %B›",
	} {
		file := parse(t, "var v = "+strings.NewReplacer("‹", "", "›", "").Replace(want))
		if got := grouped(file, valueOf(file)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestLiteralValues(t *testing.T) {
	for source, want := range map[string]any{
		"1_000": int64(1000), "-0x1F": int64(-31), "0b101": int64(5), "010": int64(10), "1.5e2": 150.0, ".5": 0.5,
		`"a\tb\\"`: "a\tb\\", `'\u00e9\U01F600\ud83d\ude00'`: "é😀😀", `r"\d\""`: `\d\"`, `""`: "",
		"\"\"\"a\"b\\\nc\"\"\"": `a"bc`, `$A/"B c"/%D`: "A/B c/%D", "$/root": "/root", "%A": "%A",
	} {
		literal := reflect.ValueOf(valueOf(parse(t, "var v = "+source))).Elem()
		got := literal.FieldByNameFunc(func(name string) bool { return name == "Value" || name == "Path" })
		if got.Interface() != want {
			t.Errorf("%s: got %v, want %v", source, got, want)
		}
	}
}

func TestStringsKnowTheirPlace(t *testing.T) {
	file := parse(t, asOnWindows("extends 'é.gd'\nconst A = preload(\"\"\"a\\u0062\"\"\")\nvar é = [&\"n\", ^'p']"))
	var got []string
	for _, literal := range nodesOf[*gdscript.String](file.Class) {
		at := file.Position(literal.Start)
		got = append(got, fmt.Sprintln(at.Line, at.Column, file.Text(literal), file.Text(literal.Content), literal.Value, literal.Kind))
	}
	want := "1 9 'é.gd' é.gd é.gd 0\n" + `2 19 """a\u0062""" a\u0062 ab 0` + "\n3 10 &\"n\" n n 1\n3 16 ^'p' p p 2\n"
	if strings.Join(got, "") != want {
		t.Errorf("got\n%s", strings.Join(got, ""))
	}
}

func TestDocComments(t *testing.T) {
	source, err := os.ReadFile("testdata/valid/members.gd")
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]string{
		"Lantern": "A light that can be carried.\n\nIt burns oil.", "Fuel": "What it burns.", "OIL": "The usual.",
		"WAX": "The dear one.", "light_colour": "The colour of the flame.",
	}
	for _, form := range []string{string(source), asOnWindows(string(source))} {
		got := map[string]string{}
		for _, node := range nodesOf[gdscript.Declared](parse(t, form).Class) {
			if declaration := node.Declares(); declaration.Doc != "" {
				got[declaration.Name.Name] = declaration.Doc
			}
		}
		if !maps.Equal(got, want) {
			t.Errorf("got %q", got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, source := range slices.Concat(scriptsUnder(f, "testdata/valid"), oddities) {
		f.Add(source)
	}
	for _, mistake := range mistakes {
		f.Add(mistake.source)
	}
	f.Fuzz(func(t *testing.T, source string) { checkTree(t, gdscript.Parse(source)) })
}

func BenchmarkParse(b *testing.B) {
	dir := "testdata/valid"
	if demos := os.Getenv("GODOT_MCP_DEMOS"); demos != "" {
		dir = demos
	}
	sources := scriptsUnder(b, dir)
	b.SetBytes(int64(len(strings.Join(sources, ""))))
	b.ReportAllocs()
	for b.Loop() {
		for _, source := range sources {
			gdscript.Parse(source)
		}
	}
}
