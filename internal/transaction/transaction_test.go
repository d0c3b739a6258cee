package transaction_test

import (
	"encoding/base64"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

type args = mcptest.Args

const apply = contract.ToolTransactionApply

func step(tool string, arguments any) args { return args{"tool": tool, "arguments": arguments} }

func steps(all ...args) args { return args{"steps": all} }

func create(path, content string) args {
	return step(contract.ToolFileCreate, args{"path": path, "content": content})
}

func replace(path, hash, content string) args {
	return step(contract.ToolFilePatch, withHash(hash, args{"path": path, "change": args{"content": content}}))
}

func move(path, hash, to string) args {
	return step(contract.ToolFileMove, withHash(hash, args{"path": path, "to": to}))
}

func remove(path, hash string) args {
	return step(contract.ToolFileDelete, withHash(hash, args{"path": path, "confirm": true}))
}

func withHash(hash string, arguments args) args {
	if hash != "" {
		arguments["expectedSha256"] = hash
	}
	return arguments
}

const game = `
-- main.tscn --
[gd_scene format=3]

[ext_resource type="Script" path="res://src/main.gd" id="1"]

[node name="Main" type="Node2D"]
script = ExtResource("1")
-- src/main.gd --
extends Node2D
-- notes.md --
old
`

func TestEachStepSeesTheEarlierOnes(t *testing.T) {
	c := mcptest.NewProject(t, game).Serve()
	before := c.Files()
	folder := mcptest.As[api.ProjectFilesListResult](c.Call(contract.ToolProjectFilesList, args{"path": "src"})).SHA256.Value
	call := steps(
		create("src/coin.gd", "class_name Coin\nextends Area2D\n@export var worth := 1\n"),
		step("scene.create", `{"path": "coin.tscn", "rootType": "Coin", "rootName": null}`),
		move("src", folder, "scripts"),
		step(contract.ToolSceneBatchApply, args{"path": "main.tscn", "expectedSha256": c.Sum("main.tscn"), "operations": []args{
			{"op": "instance_scene", "parent": ".", "scene": "coin.tscn", "properties": args{"worth": mcptest.Tagged("int", 5)}},
			{"op": "connect_signal", "node": "Coin", "signal": "body_entered", "target": ".", "method": "_on_coin"},
		}}),
		move("coin.tscn", "", "items/coin.tscn"),
	)
	call["dryRun"] = true
	c.Call(apply, call).Says("Dry run", "+worth = 5")
	c.Holds(before)

	call["dryRun"], call["idempotencyId"] = false, "once"
	result := c.Call(apply, call)
	result.Says("created res://items/coin.tscn", "moved res://src/main.gd to res://scripts/main.gd", "steps[3] scene_batch_apply: operations[1] connect_signal Coin")
	main, coin := c.Read("main.tscn"), c.Read("items/coin.tscn")
	if !strings.Contains(main, `"res://items/coin.tscn"`) || !strings.Contains(main, `"res://scripts/main.gd"`) || !strings.Contains(coin, `"res://scripts/coin.gd"`) {
		t.Errorf("%s\n%s", main, coin)
	}
	c.Call(apply, call).Says("Replayed")
	c.Write(contract.ToolJournalRevert, args{"transactionId": mcptest.As[api.WriteResult](result).TransactionId.Value})
	c.Holds(before)
}

func TestAFailedStepIsNamedAndNothingIsWritten(t *testing.T) {
	c := mcptest.NewProject(t, game).Serve()
	notes, wrong := c.Sum("notes.md"), c.Sum("main.tscn")
	for _, test := range []struct {
		last args
		code contract.Code
		says string
	}{
		{create("new.md", ""), contract.CodeConflict, "already exists"},
		{create("NEW.md", ""), contract.CodeConflict, "one name"},
		{create("../out", ""), contract.CodePermissionDenied, "leaves"},
		{replace("src/main.gd", "", ""), contract.CodeInvalidInput, "expectedSha256 is missing"},
		{replace("src/main.gd", wrong, ""), contract.CodeConflict, "has changed"},
		{replace("notes.md", wrong, ""), contract.CodeConflict, "neither before"},
		{replace("new.md", "abc", ""), contract.CodeInvalidInput, "expectedSha256"},
		{remove("src", ""), contract.CodeInvalidInput, "expectedSha256 is missing"},
		{step(contract.ToolFileDelete, args{"path": "new.md"}), contract.CodePermissionDenied, "confirm"},
		{step(contract.ToolFileCreate, args{"path": "a", "contnet": ""}), contract.CodeInvalidInput, "content"},
		{step(contract.ToolFileCreate, args{"path": "a", "content": "", "dryRun": true}), contract.CodeInvalidInput, "whole transaction"},
		{step("file_craete", args{}), contract.CodeNotFound, "file_create"},
		{step(contract.ToolFileGet, args{"path": "notes.md"}), contract.CodeInvalidInput, "cannot be a step"},
		{step(contract.ToolJournalRevert, args{"transactionId": "x"}), contract.CodeInvalidInput, "cannot be a step"},
		{step(apply, steps(create("a", ""))), contract.CodeInvalidInput, "cannot be a step"},
	} {
		c.Refused(apply, steps(create("new.md", ""), replace("notes.md", notes, "new\n"), test.last), test.code, "steps[2] ", test.says)
	}
	tooMany := make([]args, contract.MaxTransactionSteps+1)
	c.Refused(apply, steps(tooMany...), contract.CodeInvalidInput, "limit")
}

// The model is a map. Few names and many steps give swaps, chains, and paths that are used again.
func TestAnyMixHasTheEffectOfItsStepsInTurn(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	random := rand.New(rand.NewPCG(3, 4))
	name := func() string { return []string{"a", "b", "c", "d/e", "d/f"}[random.IntN(5)] }
	for round := range 40 {
		before := c.Files()
		model, written := maps.Clone(before), map[string]bool{}
		var all []args
		for i := range 8 {
			p, to, content, hash := name(), name(), fmt.Sprintf("%d.%d\n", round, i), ""
			old, exists := model[p]
			_, taken := model[to]
			if exists && !written[p] {
				hash = c.Sum(p)
			}
			switch written[p] = true; {
			case !exists:
				all, model[p] = append(all, create(p, content)), content
			case !taken:
				all, model[to], written[to] = append(all, move(p, hash, to)), old, true
				delete(model, p)
			case random.IntN(3) == 0:
				all, model[p] = append(all, replace(p, hash, content)), content
			default:
				all = append(all, remove(p, hash))
				delete(model, p)
			}
		}
		result := c.Write(apply, steps(all...))
		if c.Holds(model); round%2 == 1 && len(result.Files) > 0 {
			c.Write(contract.ToolJournalRevert, args{"transactionId": result.TransactionId.Value})
			c.Holds(before)
		}
	}
}

func TestAFileEmptiedAndThenMovedStaysEmpty(t *testing.T) {
	c := mcptest.NewProject(t, game).Serve()
	if c.Write(apply, steps(replace("notes.md", c.Sum("notes.md"), ""), move("notes.md", "", "empty.md"))); c.Read("empty.md") != "" {
		t.Errorf("it holds %q", c.Read("empty.md"))
	}
}

func TestAssetsAndSettingsAreStepsToo(t *testing.T) {
	c := mcptest.NewProject(t, game).Serve()
	svg := base64.StdEncoding.EncodeToString([]byte(`<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>`))
	importing := func(path string, scale int) args {
		return step(contract.ToolAssetImportPatch, args{"path": path, "options": args{"svg/scale": mcptest.Tagged("float", scale)}})
	}
	setting := func(hash string, operation args) args {
		return step(contract.ToolProjectSettingsPatch, withHash(hash, args{"operations": []args{operation}}))
	}
	c.Write(apply, steps(
		step(contract.ToolAssetPut, args{"path": "a.svg", "content": svg}),
		importing("a.svg", 2),
		setting(c.Sum("project.godot"), args{"op": "set_main_scene", "path": "main.tscn"}),
		setting("", args{"op": "set_action", "name": "jump", "events": []string{"key:Space"}}),
		move("a.svg", "", "art/a.svg"),
		importing("art/a.svg", 3),
		move("main.tscn", c.Sum("main.tscn"), "start.tscn"),
	))
	settings, options := c.Read("project.godot"), c.Read("art/a.svg.import")
	if !strings.Contains(settings, "jump=") || !strings.Contains(settings, "res://start.tscn") || !strings.Contains(options, "svg/scale=3.0") {
		t.Errorf("%s\n%s", settings, options)
	}
	chunk := step(contract.ToolAssetPut, args{"path": "b.svg", "content": svg, "size": 1000, "sha256": c.Sum("notes.md")})
	c.Refused(apply, steps(chunk), contract.CodeInvalidInput, "cannot be a step")
	c.Refused(apply, steps(step(contract.ToolAssetPut, args{"path": "art/a.svg", "content": svg})), contract.CodeConflict)
	c.Refused(apply, steps(step(contract.ToolProjectCreate, args{"name": "B", "folder": "b"})), contract.CodeConflict, "steps[0]")
}

func TestAStepCannotReachPastTheToolsets(t *testing.T) {
	c := mcptest.NewProject(t, game).Start("--toolsets", "journal")
	c.Refused(apply, steps(create("a.md", "")), contract.CodePermissionDenied, "steps[0] file_create", "toolset")
}
