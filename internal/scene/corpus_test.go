package scene_test

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"godot-mcp/gen/api"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

type args = mcptest.Args

func batch(c *mcptest.Client, scene string, operations ...args) args {
	return args{"path": scene, "expectedSha256": c.Sum(scene), "operations": operations}
}

func filesIn(t testing.TB, dir, extension string) (files []string) {
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == extension {
			files = append(files, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestAddingANodeAddsOnlyItsLinesAndRemovingItRestoresTheBytes(t *testing.T) {
	t.Parallel()
	corpus := testkit.Corpus(t)
	settings := filesIn(t, corpus, ".godot")
	if len(filesIn(t, corpus, ".tscn")) == 0 {
		t.Fatal("the corpus has no scenes")
	}
	for _, file := range settings {
		t.Run(path.Dir(file), func(t *testing.T) {
			t.Parallel()
			addAndRemove(t, mcptest.CopyProject(t, path.Join(corpus, path.Dir(file))).Serve())
		})
	}
}

func addAndRemove(t *testing.T, c *mcptest.Client) {
	for i, scene := range filesIn(t, c.Dir, ".tscn") {
		newline := []string{"\n", "\r\n"}[i%2]
		c.Put(scene, strings.ReplaceAll(c.Read(scene), "\n", newline))
		before := c.Read(scene)
		nodes := mcptest.As[api.SceneTreeGetResult](c.Call("scene_tree_get", args{"path": scene})).Nodes
		parent := nodes[len(before)%len(nodes)]
		c.Write("scene_batch_apply", batch(c, scene, args{
			"op": "add_node", "parent": parent.Handle, "type": "Marker2D", "name": "Added",
			"properties": args{"position": mcptest.Tagged("Vector2", []int{3, 4})},
		}))
		after := c.Read(scene)
		start := strings.Index(after, newline+`[node name="Added" type="Marker2D" parent="`+parent.Path+`"`)
		const last = "position = Vector2(3, 4)"
		if start < 0 || after[:start]+after[start+strings.Index(after[start:], last)+len(last+newline):] != before || strings.Count(after, "\n") != strings.Count(before, "\n")+3 {
			t.Errorf("%s:\n%s", scene, udiff.Unified("before", "after", before, after))
		}
		c.Write("scene_batch_apply", batch(c, scene, args{"op": "remove_node", "node": path.Join(parent.Path, "Added")}))
		if restored := c.Read(scene); restored != before {
			t.Errorf("%s is not restored:\n%s", scene, udiff.Unified("before", "after", before, restored))
		}
	}
}
