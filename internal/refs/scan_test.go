package refs

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	parser "godot-mcp/internal/gdscript"
	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
	"godot-mcp/internal/textformat"
)

// parsed gives the paths that the real parsers find, each after its kind.
func parsed(t *testing.T, p project.Path, source string) (found []string) {
	if p.Ext() == ".gd" {
		parser.Walk(parser.Parse(source).Class, func(node parser.Node) bool {
			if extends, ok := node.(*parser.Extends); ok && extends.Path != nil {
				found = append(found, "extends "+extends.Path.Value)
			} else if preload, ok := node.(*parser.Preload); ok {
				if text, ok := preload.Path.(*parser.String); ok {
					found = append(found, "preload "+text.Value)
				}
			}
			return true
		})
		return found
	}
	document, err := textformat.Parse(source, textformat.Resource)
	if err != nil {
		t.Fatal(p, err)
	}
	for section := range document.Sections() {
		if section.Name() == "ext_resource" {
			found = append(found, "resource "+section.AttrString("path")+project.CanonicalUID(section.AttrString("uid")))
		} else if section.Attr("instance_placeholder") != nil {
			found = append(found, "resource "+section.AttrString("instance_placeholder"))
		}
	}
	return found
}

func TestScansAgreeWithTheParsers(t *testing.T) {
	total := 0
	for _, dir := range append(testkit.RealProjects(t), testkit.Corpus(t)) {
		err := filepath.WalkDir(dir, func(name string, _ os.DirEntry, err error) error {
			p := project.Path(filepath.Base(name))
			if err != nil || !slices.Contains([]string{".gd", ".tscn", ".tres"}, p.Ext()) {
				return err
			}
			data, err := os.ReadFile(name)
			var scanned []string
			for _, m := range factsIn(p, data).mentions {
				if m.kind == Resource {
					scanned = append(scanned, "resource "+m.written+m.uid)
				} else if !m.nested && (m.kind == Preload || m.kind == Extends) {
					scanned = append(scanned, string(m.kind)+" "+m.written)
				}
			}
			if want := parsed(t, p, string(data)); !slices.Equal(scanned, want) {
				t.Errorf("%s: got %q, want %q", name, scanned, want)
			}
			total += len(scanned)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if total == 0 {
		t.Error("nothing was compared")
	}
}

func TestLookalikesAreNoReferences(t *testing.T) {
	for name, source := range map[project.Path]string{
		"a.gd":   "var a = icon(\"save\") # load(\"a.gd\")\nvar b = file.load(\"slot.cfg\")\nvar c = \"see res://a.gd\"",
		"a.cs":   "#region Don't\n// \"res://a.gd\" isn't\n",
		"a.tscn": "; path=\"res://a.gd\"\n[node name=\"A\"]\npath = \"a.gd\"\ntext = \"[ext_resource path=\\\"a.gd\\\"]\"",
	} {
		if mentions := factsIn(name, []byte(source)).mentions; len(mentions) > 0 {
			t.Errorf("%s has %+v", name, mentions)
		}
	}
}

// A rewrite splices at the spans, so they must lie in the file and in order, whatever it holds.
func FuzzSpans(f *testing.F) {
	f.Add(`[ext_resource uid="uid://b" path="a" uid="x" path="b"] x = "[img]res://a[/img][font=res://b]" script/source = "load(\"res://\\\"\")" code = "#include \"a\""`)
	f.Add("[autoload]\nA=\"*\"\nB=\"\"\nextends r'a' \"\"\"res://a:b\"\"\" @\"\\\" /* ")
	f.Add("glTF\x02\x00\x00\x00\x00\x00\x00\x00\xff\x00\x00\x00JSON{\"uri\":\"a%\"} mtllib a\nmap_Kd -bm 1 b <init_from>a.b< file=\"a\"")
	f.Fuzz(func(t *testing.T, source string) {
		for _, name := range strings.Fields("a.tscn a.gd a.cs a.gdshader project.godot a.png.import plugin.cfg a.gdextension a.json a.glb a.obj a.mtl a.dae a.fnt a.res") {
			end := 0
			for _, m := range factsIn(project.Path(name), []byte(source)).mentions {
				if m.line > 0 && (m.start < end || m.end < m.start || m.end > len(source)) {
					t.Fatalf("%s: %+v follows offset %d", name, m, end)
				}
				end = max(end, m.end)
			}
		}
	})
}
