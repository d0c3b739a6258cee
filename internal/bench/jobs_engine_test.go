package bench_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"time"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/binaryformat"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

// engineJobs need Godot, but not its editor.
func (g *ground) engineJobs() []job {
	start := []chore{g.starting()}
	analyzed := sync.OnceValues(g.analyzing)
	firstCheck := func() time.Duration { first, _ := analyzed(); return first }
	laterCheck := func() time.Duration { _, later := analyzed(); return later }
	helped := func(j job) job {
		j.coldFloor = start
		return j
	}
	return append([]job{
		helped(job{tool: contract.ToolSceneBatchApply, variant: "by a setter", arguments: g.addingNode(g.scene, rotated), says: "rotation", peer: g.peerAddsNode}),
		helped(job{
			tool: contract.ToolResourceUpdate, says: "radius",
			arguments: func(door) args {
				name := fresh(".tres")
				g.Put(name, fmt.Sprintf("[gd_resource type=\"CircleShape2D\" format=3 uid=%q]\n\n[resource]\nradius = %d\n", binaryformat.FormatUID(1<<60+int64(next())), 11+next()))
				return g.changing(name, args{})
			},
			floor: []chore{g.inEngine(`ResourceSaver.save(CircleShape2D.new(), "user://shape.tres")`, `ResourceLoader.load("user://shape.tres", "", ResourceLoader.CACHE_MODE_IGNORE)`)},
		}),
		{tool: contract.ToolScriptCheck, says: `"checked":1,"errors":0`, floor: []chore{laterCheck}, coldFloor: []chore{firstCheck}, arguments: func(door) args {
			g.Put(g.script, fmt.Sprintf("%s# %d\n", g.Read(g.script), next()))
			return args{"path": g.script}
		}},
	}, append(g.gameJobs(), g.shippingJobs()...)...)
}

func (g *ground) gameJobs() []job {
	imported := func(arguments args) func(door) args {
		return func(door) args { g.mustBeImported(); return arguments }
	}
	starting := func(headless bool) func(door) {
		return func(d door) { g.ask(d, contract.ToolGameStart, imported(args{"headless": headless})(d)) }
	}
	lap := func(laps int) chore {
		return func() time.Duration { return bare(g.b, g.Project, "res://"+g.main, laps) }
	}
	playing := func(j job) job {
		j.needsServer, j.begin = true, starting(j.tool != contract.ToolGameScreenshot)
		return j
	}
	stepped := func(d door) {
		starting(true)(d)
		g.ask(d, contract.ToolGameStep, args{"frames": 10, "watch": []string{".:name"}})
	}
	peerRuns := func(server) (string, args) { return "run_project", args{"projectPath": g.Dir} }
	afterRunning := func(tool string) func(server) (string, args) {
		return func(peer server) (string, args) { peer.call(peerRuns(peer)); return tool, args{} }
	}
	const picture = `\d\d+x\d\d+|"width":\d\d`
	var handle string
	return []job{
		{tool: contract.ToolGameStart, peer: peerRuns, arguments: imported(args{"headless": true}), says: g.main, floor: []chore{lap(1)}, end: func(d door) { d.try(contract.ToolGameStop, args{}) }},
		playing(job{tool: contract.ToolGameStep, variant: "1 frame", says: `"frame":[1-9]`, arguments: always(args{"frames": 1}), floor: []chore{once(func() time.Duration { return lap(2)() / longStep })}}),
		playing(job{tool: contract.ToolGameStep, variant: "3,600 frames", says: `"frame":\d\d+00\b`, arguments: always(args{"frames": longStep}), floor: []chore{lap(2)}}),
		playing(job{tool: contract.ToolGameTreeGet, arguments: always(args{"depth": 2}), says: "2D"}),
		playing(job{tool: contract.ToolGameNodePatch, arguments: always(args{"node": ".", "properties": args{"process_priority": mcptest.Tagged("int", 2)}}), says: "process_priority"}),
		playing(job{tool: contract.ToolGameLogsGet, says: `"cursor"`, peer: afterRunning("get_debug_output"), arguments: always(args{})}),
		playing(job{tool: contract.ToolGameScreenshot, says: picture, arguments: always(args{}), floor: []chore{once(func() time.Duration { return g.drawing(g.main, true) })}}),
		{tool: contract.ToolGameStop, needsServer: true, says: `"frame":0`, peer: afterRunning("stop_project"), arguments: func(d door) args { starting(true)(d); return args{} }, floor: []chore{g.quitting()}},
		{tool: contract.ToolSceneScreenshot, isSlow: true, says: picture, arguments: imported(args{"path": g.scene}), floor: []chore{once(func() time.Duration { return g.drawing(g.scene, false) })}},
		{tool: contract.ToolPlaytestSave, needsServer: true, begin: stepped, arguments: func(door) args { return args{"path": fresh(".playtest.yaml")} }, says: "version"},
		{tool: contract.ToolPlaytestRun, says: `^1 passed, 0 failed|"passed":1,"failed":0`, floor: []chore{g.running("--fixed-fps", "60", "--quit-after", "300")}, arguments: func(d door) args {
			g.Put("idle.playtest.yaml", "version: 1\nsteps:\n  - frames: 300\n    expect:\n      - {property: '.:process_priority', value: {type: int, value: 0}}\n")
			return imported(args{"paths": []string{"idle.playtest.yaml"}})(d)
		}},
		{
			// A job is a call that has taken 50 seconds, and this one's script sleeps for them.
			tool: contract.ToolJobGet, needsSession: true, arguments: func(door) args { return args{"jobId": handle, "wait": false} }, says: "running",
			begin: func(d door) {
				g.Put("sleeper.tscn", "[gd_scene format=3]\n\n[sub_resource type=\"GDScript\" id=\"1\"]\nscript/source = \"extends Node\nfunc _process(_delta: float) -> void:\n\tOS.delay_msec(100)\n\"\n\n[node name=\"Sleeper\" type=\"Node\"]\nscript = SubResource(\"1\")\n")
				g.ask(d, contract.ToolGameStart, imported(args{"scene": "sleeper.tscn", "headless": true})(d))
				late, _ := d.try(contract.ToolGameStep, args{"frames": 900})
				handle = regexp.MustCompile(`job-\w+`).FindString(late.Text)
			},
		},
	}
}

func (g *ground) shippingJobs() []job {
	return []job{
		{
			tool: contract.ToolTestRun, says: `"passed":1,"failed":0`,
			arguments: func(door) args {
				if _, err := os.Stat(g.at("addons/gut")); err != nil {
					check(os.CopyFS(g.at("addons/gut"), os.DirFS(filepath.Join(testkit.Repo(), "internal/testrun/testdata/gut/addons/gut"))))
					g.Put("test/test_sum.gd", "extends GutTest\n\n\nfunc test_sum() -> void:\n\tassert_eq(\"a\", \"a\")\n")
					g.Put("gut.json", `{"dirs": ["res://test"], "unit_test_name": "", "junit_xml_file": "user://results.xml"}`)
					g.Godot("--import")
				}
				return args{"paths": []string{"test"}}
			},
			floor: []chore{g.running("--script", "addons/gut/gut_cmdln.gd", "-gconfig=res://gut.json")},
		},
		{
			tool: contract.ToolExportRun, isSlow: true, says: ".pck",
			arguments: func(d door) args {
				g.mustBeImported()
				g.ask(d, contract.ToolExportPresetPatch, g.presetChange(args{
					"custom_template/release": text(testkit.ExportTemplate(g.b, "release")),
					"exclude_filter":          text("library/*,large/*,made/*"),
				}))
				check(os.RemoveAll(g.at("build")))
				return args{"preset": "Linux", "allowErrors": true}
			},
			floor: []chore{once(g.running("--export-release", "Linux", filepath.Join(g.scratch, "game.x86_64")))},
		},
	}
}

// quitting is what the engine's exit adds to its start.
func (g *ground) quitting() chore {
	return once(func() time.Duration {
		times := medians(5, g.running("--quit-after", "1"), func() time.Duration { return bare(g.b, g.Project, "res://"+g.main, 1) })
		return max(0, times[0]-times[1])
	})
}

// drawing has the bare engine draw a scene and encode the picture. It times all of that, or one more frame.
func (g *ground) drawing(scene string, oneMore bool) time.Duration {
	script := filepath.Join(g.scratch, "draw.gd")
	check(os.WriteFile(script, []byte(`extends SceneTree
func _initialize() -> void:
	var start := 0
	for turn in 2:
		start = Time.get_ticks_usec()
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png_to_buffer()
	print("@took ", Time.get_ticks_usec() - start, "us")
	quit()
`), 0o600))
	command := exec.Command(testkit.Xvfb(g.b), "-a", testkit.Godot(g.b), "--path", g.Dir, "--rendering-driver", "opengl3", "--audio-driver", "Dummy", "--script", script, "--scene", scene)
	var printed []byte
	whole := timed(func() { printed = must(command.Output()) })()
	if oneMore {
		return must(time.ParseDuration(string(regexp.MustCompile(`@took (\w+)`).FindSubmatch(printed)[1])))
	}
	return whole
}
