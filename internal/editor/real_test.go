package editor_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

func TestNoFreshlyOpenedSceneConflicts(t *testing.T) {
	t.Parallel()
	for _, dir := range testkit.RealProjects(t) {
		t.Run(filepath.Base(filepath.Dir(dir))+"_"+filepath.Base(dir), func(t *testing.T) {
			d := openDesk(t, mcptest.CopyProject(t, dir))
			// Such as the offer to upgrade an older project.
			d.person.Do("var window: Window = Engine.get_main_loop().root.get_last_exclusive_window()\nif window.get_parent():\n\twindow.hide()")
			for i, scene := range slices.Sorted(maps.Keys(d.Files())) {
				if filepath.Ext(scene) != ".tscn" {
					continue
				}
				if opened := d.Try("editor_scene_open", args{"path": scene}); opened.IsError {
					t.Log(opened.Text) // such as one with a C# script
					continue
				}
				d.person.Do("await frames(20)")
				before := d.Files()
				result := d.Try("scene_batch_apply", d.batch(scene, args{"op": "add_node", "parent": ".", "type": "Node", "name": fmt.Sprint("Added", i)}))
				if result.IsError || !strings.Contains(result.Text, "editor: res://"+scene) {
					t.Errorf("%s: %.600s", scene, result.Text)
				}
				before[scene] = d.Read(scene)
				d.Holds(before)
			}
		})
	}
}
