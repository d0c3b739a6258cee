package script

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
	"godot-mcp/internal/variant"
)

func TestExportsAgreeWithGodot(t *testing.T) {
	reader := readerOf(t, fixture(t))
	testkit.Plant(t, reader.root.Dir(), map[string]string{"constants.gd": builtinConstantsScript()})
	result := compareWithGodot(t, reader)
	if result.unloaded != nil || result.unknown != nil {
		t.Errorf("Godot cannot load %v; not known: %v", result.unloaded, result.unknown)
	}
}

func builtinConstantsScript() string {
	names := slices.Concat(slices.Collect(maps.Keys(namedColors)), slices.Collect(maps.Keys(directions[3])))
	for i, name := range names {
		if names[i] = "Color." + name; i >= len(namedColors) {
			names[i] = "Vector3." + name
		}
	}
	names = append(names, strings.Fields("Vector2.LEFT Vector2i.RIGHT Vector2.DOWN Vector2.INF Vector3i.MIN Basis.IDENTITY")...)
	source := "extends Node\n"
	for _, name := range names {
		source += fmt.Sprintf("@export var %s := %s\n", strings.ReplaceAll(name, ".", "_"), name)
	}
	return source
}

func TestExportsComeInTheOrderGodotSavesThem(t *testing.T) {
	reader := readerOf(t, fixture(t))
	runGodot(t, reader, "save.gd")
	scene, err := reader.root.Read("saved.tscn")
	if err != nil {
		t.Fatal(err)
	}
	hero := reader.Interface("hero.gd")
	var saved, ours []string
	for line := range strings.Lines(string(scene.Data)) {
		if name, _, _ := strings.Cut(line, " = "); hero.Export(name) != nil {
			saved = append(saved, name)
		}
	}
	for _, export := range hero.Exports {
		if slices.Contains(saved, export.Name) {
			ours = append(ours, export.Name)
		}
	}
	if !slices.Contains(saved, "first") || !slices.Equal(saved, ours) {
		t.Errorf("Godot saves %v, not %v", saved, ours)
	}
}

func TestExportsAgreeWithGodotOnRealProjects(t *testing.T) {
	compared := 0
	testkit.Godot(t)
	for _, dir := range testkit.RealProjects(t) {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			result := compareWithGodot(t, readerOf(t, scriptsOnly(t, dir)))
			if compared += result.compared; result.unloaded != nil || result.unknown != nil {
				t.Logf("Godot cannot load %v; not known: %v", result.unloaded, result.unknown)
			}
		})
	}
	if t.Logf("compared %d exports", compared); compared == 0 {
		t.Error("that is too few")
	}
}

var autoload = regexp.MustCompile(`(?m)^(\w+)="\*(res|uid)://.*"`)

// scriptsOnly copies what a project's scripts need to compile. Its scenes, images and autoloads
// become empty, so that nothing has to be imported and no game starts.
func scriptsOnly(t *testing.T, dir string) map[string]string {
	const emptyScene = "[gd_scene format=3]\n[node name=\"Empty\" type=\"Node\"]\n"
	files := map[string]string{string(project.Settings): "config_version=5\n[autoload]\n", "empty.tscn": emptyScene}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, err error) error {
		switch filepath.Ext(path) {
		case ".tscn":
			files[path] = emptyScene
		case ".png", ".svg", ".webp":
			files[path] = ""
			files[path+".import"] = "[remap]\nimporter=\"texture\"\ntype=\"PlaceholderTexture2D\"\npath=\"res://empty.tres\"\n"
			files["empty.tres"] = "[gd_resource type=\"PlaceholderTexture2D\" format=3]\n[resource]\n"
		}
		if err != nil || filepath.Ext(path) != ".gd" && path != string(project.Settings) {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, path))
		if path != string(project.Settings) {
			files[path] = string(data)
			return err
		}
		for _, match := range autoload.FindAllStringSubmatch(string(data), -1) {
			files[path] += match[1] + "=\"*res://empty.tscn\"\n"
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// runGodot runs a program of testdata in the project, with the class list that an import would make.
func runGodot(t *testing.T, reader *Reader, program string, arguments ...string) string {
	t.Helper()
	dir := reader.root.Dir()
	var classes []string
	for _, name := range reader.root.ClassNames() {
		path, _ := reader.root.ByClassName(name)
		classes = append(classes, fmt.Sprintf(
			`{"class": &%q, "path": "%s", "base": &%q, "language": &"GDScript", "icon": "", "is_abstract": false, "is_tool": false}`,
			name, path, reader.Interface(path).Native))
	}
	testkit.Plant(t, dir, map[string]string{".godot/global_script_class_cache.cfg": "list=[" + strings.Join(classes, ",") + "]\n"})
	program, err := filepath.Abs(filepath.Join("testdata", program))
	if err != nil {
		t.Fatal(err)
	}
	return testkit.RunGodot(t, dir, append([]string{"--quit-after", "1", "--script", program, "--"}, arguments...)...)
}

type godotScript struct {
	Path, Native string
	Exports      []godotExport
}

type godotExport struct {
	Name, Type, HintString, ClassName, Default string
	Hint                                       variant.Int
}

type comparison struct {
	compared          int
	unloaded, unknown []string
}

func compareWithGodot(t *testing.T, reader *Reader) (result comparison) {
	t.Helper()
	err := reader.root.Walk(project.Top, func(path project.Path, _ fs.DirEntry) error {
		if reader.Interface(path).Exports != nil {
			result.unloaded = append(result.unloaded, path.String())
		}
		return nil
	})
	if err != nil || result.unloaded == nil {
		return result
	}
	output := runGodot(t, reader, "describe.gd", result.unloaded...)
	for line := range strings.Lines(output) {
		text, ok := strings.CutPrefix(line, "script ")
		if !ok {
			continue
		}
		var theirs godotScript
		if err := json.Unmarshal([]byte(text), &theirs); err != nil {
			t.Fatal(err)
		}
		result.unloaded = slices.DeleteFunc(result.unloaded, func(path string) bool { return path == theirs.Path })
		result.compare(t, reader.Interface(project.Path(strings.TrimPrefix(theirs.Path, "res://"))), theirs)
	}
	if len(result.unloaded) == 0 {
		result.unloaded = nil
	} else {
		t.Log(regexp.MustCompile(`SCRIPT ERROR.*`).FindAllString(output, 5))
	}
	return result
}

func (c *comparison) compare(t *testing.T, ours *Interface, theirs godotScript) {
	t.Helper()
	sameName := func(a Export, b godotExport) bool { return a.Name == b.Name }
	if ours.Native != theirs.Native || !slices.EqualFunc(ours.Exports, theirs.Exports, sameName) {
		t.Errorf("got %+v\nGodot has %+v", ours, theirs)
		return
	}
	for i, export := range ours.Exports {
		c.compared++
		godot := theirs.Exports[i]
		if !export.Known || export.Default == nil && !strings.HasPrefix(export.Name, "computed") {
			c.unknown = append(c.unknown, export.Name)
		}
		if export.Known && !godot.hasTypeOf(export) {
			t.Errorf("%s: got %+v\nGodot has %+v", ours.Path, export, godot)
		}
		if want, err := variant.Parse(godot.Default); export.Default != nil && (err != nil || !variant.Equal(export.Default, want)) {
			t.Errorf("%s: the default of %s is %#v, not %#v (%v)", ours.Path, export.Name, want, export.Default, err)
		}
	}
}

func (g godotExport) hasTypeOf(export Export) bool {
	hinted := func(hint string) bool { return g.Hint == engineConstant(classdb.Embedded(), hint) }
	// For a script without a name that extends one with a name, Godot's hint is wrong.
	if strings.HasSuffix(g.HintString, "GDScript") && (export.Script != "" || export.Element.Script != "") {
		return true
	}
	switch export.Type {
	case contract.TypeNode:
		return hinted("PROPERTY_HINT_NODE_TYPE") && g.HintString == export.Class
	case contract.TypeResource:
		return hinted("PROPERTY_HINT_RESOURCE_TYPE") && g.HintString == export.Class || g.Hint == 0 && g.ClassName == export.Class
	case contract.TypeArray, contract.TypeDictionary:
		for _, item := range []Element{export.Key, export.Element} {
			if !strings.Contains(g.HintString, item.Class) || item.Type == contract.TypeNode && !strings.Contains(g.HintString, "/34:") {
				return false
			}
		}
	default:
		hasChoices := (hinted("PROPERTY_HINT_ENUM") || hinted("PROPERTY_HINT_FLAGS")) && g.HintString != ""
		if hasChoices != (export.Enum != nil) {
			return false
		}
	}
	return g.Type == string(export.Type) && (export.Enum == nil || slices.EqualFunc(export.Enum,
		hintedEnum(strings.Split(g.HintString, ","), export.Flags), func(a, b classdb.EnumValue) bool { return a.Value == b.Value }))
}
