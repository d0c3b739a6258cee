package bench_test

import (
	"time"

	"godot-mcp/gen/contract"
)

const inTheEditor = "in the editor"

// editorJobs have an editor open. Their floor is the editor's own work, without a wait for its next frame.
func (g *ground) editorJobs() []job {
	save := once(func() time.Duration {
		return medians(5, g.inEditor("EditorInterface.save_scene_as(root.scene_file_path, false)"))[0]
	})
	add := func(d door) { g.ask(d, contract.ToolSceneBatchApply, g.addingNode(g.scene, positioned)(d)) }
	scenes := []string{g.scene, g.main}
	jobs := []job{
		{tool: contract.ToolEditorStatusGet, arguments: always(args{}), says: g.scene},
		{tool: contract.ToolEditorSceneTreeGet, arguments: always(args{"depth": 1}), says: "2D"},
		{tool: contract.ToolEditorTypesGet, arguments: always(args{"class": "Timer"}), says: "wait_time"},
		{tool: contract.ToolEditorLogsGet, says: `"cursor"`, arguments: always(args{})},
		{tool: contract.ToolEditorSelectionSet, says: `"selected":1`, arguments: always(args{"nodes": []string{"."}})},
		{tool: contract.ToolEditorSceneOpen, arguments: func(door) args { scenes[0], scenes[1] = scenes[1], scenes[0]; return args{"path": scenes[0]} }, says: ".tscn"},
		{tool: contract.ToolSceneBatchApply, variant: inTheEditor, arguments: g.addingNode(g.scene, positioned), says: "editor", floor: []chore{save}},
		{tool: contract.ToolEditorSceneSave, says: "process_priority", floor: []chore{save}, arguments: func(door) args {
			g.editor().Do("root.process_priority = %d\nEditorInterface.mark_scene_as_unsaved()", next())
			return g.changing(g.scene, args{})
		}},
		{tool: contract.ToolEditorUndo, says: `-\[node name=\\?"Added`, arguments: func(d door) args { add(d); return args{"save": true} }, floor: []chore{save}},
		{tool: contract.ToolEditorRedo, says: `\+\[node name=\\?"Added`, floor: []chore{save}, arguments: func(d door) args {
			add(d)
			g.ask(d, contract.ToolEditorUndo, args{"save": true})
			return args{"save": true}
		}},
		{tool: contract.ToolEditorAddonReload, says: `"editor":\{`, arguments: always(args{})},
	}
	for i := range jobs {
		jobs[i].needsServer = true
		jobs[i].begin = func(d door) {
			g.editor()
			g.ask(d, contract.ToolEditorSceneOpen, args{"path": g.scene})
			save() // The first may rewrite the file.
		}
	}
	return jobs
}
