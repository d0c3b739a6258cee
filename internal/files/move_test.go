package files_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

func digest(c *mcptest.Client, name string) string {
	if info, err := os.Stat(filepath.Join(c.Dir, name)); err == nil && info.IsDir() {
		return mcptest.As[api.ProjectFilesListResult](c.Call(contract.ToolProjectFilesList, args{"path": name})).SHA256.Value
	}
	return c.Sum(name)
}

func moving(c *mcptest.Client, from, to string) args {
	return args{"path": from, "to": to, "expectedSha256": digest(c, from)}
}

func revert(c *mcptest.Client, result *api.WriteResult) {
	c.Write(contract.ToolJournalRevert, args{"transactionId": result.TransactionId.Value})
}

// Each case moves lib/a.gd to "to", and gives a file that refers to it before and after.
func TestMoveRewritesEachKindOfReference(t *testing.T) {
	const header = "[gd_scene format=3]\n"
	for name, test := range map[string]struct{ file, before, after, to string }{
		"external resource": {"u.tscn", header + `[ext_resource type="Script" path="res://lib/a.gd" id="1"]`, header + `[ext_resource type="Script" path="res://new/b.gd" id="1"]`, ""},
		"relative resource": {"lib/u.tres", `[ext_resource path="a.gd" id="1"]`, `[ext_resource path="../new/b.gd" id="1"]`, ""},
		"the UID wins":      {"u.tscn", `[ext_resource uid="uid://ba" path="res://old.gd"] [ext_resource path="res://lib/a.gd" uid="uid://bb"]`, `[ext_resource uid="uid://ba" path="res://new/b.gd"] [ext_resource path="res://lib/a.gd" uid="uid://bb"]`, ""},
		"an unknown UID":    {"u.tscn", `[ext_resource uid="uid://bc" path="res://lib/a.gd"]`, `[ext_resource uid="uid://bc" path="res://new/b.gd"]`, ""},
		"properties":        {"u.tscn", "; \"res://lib/a.gd\n" + `x = ["res://lib/a.gd", "res://lib/a.gd2", "see res://lib/a.gd", "[img]res://lib/a.gd[/img]"]`, "; \"res://lib/a.gd\n" + `x = ["res://new/b.gd", "res://lib/a.gd2", "see res://lib/a.gd", "[img]res://new/b.gd[/img]"]`, ""},
		"built-in script":   {"u.tscn", `script/source = "var s = \"\\\\\"; const A = preload(\"lib/a.gd\")"`, `script/source = "var s = \"\\\\\"; const A = preload(\"q\\\"/b.gd\")"`, `q"/b.gd`},
		"script":            {"lib/u.gd", "\ufeffextends \"./a.gd\" # \"res://lib/a.gd\"\r\nvar x = [preload(\n'a.gd'), load(\"lib/a.gd\"), cfg.load(\"lib/a.gd\"), \"a.gd\", r\"res://lib/a.gd\", \"uid://ba\"]", "\ufeffextends \"../new/b.gd\" # \"res://lib/a.gd\"\r\nvar x = [preload(\n'../new/b.gd'), load(\"new/b.gd\"), cfg.load(\"lib/a.gd\"), \"a.gd\", r\"res://new/b.gd\", \"uid://ba\"]", ""},
		"a quote in a name": {"u.gd", `preload('res://lib/a.gd')`, `preload('res://it\'s é/b.gd')`, "it's é/b.gd"},
		"C#":                {"u.cs", `/* "res://lib/a.gd" */ F(@"\", '"', "res://lib/a.gd");`, `/* "res://lib/a.gd" */ F(@"\", '"', "res://new/b.gd");`, ""},
		"shader":            {"u.gdshader", "// #include \"lib/a.gd\"\n#include \"lib/a.gd\"", "// #include \"lib/a.gd\"\n#include \"new/b.gd\"", ""},
		"settings":          {"project.godot", "[autoload]\nA=\"*res://lib/a.gd\"\n[x]\nr={\n\"res://lib/a.gd\": [\"res://lib/a.gd:es\"]}", "[autoload]\nA=\"*res://new/b.gd\"\n[x]\nr={\n\"res://new/b.gd\": [\"res://new/b.gd:es\"]}", ""},
		"plugin":            {"lib/plugin.cfg", "[plugin]\nname=\"a.gd\"\nscript=\"a.gd\"", "[plugin]\nname=\"a.gd\"\nscript=\"../new/b.gd\"", ""},
		"import option":     {"m.glb.import", "[params]\nimport_script/path=\"res://lib/a.gd\"", "[params]\nimport_script/path=\"res://new/b.gd\"", ""},
		"JSON":              {"u.json", `{"a": "res://lib/a.gd"}`, `{"a": "res://new/b.gd"}`, ""},
		"glTF":              {"u.gltf", `{"name": "lib/a.gd", "uri" : "lib/a.gd"}`, `{"name": "lib/a.gd", "uri" : "a%20b/b.gd"}`, "a b/b.gd"},
		"material library":  {"u.mtl", "map_Kd lib/a.gd\r\n", "map_Kd new/b.gd\r\n", ""},
		"an ignored folder": {"off/u.gd", `preload("res://lib/a.gd")`, `preload("res://lib/a.gd")`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := mcptest.NewProject(t, "-- lib/a.gd --\n-- lib/a.gd.uid --\nuid://ba\n-- z.gd --\n-- z.gd.uid --\nuid://bb\n-- off/.gdignore --\n").Serve()
			c.Put(test.file, test.before)
			if test.to == "" {
				test.to = "new/b.gd"
			}
			before := c.Files()
			want := maps.Clone(before)
			want[test.file], want[test.to], want[test.to+".uid"] = test.after, "", "uid://ba\n"
			delete(want, "lib/a.gd")
			delete(want, "lib/a.gd.uid")
			result := c.Write(contract.ToolFileMove, moving(c, "lib/a.gd", test.to))
			c.Holds(want)
			revert(c, result)
			c.Holds(before)
		})
	}
}

const levels = `
-- levels/one.gd --
extends "../base.gd"
const TWO = preload("two.gd")
-- levels/two.gd --
-- levels/raw/.gdignore --
-- levels/raw/old.gd --
extends "../../base.gd"
-- base.gd --
class_name Base
-- menu.gd --
extends Base
var a = load("res://levels/%s.gd" % name)
var b = "res://levels/" + name
var c = "res://levels/%d.png" % n
var d = "res://levels2/one.gd"
var e = load("res://" + name)
var f = preload("res://levels/two.gd")
`

func TestMoveAFolder(t *testing.T) {
	c := mcptest.NewProject(t, levels).Serve()
	if err := os.Mkdir(filepath.Join(c.Dir, "levels", "empty"), 0o755); err != nil {
		t.Fatal(err)
	}
	before := c.Files()
	result := c.Call(contract.ToolFileMove, moving(c, "levels", "game/maps"))
	result.Says(`Not followed: res://menu.gd:6 may build the old path from "res://"`, "res://levels/empty stays")
	for name, want := range map[string]string{
		"game/maps/one.gd":     "extends \"../../base.gd\"\nconst TWO = preload(\"two.gd\")\n",
		"game/maps/raw/old.gd": "extends \"../../../base.gd\"\n",
		"menu.gd":              strings.ReplaceAll(before["menu.gd"], "levels/", "game/maps/"),
	} {
		if got := c.Read(name); got != want {
			t.Errorf("%s holds %q", name, got)
		}
	}
	revert(c, mcptest.As[api.WriteResult](result))
	c.Holds(before)
}

func TestMoveListsWhatItDoesNotFollow(t *testing.T) {
	c := mcptest.NewProject(t, levels).Serve()
	menu, call := c.Read("menu.gd"), moving(c, "levels/two.gd", "two.gd")
	call["updateReferences"] = false
	result := c.Call(contract.ToolFileMove, call)
	result.Says("menu.gd:2 may build", "menu.gd:3 may build", "menu.gd:7 still says res://levels/two.gd", "levels/one.gd:2 still says two.gd")
	if strings.Contains(result.Text, "menu.gd:4") || strings.Contains(result.Text, "menu.gd:5") || c.Read("menu.gd") != menu {
		t.Errorf("%s\n%s", result.Text, c.Read("menu.gd"))
	}
	c.Put("addons/tool/plugin.cfg", "")
	c.Call(contract.ToolFileMove, moving(c, "addons/tool", "addons/kit")).Says(`names the plugin "tool"`)
	c.Put("s.gdshader", `#include "i.gdshaderinc"`)
	c.Put("i.gdshaderinc", "")
	c.Call(contract.ToolFileMove, moving(c, "i.gdshaderinc", `a".gdshaderinc`)).Says("s.gdshader:1 still says i.gdshaderinc")
}

func TestMoveTakesWhatAnImportMakes(t *testing.T) {
	c := mcptest.NewProject(t, `
-- project.godot --
[internationalization]

locale/translations=PackedStringArray("res://t.en.translation", "res://t.es.translation")
-- t.csv --
-- t.en.translation --
-- t.csv.import --
[deps]
files=["res://t.en.translation", "res://t.es.translation"]
source_file="res://t.csv"
-- default_bus_layout.tres --
`).Serve()
	c.Write(contract.ToolFileMove, moving(c, "t.csv", "text/u.csv"))
	c.Write(contract.ToolFileMove, moving(c, "default_bus_layout.tres", "buses.tres"))
	c.Holds(map[string]string{
		"text/u.csv": "", "text/u.en.translation": "", "buses.tres": "",
		"text/u.csv.import": "[deps]\nfiles=[\"res://text/u.en.translation\", \"res://text/u.es.translation\"]\nsource_file=\"res://text/u.csv\"\n",
		"project.godot": "[audio]\n\nbuses/default_bus_layout=\"res://buses.tres\"\n\n[internationalization]\n\n" +
			"locale/translations=PackedStringArray(\"res://text/u.en.translation\", \"res://text/u.es.translation\")\n",
	})
}

func TestMoveKeepsAGLBWhole(t *testing.T) {
	glb := func(text string) string {
		text += strings.Repeat(" ", -len(text)&3)
		number := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
		return fmt.Sprintf("glTF%s%s%sJSON%s%sBIN\x00\"uri", number(2), number(32+len(text)), number(len(text)), text, number(4))
	}
	c := mcptest.NewProject(t, "-- tex.png --\n").Serve()
	c.Put("m.glb", glb(`{"images":[{"uri":"tex.png"}] }`))
	c.Write(contract.ToolFileMove, moving(c, "m.glb", "models/m.glb"))
	want := `{"images":[{"uri":"../tex.png"}] } `
	if got := c.Read("models/m.glb"); got != glb(want) || !json.Valid([]byte(want)) {
		t.Errorf("got %q", got)
	}
}

func TestMoveRefuses(t *testing.T) {
	c := mcptest.NewProject(t, levels+"-- notes.txt --\n[not a scene\n").Serve()
	for _, test := range []struct {
		from, to string
		code     contract.Code
		says     string
	}{
		{"base.gd", "menu.gd", contract.CodeConflict, "already exists"},
		{"base.gd", "levels", contract.CodeConflict, "res://levels/base.gd"},
		{"base.gd", "new/", contract.CodeInvalidInput, "res://new/base.gd"},
		{"base.gd", "base.gd", contract.CodeInvalidInput, "already"},
		{"base.gd", "Base.gd", contract.CodeConflict, "one name"},
		{"base.gd", "base.txt", contract.CodeInvalidInput, "another extension"},
		{"base.gd", "../base.gd", contract.CodePermissionDenied, "leaves"},
		{"base.gd", ".godot/base.gd", contract.CodePermissionDenied, "cache"},
		{"notes.txt", "notes.tscn", contract.CodeInvalidInput, "damaged"},
		{"levels", "levels/deeper", contract.CodeInvalidInput, "inside"},
		{"project.godot", "old.godot", contract.CodePermissionDenied, "no project"},
	} {
		c.Refused(contract.ToolFileMove, moving(c, test.from, test.to), test.code, test.says)
	}
	stale := moving(c, "levels", "maps")
	c.Put("levels/three.gd", "")
	c.Refused(contract.ToolFileMove, stale, contract.CodeConflict, digest(c, "levels"))
	stale["path"] = "bsae.gd"
	c.Refused(contract.ToolFileMove, stale, contract.CodeNotFound, "base.gd")
}

func TestDeleteNamesWhatStillRefers(t *testing.T) {
	c := mcptest.NewProject(t, levels+"-- base.gd.uid --\nuid://ba\n").Serve()
	before := c.Files()
	deleting := func(name string) args { return args{"path": name, "expectedSha256": digest(c, name), "confirm": true} }
	c.Refused(contract.ToolFileDelete, args{"path": "base.gd", "expectedSha256": c.Sum("base.gd")}, contract.CodePermissionDenied, "confirm")
	c.Put("late.tscn", `[ext_resource uid="uid://ba" path="res://elsewhere.gd"]`)
	first := c.Call(contract.ToolFileDelete, deleting("base.gd"))
	first.Says("deleted res://base.gd.uid", "menu.gd:1 still refers to Base", "levels/one.gd:1 still refers to ../base.gd", "late.tscn:1")
	second := c.Call(contract.ToolFileDelete, deleting("levels"))
	second.Says("menu.gd:7 still refers to res://levels/two.gd")
	if _, err := os.Stat(filepath.Join(c.Dir, "levels")); err == nil || strings.Contains(second.Text, "one.gd:2 still") {
		t.Errorf("the folder stays, or counts as its own user:\n%s", second.Text)
	}
	revert(c, mcptest.As[api.WriteResult](second))
	revert(c, mcptest.As[api.WriteResult](first))
	before["late.tscn"] = c.Read("late.tscn")
	c.Holds(before)
}
