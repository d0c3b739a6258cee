package bench_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

// adder returns a sampler that adds count nodes to the scene in one call. Each call has a rotation
// or a position of its own, so that no cache of answers can serve it.
func (s server) adder(p *mcptest.Project, scene string, count int, properties func(serial int) mcptest.Args) func() time.Duration {
	return func() time.Duration {
		operations := make([]mcptest.Args, count)
		for i := range operations {
			serial++
			operations[i] = mcptest.Args{"op": "add_node", "parent": ".", "type": "Node2D", "name": fmt.Sprint("Added", serial), "properties": properties(serial)}
		}
		_, took := s.call(contract.ToolSceneBatchApply, mcptest.Args{"path": scene, "expectedSha256": p.Sum(scene), "operations": operations})
		s.mustHave(p, scene, fmt.Sprint("Added", serial))
		return took
	}
}

func positioned(serial int) mcptest.Args {
	return mcptest.Args{"position": mcptest.Tagged("Vector2", []int{serial, 4})}
}

// Only the engine knows what this setter stores.
func rotated(serial int) mcptest.Args {
	return mcptest.Args{"rotation_degrees": mcptest.Tagged("float", serial)}
}

func (s server) peerAdder(p *mcptest.Project, scene string) func() time.Duration {
	return func() time.Duration {
		serial++
		name := fmt.Sprint("Added", serial)
		_, took := s.call("add_node", mcptest.Args{
			"projectPath": p.Dir, "scenePath": scene, "nodeType": "Node2D", "nodeName": name,
			"properties": mcptest.Args{"position": mcptest.Args{"x": serial, "y": 4}},
		})
		s.mustHave(p, scene, name)
		return took
	}
}

func (s server) mustHave(p *mcptest.Project, scene, node string) {
	s.b.Helper()
	if !strings.Contains(p.Read(scene), `[node name="`+node+`"`) {
		s.b.Fatalf("%s was not saved in %s", node, scene)
	}
}

func BenchmarkEdit(b *testing.B) {
	ours, scenes := game(b)
	ours.Godot("--import")
	theirs := mcptest.CopyProject(b, ours.Dir)
	s, peer := serve(b, ours), connect(b, peerCommand(b))

	outline, _ := s.call(contract.ToolSceneTreeGet, mcptest.Args{"path": scenes[1]})
	report(b, "Outline of "+scenes[1], float64(utf8.RuneCountInString(outline.Text))/1e3, "thousand characters", atMost(11), "")
	for _, scene := range scenes {
		took := medians(15, peer.peerAdder(theirs, scene), s.adder(ours, scene, 1, positioned), s.adder(ours, scene, 1, rotated))
		reportRatio(b, "Add a node to "+scene+": peer / godot-mcp", took[0], took[1], atLeast(50))
		reportRatio(b, "The same through the warm helper", took[0], took[2], atLeast(30))
	}
	report(b, "Peak memory of the server over those edits", s.peakMB(), "MB", atMost(60), "")
}

func BenchmarkBatch(b *testing.B) {
	p, scenes := game(b)
	s, original := serve(b, p), p.Read(scenes[1])
	fromOriginal := func(count int) func() time.Duration {
		add := s.adder(p, scenes[1], count, positioned)
		return func() time.Duration {
			p.Put(scenes[1], original)
			return add()
		}
	}
	took := medians(9, fromOriginal(1000), fromOriginal(1))
	reportRatio(b, "1,000 operations / one, on "+scenes[1], took[0], took[1], atMost(50))
}

func BenchmarkSceneSize(b *testing.B) {
	sizes := []int{500, 5000, 50000}
	var servers []server
	var samplers []func() time.Duration
	for _, nodes := range sizes {
		p := mcptest.NewProject(b, "-- big.tscn --\n"+sceneOf(nodes))
		s := serve(b, p)
		servers, samplers = append(servers, s), append(samplers, s.adder(p, "big.tscn", 1, positioned))
	}
	took := medians(7, samplers...)
	for i := 1; i < len(sizes); i++ {
		what := fmt.Sprintf("An edit among %d nodes / among %d", sizes[i], sizes[i-1])
		large, small := servers[i].peakMB(), servers[i-1].peakMB()
		reportRatio(b, what+": time", took[i], took[i-1], atMost(12))
		report(b, what+": memory", large/small, "times", atMost(12), fmt.Sprintf("%.0f MB / %.0f MB", large, small))
	}
}

// sceneOf spells a tree in which each node has ten children, depth first as Godot saves it.
func sceneOf(nodes int) string {
	var text strings.Builder
	text.WriteString("[gd_scene format=3]\n\n[node name=\"Root\" type=\"Node2D\" unique_id=1]\n")
	var children func(parent int, path string)
	children = func(parent int, path string) {
		for id := parent*10 + 1; id <= parent*10+10 && id < nodes; id++ {
			fmt.Fprintf(&text, "\n[node name=\"N%d\" type=\"Node2D\" parent=%q unique_id=%d]\nposition = Vector2(%d, 1)\n", id, path, id+1, id)
			children(id, strings.TrimPrefix(fmt.Sprintf("%s/N%d", path, id), "./"))
		}
	}
	children(0, ".")
	return text.String()
}
