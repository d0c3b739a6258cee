package scene_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

var sceneHeader = regexp.MustCompile(`^\[gd_scene.*`)

var connectionLine = regexp.MustCompile(`^\[connection signal=".*?" from=".*?" to=`)

// normalized sorts the connections of one signal, which Godot orders by their addresses in memory.
func normalized(scene string) string {
	lines := strings.Split(sceneHeader.ReplaceAllString(scene, "[gd_scene format=3]"), "\n")
	for start := 0; start < len(lines); {
		signal, end := connectionLine.FindString(lines[start]), start+1
		for signal != "" && strings.HasPrefix(lines[end], signal) {
			end++
		}
		slices.Sort(lines[start:end])
		start = end
	}
	return strings.Join(lines, "\n")
}

func TestSavingInTheEditorChangesNothingThatAnEditWrote(t *testing.T) {
	t.Parallel()
	eachProject(t, func(t *testing.T, godot oracle, scenes []string) {
		var none []any
		godot.ask(args{"step": "resave", "scenes": scenes}, &none)
		var batches []randomBatch
		godot.ask(args{"step": "edit", "scenes": scenes, "count": *batchCount / 3, "seed": *batchSeed}, &batches)
		c := godot.Serve(mcptest.WithGodot(testkit.Godot(t)))
		written := map[string]string{}
		var copies []string
		for number, b := range batches {
			edited, _ := applyToCopy(t, c, b)
			name := fmt.Sprintf("copies/%d.tscn", number)
			written[name], copies = normalized(edited), append(copies, "res://"+name)
			c.Put(name, written[name])
		}
		godot.ask(args{"step": "resave", "scenes": copies}, &none)
		for number, b := range batches {
			name := strings.TrimPrefix(copies[number], "res://")
			saved := c.Read(name)
			if saved == written[name] {
				t.Fatalf("the editor did not save %s, or it would have a UID", name)
			}
			if saved = normalized(saved); saved != written[name] {
				t.Errorf("%s\n%s", b, udiff.Unified("tools", "editor", written[name], saved))
			}
		}
	})
}
