package textformat

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"godot-mcp/internal/testkit"
	"godot-mcp/internal/variant"
)

func eachCorpusFile(t *testing.T, visit func(name, src string, syntax Syntax)) {
	t.Helper()
	corpus, count := os.DirFS(testkit.Corpus(t)), 0
	err := fs.WalkDir(corpus, ".", func(name string, entry fs.DirEntry, err error) error {
		syntax, known := SyntaxOf(name)
		if err != nil || !known || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(corpus, name)
		visit(name, string(data), syntax)
		count++
		return err
	})
	if err != nil || count == 0 {
		t.Fatalf("read %d files: %v", count, err)
	}
}

// savedForms gives a clean file as people and their tools save it.
func savedForms(src string) []string {
	crlf := strings.ReplaceAll(src, "\n", "\r\n")
	mixed := strings.ReplaceAll(src, "]\n", "]\r\n")
	return []string{src, crlf, mixed, byteOrderMark + strings.TrimSuffix(crlf, "\r\n"), strings.TrimSuffix(src, "\n")}
}

func TestCorpusPrintsBackInEveryForm(t *testing.T) {
	eachCorpusFile(t, func(name, src string, syntax Syntax) {
		for i, form := range savedForms(src) {
			d, err := Parse(form, syntax)
			if err != nil {
				t.Fatalf("%s, form %d: %v", name, i, err)
			}
			if string(d.Bytes()) != form {
				t.Fatalf("%s, form %d, changed", name, i)
			}
			for s := range d.Sections() {
				s.DeleteAttr("absent") // Makes the section print from its parts.
			}
			if string(d.Bytes()) != form {
				t.Fatalf("%s, form %d, changed when printed from its parts", name, i)
			}
		}
	})
}

func TestCorpusSectionsGoBackWhereGodotHadThem(t *testing.T) {
	eachCorpusFile(t, func(name, src string, syntax Syntax) {
		if !isCurrentDialect(src) {
			return
		}
		d := mustParse(t, src, syntax)
		for s := range d.Sections() {
			if anchor := s.Prev(); anchor != nil {
				d.Remove(s)
				d.InsertAfter(anchor, s)
			}
		}
		if string(d.Bytes()) != src {
			t.Errorf("%s changed", name)
		}
	})
}

// isCurrentDialect tells the files that Godot 4.6 or later saved.
func isCurrentDialect(src string) bool { return currentDialect.MatchString(src) }

var currentDialect = regexp.MustCompile(` unique_id=|features=PackedStringArray\("4\.[6-9]"|^\[gd_resource type="\w+"( script_class="\w+")? format=[34] uid=`)

func TestCorpusValuesAreRewrittenAsTheyStand(t *testing.T) {
	total := 0
	eachCorpusFile(t, func(name, src string, syntax Syntax) {
		if !isCurrentDialect(src) {
			return
		}
		d := mustParse(t, src, syntax)
		for s := range d.Sections() {
			rebuilt := d.NewSection(s.Name())
			for _, attr := range slices.Backward(s.Attrs()) {
				rebuilt.SetAttr(attr.Key(), attr.Value())
			}
			for _, e := range s.Entries() {
				total++
				rebuilt.Set(e.Key(), e.Value())
				if got := rebuilt.Get(e.Key()).Raw(); got != e.Raw() {
					t.Errorf("%s: %s is %.200s, but was %.200s", name, e.Key(), got, e.Raw())
				}
				if tagged := variant.JSON(e.Value()); !strings.Contains(e.Raw(), "ExtResource(") {
					if back, err := variant.FromJSON(tagged); err != nil || !variant.Equal(back, e.Value()) {
						t.Errorf("%s: %s does not survive JSON: %v", name, e.Key(), err)
					}
				}
			}
			var text strings.Builder
			if rebuilt.print(func(part string) { text.WriteString(part) }); text.String() != s.source {
				t.Errorf("%s:%d is rebuilt as\n%.300s", name, s.Line(), text.String())
			}
		}
	})
	if total == 0 {
		t.Error("no file is in the current dialect")
	}
}
