package script

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
	"godot-mcp/internal/variant"
)

func fixture(t testing.TB) map[string]string {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/exports.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	return files
}

func readerOf(t testing.TB, files map[string]string) *Reader {
	t.Helper()
	dir := t.TempDir()
	testkit.Plant(t, dir, map[string]string{string(project.Settings): "config_version=5\n"})
	testkit.Plant(t, dir, files)
	root, err := project.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = root.Close() })
	return NewReader(root, classdb.Embedded())
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
}

func TestInterfaceIncludesBases(t *testing.T) {
	const actor = "lib/base actor é.gd"
	reader := readerOf(t, fixture(t))
	hero := *reader.Interface("hero.gd")
	equal(t, hero.Variables[len(hero.Variables)-3:], []string{"health", "secret", "first"})
	hero.Exports, hero.Variables = nil, nil
	line := hero.NodePaths[0].Line
	equal(t, strings.Contains(strings.Split(fixture(t)["hero.gd"], "\n")[line-1], "%Sprite"), true)
	equal(t, hero, Interface{
		Path: "hero.gd", Native: "Node2D", Tool: true, Complete: true,
		Signals: []string{"levelled", "died"}, Methods: []string{"roll", "hit", "find"},
		Chain: []project.Path{"hero.gd", actor, "lib/root.gd"},
		NodePaths: []NodeUse{
			{"hero.gd", line, "%Sprite", false}, {"hero.gd", line, "A/B", false}, {"hero.gd", line, "C", true},
			{actor, 12, "Body/Shape", false},
		},
	})
	equal(t, reader.Interface(actor).ClassName, "Actor")
	equal(t, reader.InterfaceOfSource("@abstract\nextends Node").Abstract, true)
}

func TestExportDetails(t *testing.T) {
	reader := readerOf(t, fixture(t))
	hero := reader.Interface("hero.gd")
	sword := Element{Type: contract.TypeResource, Class: "Item", Native: "Resource", Script: "lib/sword.gd"}
	equal(t, *hero.Export("sword"), Export{
		Name: "sword", Type: sword.Type, Known: true, Class: "Item", Native: "Resource", Script: sword.Script, Default: variant.Nil{},
	})
	equal(t, hero.Export("swords").Element, sword)
	inner := reader.InterfaceOfSource("extends Node\n@export var part: Item.Part").Export("part")
	equal(t, *inner, Export{Name: "part", Type: contract.TypeResource, Class: "Resource", Native: "Resource", Default: variant.Nil{}})
	equal(t, hero.Export("owners").Key.Script, "item.gd")
	equal(t, hero.Export("owners").Element, Element{Type: contract.TypeNode, Class: "Node", Native: "Node"})
	equal(t, fmt.Sprint(hero.Export("moods").Element.Enum), "[{CALM 0} {ANGRY 21} {SAD 22}]")
	equal(t, fmt.Sprint(hero.Export("level").Enum), "[{Low 0} {Mid 5} {High 6}]")
	equal(t, fmt.Sprint(hero.Export("elements").Enum, hero.Export("elements").Flags), "[{Fire 1} {Ice 8} {Air 4}] true")
	equal(t, hero.Export("button_path").NodeClasses, []string{"Button", "Actor"})
	equal(t, [2]bool{hero.Export("guarded").HasSetter, hero.Export("weak").HasSetter}, [2]bool{true, false})
	for _, export := range hero.Exports {
		if strings.HasPrefix(export.Name, "computed") && export.Default != nil {
			t.Errorf("guessed %v for %s", export.Default, export.Name)
		}
	}
}

func TestFollowsExtends(t *testing.T) {
	files := fixture(t)
	for extends, native := range map[string]string{
		``: "RefCounted", `extends "../lib/root.gd"`: "Node2D", `extends "uid://b1root"`: "Node2D",
		`extends "res://lib/root.gd".Inner`: "Node3D", `extends Actor.Inner`: "Node3D", `extends Item.Part`: "Resource",
		"\uFEFFextends Actor\r\n": "Node2D",
		`extends Missing`:         "", `extends "missing.gd"`: "", `extends "../../outside.gd"`: "", `extends Item.WEIGHT`: "",
		`extends "subject.gd"`: "", `extends "other.gd"`: "", "class_name Me extends Me": "", `extends int`: "",
		"extends A\nclass A extends B: pass\nclass B extends A: pass": "", "extend Node": "",
	} {
		files["sub/subject.gd"], files["sub/other.gd"] = extends, `extends "subject.gd"`
		if got := readerOf(t, files).Interface("sub/subject.gd"); got.Native != native || got.Complete != (native != "") {
			t.Errorf("%q: got %+v", extends, got)
		}
	}
}

func TestSaysWhenMembersMayBeMissing(t *testing.T) {
	reader := readerOf(t, map[string]string{
		"Player.cs":  "public partial class Player : Node {}",
		"broken.gd":  "extends Node\n@export var kept := 1\nvar = 2",
		"heir.gd":    `extends "broken.gd"`,
		"dynamic.gd": "extends Node\nfunc _get_property_list(): return []",
		"setter.gd":  "extends Node\nfunc _set(_name, _value): return true",
	})
	for _, path := range []project.Path{"Player.cs", "missing.gd", "broken.gd", "heir.gd", "dynamic.gd", "setter.gd"} {
		if got := reader.Interface(path); got.Complete || got.Path != path {
			t.Errorf("got %+v", got)
		}
	}
	equal(t, reader.Interface("heir.gd").Export("kept").Default, variant.Value(variant.Int(1)))
}

func TestNeverGuesses(t *testing.T) {
	doubling := "const S0 = \"ab\"\nconst L0 = [1]\n"
	for i := range 80 {
		doubling += fmt.Sprintf("const S%d = S%d + S%[2]d\nconst L%[1]d = [L%[2]d, L%[2]d]\n", i+1, i)
	}
	reader := readerOf(t, nil)
	for declaration, known := range map[string]bool{
		": FromAnExtension": false, ": Array[FromAnExtension]": false, ": Array[Inner]": false, " = get_parent()": false,
		" = LOOP": false, " = 1 / 0": false, " = Color.NO_SUCH": false, ` = preload("relative.gd")`: false,
		" = 1" + strings.Repeat(" + 1", 100_000): false, ": String = S80": true, " = L80": true,
		": float = randf()": true, " = Open.AFTER": true, " = Transform2D(1.0, Vector2.ONE)": true, ` = Color("nonsense")`: true,
	} {
		got := reader.InterfaceOfSource("extends Node\nclass Inner extends Resource: pass\nconst LOOP = LOOP + 1\n" +
			"enum Open { FIRST, UNKNOWN = len(\"ab\"), AFTER }\n" + doubling + "@export var subject" + declaration).Export("subject")
		if got.Known != known || got.Default != nil || got.Enum != nil {
			t.Errorf("%.40q: got %+v", declaration, got)
		}
	}
}

func TestSeesAnEditToABase(t *testing.T) {
	before := readerOf(t, map[string]string{"base.gd": "extends Node\nconst A = 1", "heir.gd": "extends 'base.gd'\n@export var a := A"})
	equal(t, before.Interface("heir.gd").Export("a").Default, variant.Value(variant.Int(1)))
	testkit.Plant(t, before.root.Dir(), map[string]string{"base.gd": "extends Node\nconst A = 2"})
	equal(t, NewReader(before.root, before.classes).Interface("heir.gd").Export("a").Default, variant.Value(variant.Int(2)))
}

func TestCacheKeepsWhatIsUsedWithinItsBudget(t *testing.T) {
	cache := outlineCache{budget: 10 * entryOverhead}
	used, unused := cache.of([]byte("var used")), cache.of([]byte("var unused"))
	for i := range 100 {
		cache.of(fmt.Appendf(nil, "var v%d", i))
		if cache.of([]byte("var used")) != used || len(cache.recent)+len(cache.older) > 20 {
			t.Fatalf("after %d scripts it holds %d and %d", i, len(cache.recent), len(cache.older))
		}
	}
	if cache.of([]byte("var unused")) == unused {
		t.Error("it never lets go")
	}
}

func FuzzInterfaceOfSource(f *testing.F) {
	files := fixture(f)
	for _, source := range files {
		f.Add(source)
	}
	reader := readerOf(f, files)
	f.Fuzz(func(_ *testing.T, source string) {
		NewReader(reader.root.ForCall(), reader.classes).InterfaceOfSource(source)
	})
}

func BenchmarkInterface(b *testing.B) {
	files := fixture(b)
	files["typical.gd"] = "extends CharacterBody2D\n@export var speed := 300.0\n@export var bullet: PackedScene\n"
	for i := range 50 {
		files["typical.gd"] += fmt.Sprintf("func step%d(delta: float) -> void:\n\tvelocity.x = speed * delta\n\t$Sprite.play()\n", i)
	}
	reader := readerOf(b, files)
	for _, path := range []project.Path{"typical.gd", "hero.gd"} {
		b.Run(string(path), func(b *testing.B) {
			for b.Loop() {
				NewReader(reader.root.ForCall(), reader.classes).Interface(path)
			}
		})
	}
}
