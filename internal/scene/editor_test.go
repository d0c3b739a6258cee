package scene_test

import (
	"flag"
	"slices"
	"strconv"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

var editorBatchCount = flag.Int("editor-batches", 60, "random batches for each project, through the open editor")

// Each text is loaded afresh and packed, so what is compared is the scene that it means.
const differences = `const Digest := preload("res://addons/godot_mcp/editor/digest.gd")
var parts := []
for path: String in [%q, "res://oracle/out/headless.tscn"]:
	var node: Node = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
	parts.append(Digest.of_scene(node))
	node.free()
var text := ""
for part: String in parts[0].differences(parts[1].parts):
	text += "%%s\neditor: %%s\nheadless: %%s\n" %% [part, str(parts[0].parts.get(part)).replace("\n", ""), str(parts[1].parts.get(part)).replace("\n", "")]
return text`

func TestRandomBatchesAgreeThroughTheEditor(t *testing.T) {
	t.Parallel()
	eachProject(t, func(t *testing.T, godot oracle, scenes []string) {
		var batches []randomBatch
		godot.ask(args{"step": "edit", "scenes": scenes, "count": *editorBatchCount, "seed": *batchSeed}, &batches)
		slices.SortStableFunc(batches, func(a, b randomBatch) int { return strings.Compare(a.Scene, b.Scene) })
		twin := mcptest.CopyProject(t, godot.Dir).Serve(mcptest.WithGodot(testkit.Godot(t)))
		c := godot.Serve(mcptest.WithGodot(testkit.Godot(t)))
		c.Call("editor_addon_install", args{"enable": true})
		person, compared := c.OpenEditor(), 0
		for _, b := range batches {
			file := strings.TrimPrefix(b.Scene, "res://")
			c.Call("editor_scene_open", args{"path": file})
			c.Call("editor_scene_save", args{}) // so that both start from a text that the editor would not change
			twin.Put(file, c.Read(file))
			first := mcptest.As[api.EditorSceneTreeGetResult](c.Call("editor_scene_tree_get", args{"depth": 0})).Digest
			if b.Operations = withoutIdleSets(twin, file, b.Operations); twin.Read(file) == c.Read(file) {
				continue
			}
			result := c.Try("scene_batch_apply", batch(c, file, b.Operations...))
			if result.IsError {
				t.Errorf("%s\n  %s", b, result.Text)
				continue
			}
			c.Put("oracle/out/headless.tscn", twin.Read(file))
			if found := person.Do(differences, b.Scene); found != "" {
				t.Errorf("%s\n%s", b, found)
			}
			second := mcptest.As[api.WriteResult](result).Editor.Value.Digest.Value
			for i, step := range []string{"editor_undo", "editor_redo", "editor_undo"} {
				if got := c.Write(step, args{"save": i == 2}).Editor.Value.Digest.Value; got != []string{first, second}[i%2] {
					t.Errorf("%s\n  %s gave another digest: %s", b, step, c.Try("editor_scene_save", args{}).Text)
					break
				}
			}
			twin.Put(file, c.Read(file))
			if text := person.Complaints(); strings.Contains(text, "SCRIPT ERROR") {
				t.Errorf("%s\n%s", b, text)
			} else if text != "" {
				t.Log(b, "\n", text)
			}
			compared++
		}
		if t.Logf("%d batches were compared", compared); compared < len(batches)/2 {
			t.Error("too few")
		}
	})
}

// withoutIdleSets applies a batch, and returns the operations that it took.
func withoutIdleSets(c *mcptest.Client, file string, operations []args) []args {
	for len(operations) > 0 {
		idle := idleSet.FindStringSubmatch(c.Try("scene_batch_apply", batch(c, file, operations...)).Text)
		if idle == nil {
			break
		}
		at, _ := strconv.Atoi(idle[1])
		operations = slices.Delete(operations, at, at+1)
	}
	return operations
}
