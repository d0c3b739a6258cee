package bench_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

type args = mcptest.Args

// job is one use of a tool.
type job struct {
	tool, variant string
	// begin runs once for each warm server. arguments runs before each call, and end after it.
	// The clock sees none of them.
	begin     func(door)
	arguments func(door) args
	end       func(door)
	// says is a regular expression that the right result matches.
	says string
	// floor is the job's reads and its time in the engine. What a write costs comes from its result.
	// coldFloor is what a new process has to do besides.
	floor, coldFloor []chore
	// peer prepares a call to the peer's nearest tool.
	peer func(peer server) (tool string, arguments args)

	flags []string
	// deletesKept says that the journal has a copy of each deleted file already, so the disk frees one.
	deletesKept bool
	// isSlow spares the call that warms a server up, where each starts an engine of its own.
	isSlow bool
	// needsServer is for a job on what only a running server holds. needsSession rules out the shell too.
	needsServer, needsSession bool
	// anew makes the state that each server starts in, and returns the project's folder.
	anew func() string
}

func (j job) name() string { return strings.TrimSpace(j.tool + " " + j.variant) }

func always(arguments args) func(door) args { return func(door) args { return arguments } }

func (g *ground) jobs() []job {
	return slices.Concat(g.readingJobs(), g.writingJobs(), g.largeJobs(), g.engineJobs(), g.editorJobs())
}

func TestEveryToolHasAJob(t *testing.T) {
	jobs := (&ground{subjects: exampleSubjects, isLarge: true}).jobs()
	for _, tool := range registry.Tools {
		if !slices.ContainsFunc(jobs, func(j job) bool { return j.tool == tool.Name }) {
			t.Errorf("the benchmark does not time %s", tool.Name)
		}
	}
	for _, j := range jobs {
		if j.says == "" {
			t.Errorf("the benchmark does not check the result of %s", j.name())
		}
	}
}

func BenchmarkTools(b *testing.B) {
	for _, size := range []struct {
		name string
		make func(*testing.B) *ground
	}{{"Small", smallGround}, {"Large", largeGround}} {
		b.Run(size.name, func(b *testing.B) {
			g := size.make(b)
			g.ask(shell(g.command), contract.ToolFileCreate, args{"path": "notes/first.txt", "content": "This starts the journal.\n"})
			g.Put("notes/least.txt", "\n")
			fmt.Printf("\n| %s project | Floor | stdio | HTTP | `call` | Cold floor | stdio | HTTP | `call` | Peer |\n|---|%s\n", size.name, strings.Repeat("--:|", 9))
			for _, j := range g.jobs() {
				b.Run(strings.ReplaceAll(j.name(), " ", "_"), func(b *testing.B) {
					g.b = b
					g.measure(j)
				})
			}
		})
	}
}

// samples are the times of one job.
type samples struct {
	floor, coldFloor, opening, closing, peer []time.Duration
	// command is the least call from the shell: relayed to a warm server, and cold.
	command    [2][]time.Duration
	warm, cold [3][]time.Duration
}

const (
	overStdio = iota
	overHTTP
	fromShell
)

// repeat takes as many samples as fit in a quarter of a second, up to 25. It takes 3 unless they are very slow.
func repeat(sample func()) {
	start := time.Now()
	for taken := 0; taken < 3 && time.Since(start) < 3*time.Second || taken < 25 && time.Since(start) < time.Second/4; taken++ {
		sample()
	}
}

func (g *ground) measure(j job) {
	var s samples
	tool := registry.Tools[slices.IndexFunc(registry.Tools, func(t *registry.Tool) bool { return t.Name == j.tool })]
	usesJournal := tool.Toolset == "journal" || slices.Contains(tool.Adds, contract.FieldDryRun)
	sample := func(d door) time.Duration { return g.timeCall(j, d, j.arguments(d), &s) }
	for way := range s.warm {
		if way == fromShell && j.needsSession {
			continue
		}
		if j.anew == nil {
			g.withServer(j, way, func(d door) {
				if !j.isSlow {
					sample(d)
				}
				repeat(func() { s.warm[way] = append(s.warm[way], sample(d)) })
				if way == fromShell {
					s.command[0] = g.commandCost()
				}
			})
		} else {
			repeat(func() { g.withServer(j, way, func(d door) { s.warm[way] = append(s.warm[way], sample(d)) }) })
		}
		if j.needsServer || j.needsSession {
			continue
		}
		repeat(func() {
			command := g.commandFor(j)
			arguments, d := j.arguments(command), g.open(way, command)
			s.cold[way] = append(s.cold[way], g.timeCall(j, d, arguments, &s))
			d.close()
			var opening, closing time.Duration
			if usesJournal {
				opening, closing = g.bareJournal()
			}
			s.coldFloor = append(s.coldFloor, total(j.coldFloor)+total(modelsOf(tool))+opening)
			s.opening, s.closing = append(s.opening, opening), append(s.closing, closing)
		})
	}
	s.command[1] = g.commandCost()
	if j.peer != nil {
		s.peer = g.timePeer(j)
	}
	g.printRow(j, &s, !j.needsServer || tool.Toolset != "editor" && j.variant != inTheEditor)
}

// modelsOf gives what a new process has to read of the engine's models, for a tool.
func modelsOf(tool *registry.Tool) []chore {
	switch {
	case tool.Toolset == "scenes", tool.Name == contract.ToolProjectCheck, tool.Name == contract.ToolProjectSearch:
		return []chore{classModel}
	case strings.HasPrefix(tool.Name, "asset_"), strings.HasPrefix(tool.Name, "project_settings_"), tool.Toolset == "ship":
		return []chore{optionModel}
	}
	return nil
}

// commandCost is what the least of calls takes from the shell: the start of the process, and its way to the owner.
func (g *ground) commandCost() (times []time.Duration) {
	repeat(func() {
		_, took := shell(g.command).try(contract.ToolFileGet, args{"path": "notes/least.txt"})
		times = append(times, took)
	})
	return times
}

func (g *ground) commandFor(j job) shell {
	if g.served = g.Dir; j.anew != nil {
		g.served = j.anew()
	}
	flags := append([]string{"--project", g.served}, j.flags...)
	return func(arguments ...string) *exec.Cmd { return g.command(append(arguments, flags...)...) }
}

func (g *ground) open(way int, command shell) door {
	switch way {
	case overStdio:
		return connect(g.b, command("serve"))
	case overHTTP:
		return serveHTTP(g.b, command("serve"))
	}
	return command
}

// withServer gives a door to a warm server. The shell's calls are relayed to it.
func (g *ground) withServer(j job, way int, use func(door)) {
	command := g.commandFor(j)
	d := g.open(way%fromShell, command)
	defer d.close()
	d.try(contract.ToolEditorStatusGet, args{}) // It now owns the project.
	if way == fromShell {
		d = command
	}
	if j.begin != nil {
		j.begin(d)
	}
	use(d)
}

// timeCall takes one sample of a job, and beside it one of its floor.
func (g *ground) timeCall(j job, d door, arguments args, s *samples) time.Duration {
	floor := total(j.floor)
	result, took := d.try(j.tool, arguments)
	if result.IsError || !regexp.MustCompile(j.says).MatchString(result.Text+string(result.JSON)) {
		g.b.Fatalf("%s should say %q: %.2000s", j.name(), j.says, cmp.Or(result.Text, string(result.JSON)))
	}
	var written api.WriteResult
	if json.Unmarshal(result.JSON, &written) == nil && written.TransactionId.Set {
		floor += g.writing(g.served, &written, j.deletesKept)
	}
	if s.floor = append(s.floor, floor); j.end != nil {
		j.end(d)
	}
	return took
}

func (g *ground) timePeer(j job) (times []time.Duration) {
	g.mustBeImported()
	// The peer has no way to ask for a game without a window.
	headless, command := filepath.Join(g.scratch, "headless"), peerCommand(g.b)
	check(os.WriteFile(headless, fmt.Appendf(nil, "#!/bin/sh\nexec '%s' --headless \"$@\"\n", testkit.Godot(g.b)), 0o700))
	command.Env = append(command.Env, "GODOT_PATH="+headless)
	peer := connect(g.b, command)
	defer peer.Kill()
	defer peer.try("stop_project", args{})
	peer.call(j.peer(peer))
	repeat(func() {
		_, took := peer.call(j.peer(peer))
		times = append(times, took)
	})
	return times
}

// printRow puts in bold, and fails on, each time past three times its floor plus a millisecond.
func (g *ground) printRow(j job, s *samples, isHeld bool) {
	row := []string{strings.TrimSpace("`" + j.tool + "` " + j.variant)}
	add := func(times [3][]time.Duration, floor, ofHTTP, ofShell time.Duration) {
		if row = append(row, ""); times[overStdio] != nil {
			row[len(row)-1] = milliseconds(floor)
		}
		for way, taken := range times {
			limit := 3*floor + time.Millisecond + [...]time.Duration{overHTTP: ofHTTP, fromShell: ofShell}[way]
			switch {
			case taken == nil:
				row = append(row, "")
			case isHeld && median(taken) > limit:
				g.b.Fail()
				row = append(row, "**"+milliseconds(median(taken))+"**")
			default:
				row = append(row, milliseconds(median(taken)))
			}
		}
	}
	add(s.warm, median(s.floor), 0, max(median(s.command[0]), median(s.command[1])))
	// An HTTP server has opened the journal before it gives its address.
	add(s.cold, median(s.floor)+median(s.coldFloor), -3*median(s.opening), 3*median(s.closing)+median(s.command[1]))
	if row = append(row, ""); s.peer != nil {
		row[len(row)-1] = milliseconds(median(s.peer))
	}
	fmt.Printf("\n| %s |\n", strings.Join(row, " | "))
}

func milliseconds(d time.Duration) string {
	if d < 10*time.Millisecond {
		return fmt.Sprintf("%.1f", d.Seconds()*1e3)
	}
	return fmt.Sprintf("%.0f", d.Seconds()*1e3)
}
