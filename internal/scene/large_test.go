package scene_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

func TestALargeSceneIsAlwaysReadAsItIsNow(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	text.WriteString("[gd_scene format=3]\n\n[ext_resource type=\"PackedScene\" path=\"res://part.tscn\" id=\"1\"]\n\n[node name=\"Root\" type=\"Node\"]\n")
	for i := range 8000 {
		fmt.Fprintf(&text, "\n[node name=\"N%d\" type=\"Node2D\" parent=\".\"]\n", i)
	}
	text.WriteString("\n[node name=\"Last\" parent=\".\" instance=ExtResource(\"1\")]\n\n[node name=\"Cat\" type=\"Node\" parent=\"Last\"]\n")
	p := mcptest.NewProject(t, "")
	c, last := p.Serve(), mcptest.Args{"path": "big.tscn", "node": "Last"}
	shows := func(mentions ...string) {
		t.Helper()
		var readers sync.WaitGroup
		for range 4 {
			readers.Go(func() { c.Call(contract.ToolSceneTreeGet, last).Says(append(mentions, p.Sum("big.tscn"))...) })
		}
		readers.Wait()
	}
	part := func(class string) {
		p.Put("part.tscn", "[gd_scene format=3]\n\n[node name=\"Part\" type=\""+class+"\"]\n")
	}

	p.Put("big.tscn", text.String())
	part("Timer")
	shows("Cat", "Timer")
	part("Label")
	shows("Cat", "Label")
	p.Put("big.tscn", strings.Replace(text.String(), "Cat", "Dog", 1))
	shows("Dog")
	c.Write(contract.ToolSceneBatchApply, mcptest.Args{
		"path": "big.tscn", "expectedSha256": p.Sum("big.tscn"), "dryRun": true, "operations": []mcptest.Args{{"op": "rename_node", "node": "Last/Dog", "name": "Fox"}},
	})
	shows("Dog")
	p.Put("big.tscn", p.Read("big.tscn")+"[node")
	c.Refused(contract.ToolSceneTreeGet, last, contract.CodeInvalidInput, "damaged")
	p.Remove("big.tscn")
	c.Refused(contract.ToolSceneTreeGet, last, contract.CodeNotFound)
}
