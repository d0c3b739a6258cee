package gdscript_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"godot-mcp/internal/gdscript"
	"godot-mcp/internal/testkit"
)

func TestAgreesWithGodot(t *testing.T) {
	sources := scriptsUnder(t, "testdata/valid")
	cases := slices.Concat(sources, mutations(1, sources, 1500), oddities)
	for _, mistake := range mistakes {
		cases = append(cases, mistake.source)
	}
	compareWithGodot(t, cases)
}

func TestAgreesWithGodotOnRealProjects(t *testing.T) {
	var sources []string
	for _, dir := range testkit.RealProjects(t) {
		sources = append(sources, scriptsUnder(t, dir)...)
	}
	t.Run("as they are", func(t *testing.T) { compareWithGodot(t, sources) })
	t.Run("mutated", func(t *testing.T) { compareWithGodot(t, mutations(2, sources, 20*len(sources))) })
}

func scriptsUnder(t testing.TB, dir string) (sources []string) {
	t.Helper()
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".gd" {
			return err
		}
		data, err := os.ReadFile(path)
		sources = append(sources, string(data))
		return err
	})
	if err != nil || sources == nil {
		t.Fatalf("no scripts in %s: %v", dir, err)
	}
	return sources
}

func compareWithGodot(t *testing.T, sources []string) {
	var refused, sameLine int
	for i, godot := range judge(t, sources) {
		file := gdscript.Parse(sources[i])
		checkTree(t, file)
		if godot.Message == "" {
			if file.Diagnostics != nil {
				first := file.Diagnostics[0]
				t.Errorf("refused what Godot accepts: %v\n%s", first, around(file, first.Line))
			}
			continue
		}
		refused++
		if file.Diagnostics != nil && file.Diagnostics[0].Line == godot.Line {
			sameLine++
		} else {
			t.Logf("Godot: %d: %s\nhere: %v\n%s", godot.Line, godot.Message,
				file.Diagnostics[:min(1, len(file.Diagnostics))], around(file, godot.Line))
		}
	}
	t.Logf("Godot refuses %d of %d scripts; %d are caught on the same line", refused, len(sources), sameLine)
	if sameLine*100 < refused*95 {
		t.Error("that is under 95%")
	}
}

func around(file *gdscript.File, line int) string {
	lines := strings.Split(file.Source, "\n")
	return fmt.Sprintf("%q", lines[min(max(line-2, 0), len(lines)):min(line+1, len(lines))])
}

// verdict has no Message if Godot's parser accepts the script.
type verdict struct {
	Line    int
	Message string
}

// judge has one Godot parse all the sources.
func judge(t *testing.T, sources []string) (verdicts []verdict) {
	t.Helper()
	dir := t.TempDir()
	files := map[string]string{"project.godot": "config_version=5\n", "judge.gd": string(testkit.Read(t, "testdata/judge.gd"))}
	for i, source := range sources {
		files[fmt.Sprintf("cases/%06d.gd", i)] = source
	}
	testkit.Plant(t, dir, files)
	output, err := testkit.GodotCommand(t, dir, "--quit-after", "1", "--script", "judge.gd").Output()
	for line := range strings.Lines(string(output)) {
		if text, ok := strings.CutPrefix(line, "verdict "); ok {
			var next verdict
			if err := json.Unmarshal([]byte(text), &next); err != nil {
				t.Fatal(err)
			}
			verdicts = append(verdicts, next)
		}
	}
	if len(verdicts) != len(sources) {
		t.Fatalf("Godot stopped (%v) at script %d:\n%s", err, len(verdicts), sources[len(verdicts)])
	}
	return verdicts
}
