package addon_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	notCode     = regexp.MustCompile(`"(?:\\.|[^"\\\n])*"|#.*`)
	declaration = regexp.MustCompile(`(?m)^(?:const (\w+) := preload|enum (\w+)|class (\w+))`)
	annotation  = regexp.MustCompile(`(?:var \w+: |[(,] ?\w+: |for \w+: |-> |\bas |\bis (?:not )?|extends |Array\[|Dictionary\[(?:\w+, )?)([A-Z]\w*)`)
)

// As a type, a project's class_name or autoload wins over a script's own constant. So a game with a
// Settings or a State would break any script of ours that runs inside it and has a type of that name.
func TestNoTypeOfOursCanBeTakenOverByAProject(t *testing.T) {
	scripts, _ := filepath.Glob("*/*.gd")
	code, ours, uses := map[string]string{}, map[string]bool{}, 0
	for _, script := range append(scripts, "plugin.gd") {
		source, err := os.ReadFile(script)
		if err != nil {
			t.Fatal(err)
		}
		// These two run in a project of their own.
		if folder := filepath.Dir(script); folder != "helper" && folder != "classdump" {
			code[script] = notCode.ReplaceAllString(string(source), `""`)
		}
		for _, declared := range declaration.FindAllStringSubmatch(code[script], -1) {
			ours[strings.Join(declared[1:], "")] = true
		}
	}
	for script, text := range code {
		for _, used := range annotation.FindAllStringSubmatch(text, -1) {
			if !ours[used[1]] {
				continue
			}
			if uses++; !strings.HasPrefix(used[1], "Mcp") && !strings.HasPrefix(used[1], "Probe") {
				t.Errorf("%s uses %s as a type, so its name must start with Mcp, or in the probe with Probe", script, used[1])
			}
		}
	}
	if uses == 0 {
		t.Error("no annotation was found")
	}
}
