package project

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"godot-mcp/internal/binaryformat"
	"godot-mcp/internal/testkit"
)

func sceneWith(uid string) string {
	return "[gd_scene format=3 uid=\"" + uid + "\"]\n\n[node name=\"A\" type=\"Node\"]\n"
}

func TestUIDsFromEachSource(t *testing.T) {
	root := newRoot(t, tree{
		"a.tscn": "\ufeff; note\r\n\r\n" + sceneWith("uid://b1"),
		"b.TRES": "[gd_resource type=\"Curve\"\n uid=\"uid://b2\"]",
		"c.gd":   "", "c.gd.uid": "uid://b3\r\n",
		"d.png": "", "d.png.import": "[remap]\n\ntype=\"CompressedTexture2D\"\nuid=\"uid://b4\"\n\n[params]\nuid=\"uid://b9\"",
		"a.gd.uid":  "uid://b3\n", // left behind by a move
		"none.tscn": "[gd_scene format=3]\n[ext_resource uid=\"uid://b5\"]", "none.res": "RSRC\x00",
	})
	for p, uid := range map[Path]string{"a.tscn": "uid://b1", "b.TRES": "uid://b2", "c.gd": "uid://b3", "d.png": "uid://b4"} {
		if back, _ := root.ByUID(uid); root.UIDOf(p) != uid || back != p {
			t.Errorf("%s has %q, and %s is %q", p, root.UIDOf(p), uid, back)
		}
	}
	if root.UIDOf("none.tscn")+root.UIDOf("none.res") != "" || root.ImportedType("d.png") != "CompressedTexture2D" {
		t.Error("a header was misread")
	}
	if uid := root.NewUID(); CanonicalUID(uid) != uid || uid == root.NewUID() {
		t.Errorf("new UID %s", uid)
	}
}

func TestIndexIsNeverStale(t *testing.T) {
	root := newRoot(t, tree{"a/x.gd": "class_name One", "a/x.tscn": sceneWith("uid://b1")})
	in := func(name string) string { return filepath.Join(root.Dir(), name) }
	want := func(when, class, uid string, dir Path) {
		t.Helper()
		script, _ := root.ByClassName(class)
		scene, _ := root.ByUID(uid)
		if dir == "" && script+scene != "" || dir != "" && (script != dir.Join("x.gd") || scene != dir.Join("x.tscn")) {
			t.Errorf("%s: %q and %q", when, script, scene)
		}
	}
	want("at first", "One", "uid://b1", "a")

	before, _ := os.Stat(in("a/x.gd"))
	testkit.Plant(t, root.Dir(), tree{"a/x.gd": "class_name Two", "a/x.tscn": sceneWith("uid://b2")})
	testkit.Must(t, os.Chtimes(in("a/x.gd"), before.ModTime(), before.ModTime()))
	want("after an edit of the same size and time", "Two", "uid://b2", "a")
	want("the old names", "One", "uid://b1", "")

	testkit.Must(t, os.Rename(in("a"), in("b")))
	want("after a move", "Two", "uid://b2", "b")
	testkit.Plant(t, root.Dir(), tree{"b/.gdignore": ""})
	want("once ignored", "Two", "uid://b2", "")
}

func TestOneCallScansOnce(t *testing.T) {
	root := newRoot(t, tree{"a.gd": "class_name A"})
	view := root.ForCall()
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() {
			if _, ok := view.ByClassName("A"); !ok {
				t.Error("a concurrent lookup missed")
			}
		})
	}
	readers.Wait()
	testkit.Plant(t, root.Dir(), tree{"b.gd": "class_name B"})
	_, sameCall := view.ByClassName("B")
	if _, nextCall := root.ForCall().ByClassName("B"); sameCall || !nextCall {
		t.Errorf("found in the same call: %v, in the next: %v", sameCall, nextCall)
	}
}

func TestCSharpGlobalClasses(t *testing.T) {
	for source, global := range map[string]bool{
		"[GlobalClass]\npublic partial class Foe : Node {}":                           true,
		"[Tool, Godot.GlobalClass, Icon(\"res://a;{.svg\")] partial class Foe {}":     true,
		"[GlobalClass] partial class Other {}\npartial class Foe {}":                  false,
		"// [GlobalClass]\n/* [GlobalClass]\n */ partial class Foe {}":                false,
		"class A { string s = @\"\n[GlobalClass] class Foe\"; } partial class Foe {}": false,
	} {
		if got := csharpClass([]byte(source), "Foe"); (got == "Foe") != global {
			t.Errorf("%q gives %q", source, got)
		}
	}
}

const oracle = `extends SceneTree
func _init() -> void:
	for entry: Dictionary in ProjectSettings.get_global_class_list():
		print("class ", entry["class"], " ", entry["path"])
	for flags: int in [0, ResourceSaver.FLAG_COMPRESS, ResourceSaver.FLAG_SAVE_BIG_ENDIAN]:
		var path := "res://saved%d.res" % flags
		var resource := Resource.new()
		resource.resource_name = "long".repeat(5000)
		ResourceSaver.save(resource, path, flags)
		var id := ResourceUID.create_id()
		ResourceSaver.set_uid(path, id)
		print("uid ", ResourceUID.id_to_text(id), " ", path)
	for path: String in ["res://plain.gd", "res://icon.svg", "res://odd.tscn"]:
		print("uid ", ResourceUID.path_to_uid(path), " ", path)
	quit()
`

func TestIndexAgreesWithGodot(t *testing.T) {
	root := newRoot(t, tree{
		"project.godot": "config_version=5\n", "oracle.gd": oracle,
		"icon.svg":             `<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>`,
		"odd.tscn":             sceneWith("uid://az9z9z9z9z9z9z9"),
		"plain.gd":             "class_name Plain\nextends Node\n",
		"saved_on_windows.gd":  "\ufeffextends Node\r\nclass_name Windows",
		"annotated.gd":         "@tool @icon(\"res://class_name No#.svg\") class_name Annotated extends Node\n",
		"comments.gd":          "# class_name No\n## it's\n\"\"\"\nclass_name No \\\"\"\"\n\"\"\"\n'func'\nclass_name\tAfterProse\n",
		"continued.gd":         "class_name \\\n\tContinué\n",
		"inner.gd":             "extends Node\nvar text := \"class_name No\"\nclass Inner:\n\tpass\n",
		".hidden/a.gd":         "class_name InHidden",
		"ignored/.gdignore":    "",
		"ignored/deep/a.gd":    "class_name InIgnored",
		"nested/project.godot": "",
		"nested/a.gd":          "class_name InNested",
	})
	testkit.RunGodot(t, root.Dir(), "--import")
	var classes []string
	uids := 0
	for line := range strings.Lines(testkit.RunGodot(t, root.Dir(), "--script", "res://oracle.gd")) {
		var got Path
		switch fields := strings.Fields(line); {
		case strings.HasPrefix(line, "class "):
			classes = append(classes, fields[1])
			got, _ = root.ByClassName(fields[1])
		case strings.HasPrefix(line, "uid "):
			uids++
			got, _ = root.ByUID(fields[1])
		default:
			continue
		}
		if got == "" || !strings.HasSuffix(strings.TrimSpace(line), " "+got.String()) {
			t.Errorf("Godot says %q, and the index %q", line, got)
		}
	}
	if slices.Sort(classes); !slices.Equal(root.ClassNames(), classes) || len(classes) != 5 || uids != 6 {
		t.Errorf("Godot has %q and %d UIDs, and the index %q", classes, uids, root.ClassNames())
	}
}

func BenchmarkLargeProject(b *testing.B) {
	files := tree{}
	for i := range 20_000 {
		files[fmt.Sprintf("a/%d/%d.tscn", i%400, i)] = sceneWith(binaryformat.FormatUID(int64(i)))
	}
	root := newRoot(b, files)
	root.catalog.tick = 0
	for _, c := range []struct {
		name string
		run  func()
	}{
		{"first lookup", func() { root.derived.Clear(); root.ByUID("uid://b1") }},
		{"walk", func() { _ = root.Walk(Top, func(Path, fs.DirEntry) error { return nil }) }},
		{"hit", func() { root.ByUID("uid://b1") }},
		{"miss", func() { root.ByUID("uid://missing") }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.run()
			}
		})
	}
}
