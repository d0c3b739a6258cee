package playtest_test

import (
	"encoding/xml"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

func lab(t *testing.T) *mcptest.Client {
	t.Helper()
	t.Parallel()
	archive, err := os.ReadFile("../game/testdata/lab.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return mcptest.NewProject(t, string(archive)).Serve(mcptest.WithGodot(testkit.Godot(t)), mcptest.WithProfile(contract.ProfileFull))
}

func TestWhatWasPlayedPassesUntilTheGameChanges(t *testing.T) {
	c := lab(t)
	c.Call("game_start", `{"headless":true,"seed":5}`)
	c.Refused("playtest_save", `{"path":"walk.playtest.yaml"}`, contract.CodeConflict, "played nothing")
	c.Call("game_step", `{"frames":2,"inputs":[{"action":"right","hold":10}]}`)
	c.Call("game_step", `{"frames":20,"inputs":[{"frame":1,"click":"Ui/Box/Name"},{"frame":2,"text":"no: [1], #\"é\n"}],"watch":["Hero:position"]}`)
	c.Call("game_node_patch", `{"node":".","method":"later","arguments":[{"type":"float","value":0.095}]}`)
	c.Call("game_step", `{"until":{"signal":".:rang"},"watch":["Ui/Box/Name:text"]}`)
	c.Call("game_stop", `{}`)
	c.Refused("playtest_save", `{"path":"walk.yaml"}`, contract.CodeInvalidInput, ".playtest.yaml")
	c.Call("playtest_save", `{"path":"tests/walk.playtest.yaml"}`)
	want := `version: 1
scene: res://main.tscn
seed: 5
steps:
  - frames: 22
    inputs:
      - {action: right, hold: 10}
      - {frame: 3, click: Ui/Box/Name}
      - {frame: 4, text: "no: [1], #\"é\n"}
    expect:
      - {property: 'Hero:position', value: {type: Vector2, value: [30, 150]}}
  - patch: {node: ., method: later, arguments: [{type: float, value: 0.095}]}
  - frames: 600
    until: {signal: '.:rang'}
    expect:
      - {property: 'Ui/Box/Name:text', value: {type: String, value: 'no: [1], #"é'}}
`
	if got := c.Read("tests/walk.playtest.yaml"); got != want {
		t.Errorf("saved:\n%s\nwant:\n%s", got, want)
	}
	c.Refused("playtest_save", `{"path":"tests/walk.playtest.yaml"}`, contract.CodeConflict)
	c.Put("tests/as saved.playtest.yaml", "\ufeff"+strings.ReplaceAll(strings.TrimSpace(want), "\n", "\r\n"))
	c.Call("playtest_run", `{}`).Says("2 passed, 0 failed", "28 frames")

	c.Put("main.gd", strings.Replace(c.Read("main.gd"), "* 60 *", "* 120 *", 1))
	c.Call("playtest_run", `{"paths":["tests/walk.playtest.yaml"]}`).Says("0 passed, 1 failed", "walk.playtest.yaml:5, step 0, frame 22",
		`expected: Hero:position == {"type":"Vector2","value":[30,150]}`, `actual:   {"type":"Vector2","value":[40,150]}`)
}

func TestEveryValueSurvivesSaving(t *testing.T) {
	c := lab(t)
	c.Put("always.gd", `extends Node
@onready var values := [1e300, -0.0, 0.1 + 0.2, INF, NAN, 9007199254740993, "123", "null", "2001-01-01", "0x10", "", "a\tb\u0085\u2028", &"name", ^"a/b",
	Vector3(0.1, 1e-20, 3e20), Color.CORAL, Transform2D(1, Vector2.ONE), {1: [null], "k": true}, PackedFloat32Array([0.1]),
	PackedByteArray([1]), self, get_script(), RefCounted.new(), get_name, RID()]
`)
	c.Call("game_start", `{"headless":true}`)
	c.Call("game_step", `{"watch":["Always:values"]}`).Says("9007199254740993")
	c.Call("playtest_save", `{"path":"values.playtest.yaml"}`)
	c.Call("playtest_run", `{}`).Says("1 passed")
}

func TestTwentyRunsAgreeUnlessTheGameHasItsOwnGenerator(t *testing.T) {
	c := lab(t)
	c.Put("steady.playtest.yaml", `version: 1
steps:
  - frames: 120
    inputs: [{action: right, hold: 50}, {frame: 9, key: Space}]
    expect:
      - {property: '.:walk', op: '>', value: {type: int, value: 0}}
      - {property: 'Dice:first', op: '>', value: {type: int, value: 0}}
`)
	c.Put("wandering.playtest.yaml", "version: 1\nsteps: [{patch: {node: ., method: wander}}]")
	c.Call("playtest_run", `{"runs":20}`).Says("ok   res://steady", "wandering.playtest.yaml: the game does not repeat: run 2", "the node Hero")
}

func TestFailuresSayWhereAndWhy(t *testing.T) {
	c := lab(t)
	const stumble = "patch: {node: ., properties: {each_frame: {type: String, value: stumble}}}"
	cases := map[string][2]string{
		"error":      {"steps: [{frames: 3}, {" + stumble + ", frames: 9}]", "step 1, frame 4: the game raised an error"},
		"allowed":    {"allowErrors: [null value]\nsteps: [{" + stumble + ", frames: 2}]", "ok "},
		"expected":   {"steps: [{" + stumble + ", frames: 2, expectError: null value}]", "ok "},
		"unraised":   {"steps: [{frames: 2, expectError: null value}]", "was not raised"},
		"wait":       {"steps: [{frames: 7, until: {signal: '.:rang'}}]", "frame 7: the wait ran out"},
		"quiet":      {"steps: [{frames: 7, expect: [{signal: '.:rang', absent: true}, {node: Guest, absent: true}]}]", "ok "},
		"nobody":     {"steps: [{expect: [{signal: 'Nobody:rang', absent: true}]}]", "does not hold"},
		"quit":       {"steps: [{patch: {node: ., method: leave}, frames: 9}]", "exit status 3"},
		"field":      {"steps:\n  - frames: 1\n  - frame: 2", "line 4, playtest.steps.1: additionalProperties 'frame' not allowed"},
		"value":      {"steps:\n  - expect: [{property: 'a:b', value: {type: Vector2, value: [1]}}]", "line 3: steps[0]: expect[0]"},
		"no picture": {"steps: [{screenshot: {path: none.png}}]", "not_found"},
		"syntax":     {"steps: [", "not YAML"},
	}
	for name, test := range cases {
		c.Put(name+".playtest.yaml", "version: 1\n"+test[0])
	}
	c.Put("future.playtest.yaml", "version: 2\nacts: []")
	c.Put("empty.playtest.yaml", "")
	cases["future"], cases["empty"] = [2]string{1: "its version is 2"}, [2]string{1: "expected object"}
	result := c.Call("playtest_run", `{}`)
	result.Says("3 passed, 11 failed")
	for name, test := range cases {
		for line := range strings.Lines(result.Text) {
			if strings.Contains(line, "res://"+name+".playtest.yaml") && !strings.Contains(line, test[1]) {
				t.Errorf("want %q in %s", test[1], line)
			}
		}
	}
	c.Call("playtest_run", `{"playtest":{"version":1,"steps":[{"expect":[{"node":"Hero"}]}]}}`).Says("1 passed")
}

func TestScreenshotsAreExpected(t *testing.T) {
	testkit.Xvfb(t)
	c := lab(t)
	c.Call("game_start", `{}`)
	c.Call("game_step", `{"inputs":[{"action":"right","hold":10}]}`)
	c.Call("game_screenshot", `{"maxSize":100}`)
	c.Call("playtest_save", `{"path":"look.playtest.yaml","screenshots":true}`).Says("look.screenshots/1.png")
	c.Call("playtest_run", `{}`).Says("1 passed")
	c.Put("main.tscn", strings.Replace(c.Read("main.tscn"), "Color(1, 0, 0, 1)", "Color(0, 1, 0, 1)", 1))
	failed := c.Call("playtest_run", `{}`)
	if failed.Says("frame 11: the screenshot differs", "1600 pixels", "(40,280)-(80,320)"); len(failed.Images) != 1 {
		t.Errorf("the failure has %d pictures", len(failed.Images))
	}
}

func TestThePlaytestInTheManualPasses(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile(filepath.Join(testkit.Repo(), "docs", "playtests.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(manual), "```yaml\n")
	example, _, _ = strings.Cut(example, "```")
	c := mcptest.Example(t).Serve(mcptest.WithGodot(testkit.Godot(t)), mcptest.WithProfile(contract.ProfileFull))
	c.Put("coins.playtest.yaml", example)
	c.Call("playtest_run", `{}`).Says("1 passed, 0 failed")
}

func TestTheCommandReportsToCI(t *testing.T) {
	c := lab(t)
	report := filepath.Join(t.TempDir(), "reports", "junit.xml")
	run := func(arguments ...string) (string, int) {
		output, err := c.Command(append([]string{"playtest", "--godot", testkit.Godot(t), "--junit", report}, arguments...)...).CombinedOutput()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok {
			return string(output), exit.ExitCode()
		}
		return string(output), 0
	}
	if output, code := run(); code != 1 || !strings.Contains(output, "no file that ends in") {
		t.Errorf("with no playtest: %d, %s", code, output)
	}
	c.Put("good.playtest.yaml", "version: 1\nsteps: [{frames: 5}]")
	c.Put("bad.playtest.yaml", "version: 1\nsteps: [{frames: 5, expect: [{property: '.:ticks', op: '<', value: {type: int, value: 2}}]}]")
	if output, code := run(filepath.Join(c.Dir, "good.playtest.yaml")); code != 0 {
		t.Errorf("a playtest that passes: %d, %s", code, output)
	}
	if output, code := run("--profile", "read"); code != 1 || !strings.Contains(output, "permission_denied") {
		t.Errorf("in the read profile: %d, %s", code, output)
	}
	output, code := run()
	var junit struct {
		Failures []string `xml:"testsuite>testcase>failure"`
	}
	data, _ := os.ReadFile(report)
	if err := xml.Unmarshal(data, &junit); err != nil || code != 1 || len(junit.Failures) != 1 || !strings.Contains(junit.Failures[0], "frame: 5\nexpected: .:ticks <") {
		t.Errorf("a playtest that fails: %d, %v, %s\n%s", code, err, output, data)
	}
}
