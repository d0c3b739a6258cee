package scene_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/internal/mcptest"
)

func tangle(t testing.TB) *mcptest.Project {
	archive, err := os.ReadFile("testdata/tangle.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return mcptest.NewProject(t, string(archive))
}

// oracle is the real editor on a project, doing the steps of testdata/oracle/main.gd.
type oracle struct {
	*mcptest.Project
	t *testing.T
}

func newOracle(t *testing.T, p *mcptest.Project) oracle {
	if err := os.CopyFS(filepath.Join(p.Dir, "oracle"), os.DirFS("testdata/oracle")); err != nil {
		t.Fatal(err)
	}
	p.Put("oracle/out/.gdignore", "")
	return oracle{p, t}
}

func (o oracle) ask(job args, answer any) {
	o.t.Helper()
	text, err := json.Marshal(job)
	if err != nil {
		o.t.Fatal(err)
	}
	o.Put("oracle/job.json", string(text))
	o.Put("oracle/answer.json", "")
	output := o.Godot("--editor", "--script", "res://oracle/main.gd")
	for _, problem := range strings.Split(output, "SCRIPT ERROR")[1:] {
		if lines := strings.SplitN(problem, "\n", 3); strings.Contains(lines[1], "res://oracle/") {
			o.t.Fatalf("the oracle failed%s\n%s", lines[0], lines[1])
		}
	}
	if err := json.Unmarshal([]byte(o.Read("oracle/answer.json")), answer); err != nil {
		o.t.Fatalf("%v\n%s", err, output)
	}
}
