package files_test

import (
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

func TestGodotLoadsBinaryResourcesAfterAMove(t *testing.T) {
	t.Parallel()
	p := mcptest.NewProject(t, "-- a.tres --\n[gd_resource type=\"Resource\" format=3]\n\n[resource]\nresource_name = \"target\"\n")
	const forms = `{"plain": 0, "packed": ResourceSaver.FLAG_COMPRESS, "relative": ResourceSaver.FLAG_RELATIVE_PATHS}`
	p.Script(`func run() -> void:
	var forms := ` + forms + `
	for form: String in forms:
		var user := Resource.new()
		var inner := Resource.new()
		inner.set_meta("numbers", range(3000))
		user.set_meta("inner", inner)
		user.set_meta("target", load("res://a.tres"))
		ResourceSaver.save(user, "res://%s.res" % form, forms[form])
`)
	c := p.Serve()
	c.Write(contract.ToolFileMove, moving(c, "a.tres", "a longer/päth.tres"))
	output := p.Script(`func run() -> void:
	for form: String in ` + forms + `:
		var user := load("res://%s.res" % form)
		print(user.get_meta("target").resource_path, " ", user.get_meta("inner").get_meta("numbers")[-1])
`)
	if output != strings.Repeat("res://a longer/päth.tres 2999\n", 3) {
		t.Error(output)
	}
}

// The example's main scene has images, classes and an autoload, which Godot finds through its cache.
func TestAGameRunsAfterAMoveAndItsRevertWithNoImport(t *testing.T) {
	t.Parallel()
	p := mcptest.Example(t)
	p.Godot("--import")
	c := p.Serve()
	var moves []args
	for _, name := range []string{"main.tscn", "coin.svg", "score.gd", "player_stats.gd", "player_stats.tres"} {
		moves = append(moves, args{"tool": contract.ToolFileMove, "arguments": moving(c, name, "moved/"+name)})
	}
	result := c.Write(contract.ToolTransactionApply, args{"steps": moves})
	output := p.Godot("--quit-after", "3")
	revert(c, result)
	if output += p.Godot("--quit-after", "3"); mcptest.Complaints(output) != nil {
		t.Error(output)
	}
}
