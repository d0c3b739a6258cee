package textformat

import (
	"os"
	"path/filepath"
	"testing"

	"godot-mcp/internal/testkit"
	"godot-mcp/internal/variant"
)

const resave = `extends SceneTree
func _init() -> void:
	ResourceSaver.save(load("res://ours.tscn") as PackedScene, "res://godots.tscn")
	var config := ConfigFile.new()
	config.load("res://ours.cfg")
	config.save("res://godots.cfg")
`

const awkward = "it's \"é\" [x]=\\;"

func builtScene() *Document {
	d := New(Resource)
	add := func(name string, attrs map[string]variant.Value) *Section {
		s := d.NewSection(name)
		for key, v := range attrs {
			s.SetAttr(key, v)
		}
		d.InsertAfter(d.Last(), s)
		return s
	}
	type attrs = map[string]variant.Value
	type text = variant.String
	add("gd_scene", attrs{"format": variant.Int(3)})
	add("node", attrs{"name": text("Root"), "type": text("Node"), "unique_id": variant.Int(1)})
	child := add("node", attrs{
		"name": text("it's é"), "type": text("Node"), "parent": text("."), "index": variant.Int(0),
		"unique_id": variant.Int(2), "groups": variant.Strings{"z\n", awkward},
	})
	child.Set(awkward, text(awkward+"\n[node]"))
	for _, method := range []text{"a", "b"} {
		add("connection", attrs{
			"signal": text("ready"), "from": text("it's é"), "to": text("."), "method": method,
			"flags": variant.Int(3), "binds": variant.Array{Items: []variant.Value{text(awkward)}},
		})
	}
	add("editable", attrs{"path": text("it's é")})
	return d
}

func builtConfig() *Document {
	d := New(Config)
	for _, name := range []string{"", "plain", awkward} {
		s := d.NewSection(name)
		s.Set("a/b", variant.Int(1))
		s.Set(awkward, variant.Dictionary{Pairs: []variant.Pair{{Key: variant.String("k"), Value: variant.String(awkward)}}})
		d.InsertAfter(d.Last(), s)
	}
	return d
}

func TestGodotSavesABuiltFileUnchanged(t *testing.T) {
	dir := t.TempDir()
	files := map[string]string{
		"project.godot": "config_version=5\n", "resave.gd": resave,
		"ours.tscn": string(builtScene().Bytes()), "ours.cfg": string(builtConfig().Bytes()),
	}
	testkit.Plant(t, dir, files)
	log := testkit.RunGodot(t, dir, "--quit", "--script", "resave.gd")
	for _, extension := range []string{".tscn", ".cfg"} {
		saved, _ := os.ReadFile(filepath.Join(dir, "godots"+extension))
		if ours := files["ours"+extension]; string(saved) != ours {
			t.Errorf("we wrote\n%s\nGodot saved\n%s\n%s", ours, saved, log)
		}
	}
}
