package bench_test

import (
	"os"

	"godot-mcp/gen/contract"
)

var (
	sceneKinds  = []string{".tscn"}
	searchKinds = []string{".tscn", ".tres", ".gd", ".cs", ".gdshader", ".gdshaderinc", ".godot", ".md", ".json", ".txt", ".svg"}
)

func (g *ground) readingJobs() []job {
	of := func(name string) func(door) args { return always(args{"path": name}) }
	return []job{
		{
			tool: contract.ToolProjectInfoGet, arguments: always(args{}), says: g.main, floor: []chore{g.hashing("project.godot"), g.scanning()},
			peer: func(server) (string, args) { return "get_project_info", args{"projectPath": g.Dir} },
		},
		{tool: contract.ToolProjectFilesList, arguments: always(args{"glob": "**/*.tscn"}), says: ".tscn", floor: []chore{g.scanning()}},
		{tool: contract.ToolProjectSettingsGet, arguments: always(args{}), says: g.main, floor: []chore{g.hashing("project.godot")}},
		{tool: contract.ToolProjectSearch, variant: "text", arguments: always(args{"text": "func _process"}), says: "_process", floor: []chore{g.scanning(searchKinds...)}},
		{tool: contract.ToolProjectSearch, variant: "nodes", arguments: always(args{"type": "Camera2D"}), says: "Camera2D", floor: []chore{g.scanning(sceneKinds...)}},
		{tool: contract.ToolProjectReferencesGet, arguments: of(g.script), says: ".tscn", floor: []chore{g.scanning(textKinds...)}},
		{tool: contract.ToolProjectCheck, arguments: always(args{}), says: `"files":[1-9]`, floor: []chore{g.scanning(textKinds...)}},
		{tool: contract.ToolFileGet, arguments: of(g.script), says: "func ", floor: []chore{g.hashing(g.script)}},
		{tool: contract.ToolAssetStatus, arguments: of(g.image), says: "texture", floor: []chore{g.hashing(g.image + "*")}},
		{tool: contract.ToolScriptOutlineGet, arguments: of(g.script), says: "func", floor: []chore{g.hashing(g.script)}},
		{tool: contract.ToolDocsGet, arguments: always(args{"class": "CharacterBody2D", "member": "move_and_slide"}), says: "move_and_slide", coldFloor: []chore{classReference}},
		{tool: contract.ToolSceneTreeGet, arguments: of(g.scene), says: "2D", floor: []chore{g.opening(g.scene)}},
		{tool: contract.ToolResourceGet, arguments: of(g.resource), says: g.resource, floor: []chore{g.hashing(g.resource)}},
		{tool: contract.ToolJournalList, arguments: always(args{}), says: "tx-"},
		{tool: contract.ToolToolsetsSet, flags: []string{"--dynamic-toolsets"}, needsSession: true, arguments: always(args{"enable": []string{"scenes"}}), says: "scenes"},
	}
}

// largeJobs are those on the huge scenes and the long history.
func (g *ground) largeJobs() []job {
	if !g.isLarge {
		return nil
	}
	jobs := []job{{tool: contract.ToolJournalList, variant: "searching all", arguments: always(args{"path": "never/written.txt"}), says: `"transactions":\[\]`, floor: []chore{g.hashing(".godot-mcp/journal/*.sst")}}}
	for _, scene := range []struct{ path, variant string }{{crowdedScene, "50,000 nodes"}, {heavyScene, "50 MB"}} {
		jobs = append(jobs,
			job{tool: contract.ToolSceneTreeGet, variant: scene.variant, arguments: always(args{"path": scene.path}), says: "Root", floor: []chore{g.hashing(scene.path)}},
			job{tool: contract.ToolSceneTreeGet, variant: scene.variant + ", just changed", says: "Root", floor: []chore{g.hashing(scene.path)}, arguments: func(door) args {
				file := must(os.OpenFile(g.at(scene.path), os.O_WRONLY|os.O_APPEND, 0))
				must(file.WriteString("\n"))
				check(file.Close())
				return args{"path": scene.path}
			}},
			job{tool: contract.ToolSceneBatchApply, variant: scene.variant, arguments: g.addingNode(scene.path, positioned), says: "Added"},
			job{tool: contract.ToolFileGet, variant: scene.variant, arguments: always(args{"path": scene.path, "endLine": 3}), says: "gd_scene", floor: []chore{g.hashing(scene.path)}},
			job{tool: contract.ToolFilePatch, variant: scene.variant, arguments: g.patching(scene.path, "; Note %d\n"), says: "Note"})
	}
	return jobs
}
