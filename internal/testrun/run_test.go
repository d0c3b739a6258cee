package testrun_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

type args = mcptest.Args

// suites is written for either framework.
const suites = `
-- thing.gd --
static func boom() -> void:
	var nothing = null
	nothing.explode()
-- test/good, é/test_good.gd --
extends BASE
func test_jumps() -> void:
	EXPECT("a", "a")
func test_lands() -> void:
	EXPECT("b", "b")
-- test/bad/test_bad.gd --
extends BASE
func test_sound() -> void:
	EXPECT("a", "a")
func test_twice() -> void:
	EXPECT("", "<&]]>")
	EXPECT("", "second")
func test_error() -> void:
	load("res://thing.gd").boom()
SKIPPED
-- test/test_hook.gd --
extends BASE
func HOOK() -> void:
	EXPECT("", "setup")
func test_sound() -> void:
	EXPECT("a", "a")
-- test/test_broken.gd --
extends BASE
func test_sound() -> void:
	no_such_function()
-- test/test_skipped.gd --
extends BASE
SKIPPED
-- test/test_empty.gd --
extends BASE
-- test/test_ends.gd --
extends BASE
func test_dies() -> void:
	OS.kill(OS.get_process_id())
func test_hangs() -> void:
	OS.delay_msec(600000)
`

type dialect struct {
	name, variable, folder string
	words                  *strings.Replacer
}

var dialects = []dialect{
	{"gut", "GODOT_MCP_GUT", "addons/gut", strings.NewReplacer(
		"BASE", "GutTest", "EXPECT", "assert_eq", "HOOK", "before_all", "SKIPPED", "func test_later() -> void:\n\tpending()")},
	{"gdunit4", "GODOT_MCP_GDUNIT4", "addons/gdUnit4", strings.NewReplacer(
		"BASE", "GdUnitTestSuite", "EXPECT", "assert_str", `", "`, `").is_equal("`, "HOOK", "before", "SKIPPED", "func test_later(do_skip := true) -> void:\n\tpass")},
}

// project has the real framework if the dialect's variable names its folder, and else a stand-in.
func (d dialect) project(t *testing.T) *mcptest.Project {
	t.Helper()
	p := mcptest.NewProject(t, d.words.Replace(suites))
	d.install(t, p)
	return p
}

func (d dialect) install(t *testing.T, p *mcptest.Project) {
	t.Helper()
	source := os.Getenv(d.variable)
	if source == "" {
		source = filepath.Join("testdata", d.name, d.folder)
	}
	if err := os.CopyFS(filepath.Join(p.Dir, d.folder), os.DirFS(source)); err != nil {
		t.Fatal(err)
	}
}

func summary(r *api.TestRunResult) string {
	var places []string
	for _, failure := range r.Failures {
		places = append(places, fmt.Sprintf(" %s:%d", strings.TrimPrefix(failure.File, "res://"), failure.Line.Value))
	}
	slices.Sort(places)
	return fmt.Sprintf("%s %d/%d/%d%s", r.Outcome, r.Passed, r.Failed, r.Skipped, strings.Join(places, ""))
}

func TestOutcomes(t *testing.T) {
	for _, d := range dialects {
		t.Run(d.name, func(t *testing.T) {
			t.Parallel()
			c := d.project(t).Serve(mcptest.WithProfile(contract.ProfileFull), mcptest.WithGodot(testkit.Godot(t)))
			run := func(arguments args, want string, says ...string) {
				t.Helper()
				result := c.Await(contract.ToolTestRun, arguments)
				if got := summary(mcptest.As[api.TestRunResult](result)); got != want {
					t.Errorf("%v gave %q, want %q:\n%s", arguments, got, want, result.Text)
				}
				result.Says(says...)
			}
			in := func(paths ...string) args { return args{"paths": paths} }
			run(in("test/good, é", "res://test/good, é/test_good.gd"), "passed 2/0/0")
			before := c.Files()
			run(args{"test": "jump"}, "passed 1/0/0")
			run(in("test/bad"), "failed 1/2/1 test/bad/test_bad.gd:5 test/bad/test_bad.gd:6 thing.gd:3", "<&]]>", "second", "(test_twice)", "explode")
			run(in("test/test_hook.gd"), "failed 1/0/0 test/test_hook.gd:3", "setup")
			run(in("test/test_broken.gd", "test/good, é"), "failed 2/0/0 test/test_broken.gd:3", "no_such_function")
			run(in("test/test_broken.gd"), "failed 0/0/0 test/test_broken.gd:3")
			run(in("test/test_skipped.gd"), "no_tests 0/0/1")
			run(in("test/test_empty.gd"), "no_tests 0/0/0")
			run(args{"test": "dies"}, "crashed 0/0/0", "test_dies of res://test/test_ends.gd")
			run(args{"test": "hangs", "timeoutSeconds": 1}, "timed_out 0/0/0")
			c.Holds(before)
			if d.name == "gut" {
				c.Put(".gutconfig.json", `{"dirs": ["res://test/good, é"], "selected": "nothing"}`)
				run(args{}, "passed 2/0/0")
			}
			c.Put("test/BaselessTest.gd", "extends NoSuchBase\n")
			run(in("test/BaselessTest.gd", "test/good, é"), "failed 2/0/0 test/BaselessTest.gd:1")
			c.Remove("test/BaselessTest.gd")
			c.Put(d.folder+map[string]string{"gut": "/gut_cmdln.gd", "gdunit4": "/bin/GdUnitCmdTool.gd"}[d.name], "extends SceneTree\nfunc _init() -> void:\n\tpush_error('no start')\n\tquit(0)\n")
			run(args{"test": "jump"}, "crashed 0/0/0", "no start")
		})
	}
}

func TestWhatNeedsNoRun(t *testing.T) {
	p := mcptest.NewProject(t, "-- test/test_a.gd --\nextends GutTest\n-- test/b_test.gd --\nextends GdUnitTestSuite\n-- src/a.gd --\n")
	c := p.Serve(mcptest.WithProfile(contract.ProfileFull))
	c.Refused(contract.ToolTestRun, args{}, contract.CodeNotFound, "res://addons/gut")
	for _, d := range dialects {
		d.install(t, p)
	}
	c.Refused(contract.ToolTestRun, args{}, contract.CodeInvalidInput, "Give framework")
	c.Refused(contract.ToolTestRun, args{"paths": []string{"test/tset_a.gd"}}, contract.CodeNotFound, "res://test/test_a.gd")
	c.Call(contract.ToolTestRun, args{"paths": []string{"src"}}).Says("NO TESTS")
	p.Serve().Refused(contract.ToolTestRun, args{}, contract.CodePermissionDenied)
}
