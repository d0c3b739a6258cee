package scene_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

var (
	batchCount = flag.Int("batches", 150, "random batches for each project")
	batchSeed  = flag.Int("seed", 1, "the seed of the random batches")
	projects   = flag.String("projects", "", "folders of real projects to use in place of the fixture, with commas between")
)

type randomBatch struct {
	Scene      string
	Operations []args
}

func eachProject(t *testing.T, test func(*testing.T, oracle, []string)) {
	testkit.Godot(t)
	for dir := range strings.SplitSeq(*projects, ",") {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			p := tangle(t)
			if dir != "" {
				p = mcptest.CopyProject(t, dir)
				p.Godot("--import")
			}
			scenes := filesIn(t, p.Dir, ".tscn")
			for i := range scenes {
				scenes[i] = "res://" + scenes[i]
			}
			test(t, newOracle(t, p), scenes)
		})
	}
}

func TestRandomBatchesAgreeWithGodotsNodeAPI(t *testing.T) {
	t.Parallel()
	eachProject(t, func(t *testing.T, godot oracle, scenes []string) {
		var batches []randomBatch
		godot.ask(args{"step": "edit", "scenes": scenes, "count": *batchCount, "seed": *batchSeed}, &batches)
		c := godot.Serve(mcptest.WithGodot(testkit.Godot(t)))
		var numbers []int
		operations, used := 0, map[string]bool{}
		for number, b := range batches {
			if edited, ok := applyToCopy(t, c, b); ok {
				c.Put(fmt.Sprintf("oracle/out/%d_tools.tscn", number), edited)
				numbers, operations = append(numbers, number), operations+len(b.Operations)
				used[b.Scene] = true
			}
		}
		var differences [][]string
		godot.ask(args{"step": "compare", "numbers": numbers}, &differences)
		if len(differences) != *batchCount {
			t.Errorf("%d of %d batches were compared", len(differences), *batchCount)
		}
		for i, found := range differences {
			if len(found) > 0 {
				t.Errorf("%s\n  %s", batches[numbers[i]], strings.Join(found[:min(len(found), 6)], "\n  "))
			}
		}
		if *projects == "" && len(used) < len(scenes) {
			t.Errorf("only %v of the fixture were edited", used)
		}
		t.Logf("%d batches of %d operations on %d of %d scenes", len(differences), operations, len(used), len(scenes))
	})
}

func (b randomBatch) String() string {
	text, _ := json.Marshal(b.Operations)
	return b.Scene + " " + string(text)
}

// Godot takes a set that changes nothing in silence. It has to agree with the batch without it.
var idleSet = regexp.MustCompile(`operations\[(\d+)\] \(set_property\).*(has no effect|property_not_stored)`)

// applyToCopy returns the edited scene, and leaves the project as it was.
func applyToCopy(t *testing.T, c *mcptest.Client, b randomBatch) (string, bool) {
	file := strings.TrimPrefix(b.Scene, "res://")
	before := c.Read(file)
	defer c.Put(file, before)
	for operations := slices.Clone(b.Operations); len(operations) > 0; {
		result := c.Try("scene_batch_apply", batch(c, file, operations...))
		if !result.IsError {
			break
		}
		idle := idleSet.FindStringSubmatch(result.Text)
		if idle == nil {
			t.Errorf("%s\n  %s", b, result.Text)
			return "", false
		}
		at, _ := strconv.Atoi(idle[1])
		operations = slices.Delete(operations, at, at+1)
	}
	return c.Read(file), true
}
