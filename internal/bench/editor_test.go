package bench_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

// The slowest setting of the editor's own, which it uses while it lacks the focus.
const unfocused = "OS.low_processor_usage_mode_sleep_usec = 100000"

func withEditor(b *testing.B, p *mcptest.Project) (server, *mcptest.Editor) {
	s := serve(b, p)
	s.call(contract.ToolEditorAddonInstall, mcptest.Args{"enable": true})
	person := p.OpenEditor()
	person.Do(unfocused)
	return s, person
}

func BenchmarkEditorEdit(b *testing.B) {
	p, scenes := game(b)
	s, person := withEditor(b, p)
	bareSave := func() time.Duration {
		took, _ := strconv.Atoi(person.Do(`var start := Time.get_ticks_usec()
EditorInterface.save_scene_as(root.scene_file_path, false)
var took := Time.get_ticks_usec() - start
await frames()
return took`))
		return time.Duration(took) * time.Microsecond
	}
	for i, scene := range scenes {
		s.call(contract.ToolEditorSceneOpen, mcptest.Args{"path": scene})
		add := s.adder(p, scene, 1, positioned)
		alone := func() time.Duration {
			person.Do("await frames()")
			return add()
		}
		took, others := medians(41, add)[0], medians(15, alone, bareSave)
		report(b, "Add a node to "+scene+" in the editor and save, in a run of calls", took.Seconds()*1e3, "ms", atMost([]float64{20, 30}[i]),
			fmt.Sprintf("with frames between the calls: %.1f ms; the editor's bare save: %.1f ms", others[0].Seconds()*1e3, others[1].Seconds()*1e3))
	}
	took := medians(51, func() time.Duration {
		_, took := s.call(contract.ToolEditorStatusGet, mcptest.Args{})
		return took
	})
	report(b, "A run of calls to an unfocused editor", 1/took[0].Seconds(), "a second", atLeast(100), "it draws 10 frames a second")
}

func BenchmarkEditorIdle(b *testing.B) {
	p, _ := game(b)
	s, person := withEditor(b, p)
	s.call(contract.ToolEditorStatusGet, mcptest.Args{})
	idle := func(enabled bool) func() time.Duration {
		return func() time.Duration {
			person.Do("if EditorInterface.is_plugin_enabled(\"godot_mcp\") != %t:\n\tEditorInterface.set_plugin_enabled(\"godot_mcp\", %[1]t)", enabled)
			time.Sleep(3 * time.Second) // the editor saves its settings and its layout
			start := processorTime(b, person.Cmd.Process.Pid)
			time.Sleep(3 * time.Second)
			return (processorTime(b, person.Cmd.Process.Pid) - start) / 3
		}
	}
	took := medians(3, idle(true), idle(false))
	report(b, "What the add-on adds to an idle editor", (took[0]-took[1]).Seconds()*100, "% of a core", atMost(0.2),
		fmt.Sprintf("%.2f ms a second with it, %.2f without", took[0].Seconds()*1e3, took[1].Seconds()*1e3))
}

// processorTime is what a process's main thread has run for.
func processorTime(b *testing.B, pid int) time.Duration {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/schedstat", pid))
	if err != nil {
		b.Skip("processor time is read from Linux's /proc")
	}
	nanoseconds, _ := strconv.Atoi(strings.Fields(string(text))[0])
	return time.Duration(nanoseconds)
}
