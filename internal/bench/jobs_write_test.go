package bench_test

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

// fresh names a file that does not exist yet, in a folder that stays small.
func fresh(extension string) string {
	n := next()
	return fmt.Sprintf("made/%d/file_%d%s", n/200, n, extension)
}

func (g *ground) changing(name string, more args) args {
	more["path"], more["expectedSha256"] = name, g.Sum(name)
	return more
}

func (g *ground) addingNode(scene string, properties func(int) args) func(door) args {
	return func(door) args {
		n := next()
		return g.changing(scene, args{"operations": []args{{"op": "add_node", "parent": ".", "type": "Node2D", "name": fmt.Sprint("Added", n), "properties": properties(n)}}})
	}
}

// patching inserts a second line, made from the format and a new number.
func (g *ground) patching(name, format string) func(door) args {
	return func(door) args {
		return g.changing(name, args{"change": args{"edits": []args{{"startLine": 2, "endLine": 1, "text": fmt.Sprintf(format, next())}}}})
	}
}

// deleting puts a copy of a file in place, for the call to delete.
func (g *ground) deleting(original string) func(door) args {
	return func(door) args {
		name := fresh(path.Ext(original))
		g.Put(name, fmt.Sprintf("%s# %d\n", g.Read(original), next()))
		return g.changing(name, args{"confirm": true})
	}
}

func putting(bytes int) func(door) args {
	return func(door) args {
		content := make([]byte, bytes)
		must(rand.NewChaCha8([32]byte{byte(next()), byte(serial >> 8)}).Read(content))
		return args{"path": fresh(".bin"), "content": base64.StdEncoding.EncodeToString(content)}
	}
}

func text(value any) args { return mcptest.Tagged("String", fmt.Sprint(value)) }

func (g *ground) writingJobs() []job {
	addonFiles := []chore{g.hashing("addons/godot_mcp/*"), g.hashing("addons/godot_mcp/*/*")}
	everything, moved := g.scanning(textKinds...), "moved/"+path.Base(g.image)
	addon := func(tool string, arguments args, before func(door)) job {
		return job{tool: tool, floor: addonFiles, deletesKept: true, says: "godot_mcp", arguments: func(d door) args { before(d); return arguments }}
	}
	remove := func(d door) { d.try(contract.ToolEditorAddonRemove, args{"confirm": true}) }
	install := func(d door) { remove(d); g.ask(d, contract.ToolEditorAddonInstall, args{"enable": true}) }
	return []job{
		{tool: contract.ToolFileCreate, arguments: func(door) args { return args{"path": fresh(".md"), "content": fmt.Sprintln("Note", next())} }, says: "created"},
		{tool: contract.ToolFilePatch, arguments: g.patching("notes/first.txt", "Note %d\n"), says: "Note"},
		{
			tool: contract.ToolFileMove, says: "moved", floor: []chore{everything},
			arguments: func(door) args { return g.changing(g.image, args{"to": moved}) },
			end:       func(d door) { g.ask(d, contract.ToolFileMove, g.changing(moved, args{"to": g.image})) },
		},
		{tool: contract.ToolFileDelete, arguments: g.deleting("notes/first.txt"), says: "deleted", floor: []chore{everything}},
		{tool: contract.ToolAssetPut, variant: "16 KiB", arguments: putting(16 << 10), says: "created"},
		{tool: contract.ToolAssetPut, variant: "8 MiB", arguments: putting(contract.MaxChunkBytes), says: "created"},
		{tool: contract.ToolAssetDelete, arguments: g.deleting(g.image), says: "deleted", floor: []chore{everything}},
		{tool: contract.ToolAssetImportPatch, says: "lossy_quality", arguments: func(door) args {
			return args{"path": g.image, "expectedSha256": g.Sum(g.image + ".import"), "options": args{"compress/lossy_quality": mcptest.Tagged("float", float64(next()%997)/1000)}}
		}},
		{
			tool: contract.ToolSceneCreate, says: "Area2D", arguments: func(door) args { return args{"path": fresh(".tscn"), "rootType": "Area2D"} },
			peer: func(server) (string, args) {
				return "create_scene", args{"projectPath": g.Dir, "scenePath": fresh(".tscn"), "rootNodeType": "Area2D"}
			},
		},
		{tool: contract.ToolSceneBatchApply, arguments: g.addingNode(g.scene, positioned), says: "Added", peer: g.peerAddsNode},
		{tool: contract.ToolScriptCreate, says: "created", arguments: func(door) args {
			return args{"path": fresh(".gd"), "content": fmt.Sprintf("extends Node2D\n\n\nfunc _process(delta: float) -> void:\n\tposition.x += %d * delta\n", next())}
		}},
		{tool: contract.ToolScriptPatch, says: "Note", arguments: g.patching(g.script, "# Note %d\n")},
		{tool: contract.ToolResourceCreate, says: "radius", arguments: func(door) args {
			return args{"path": fresh(".tres"), "type": "CircleShape2D", "properties": args{"radius": mcptest.Tagged("float", 11+next())}}
		}},
		{tool: contract.ToolResourceBatchApply, says: "resource_name", arguments: func(door) args {
			return g.changing(g.resource, args{"operations": []args{{"op": "set_property", "property": "resource_name", "value": text(next())}}})
		}},
		{
			tool: contract.ToolProjectUidUpdate, says: ".uid", floor: []chore{everything},
			// It saves every scene again, so it gets a project of its own.
			peer: func(server) (string, args) { return "update_project_uids", args{"projectPath": g.blank.Dir} },
			arguments: func(door) args {
				name := fresh(".gd")
				g.Put(name, "extends Node\n")
				return args{"path": name}
			},
		},
		{tool: contract.ToolProjectSettingsPatch, says: "version", arguments: func(door) args {
			return args{"expectedSha256": g.Sum("project.godot"), "operations": []args{{"op": "set_setting", "name": "application/config/version", "value": text(next())}}}
		}},
		{tool: contract.ToolExportPresetPatch, says: "exclude_filter", arguments: func(door) args {
			return g.presetChange(args{"exclude_filter": text(fmt.Sprint("*.none", next()))})
		}},
		{tool: contract.ToolTransactionApply, variant: "10 files", says: "created", arguments: func(door) args { return creating(10, fresh("")) }},
		{tool: contract.ToolJournalRevert, says: "Note", arguments: func(d door) args {
			written := g.ask(d, contract.ToolFilePatch, g.patching("notes/first.txt", "Note %d\n")(d))
			return args{"transactionId": decode[api.WriteResult](written).TransactionId.Value}
		}},
		g.resolving(),
		g.creatingProject(),
		addon(contract.ToolEditorAddonInstall, args{"enable": true}, remove),
		addon(contract.ToolEditorAddonStatus, args{}, install),
		addon(contract.ToolEditorAddonUpdate, args{}, func(d door) { install(d); g.Remove("addons/godot_mcp/plugin.cfg") }),
		addon(contract.ToolEditorAddonRemove, args{"confirm": true}, install),
	}
}

// peerAddsNode works on a copy of the scene, since the peer rewrites what it saves.
func (g *ground) peerAddsNode(server) (string, args) {
	name := fresh(".tscn")
	_, body, _ := strings.Cut(g.Read(g.scene), "\n")
	g.Put(name, "[gd_scene format=4]\n"+body)
	return "add_node", args{"projectPath": g.Dir, "scenePath": name, "nodeType": "Node2D", "nodeName": "Added"}
}

func (g *ground) presetChange(options args) args {
	change := args{"name": "Linux", "platform": "Linux", "options": options}
	if _, err := os.Stat(g.at("export_presets.cfg")); err == nil {
		change["expectedSha256"] = g.Sum("export_presets.cfg")
	}
	return change
}

func creating(files int, stem string) args {
	steps := make([]args, files)
	for i := range steps {
		steps[i] = args{"tool": contract.ToolFileCreate, "arguments": args{"path": fmt.Sprintf("%s/%03d.txt", stem, i), "content": fmt.Sprintln(stem, i)}}
	}
	return args{"steps": steps}
}

func (g *ground) creatingProject() job {
	return job{
		tool: contract.ToolProjectCreate, arguments: always(args{"name": "New"}), says: "project.godot",
		anew:  func() string { return filepath.Join(g.scratch, fmt.Sprint("new", next())) },
		floor: []chore{g.creatingJournal()},
	}
}

// resolving kills a server in the middle of a write, and then changes one of that write's files.
func (g *ground) resolving() job {
	const files = 100
	var quarantined, stem string
	interrupt := func() {
		s := connect(g.b, g.command("serve"))
		stem = fresh("")
		line, _ := s.Request("tools/call", args{"name": contract.ToolTransactionApply, "arguments": creating(files, stem)})
		s.Send(line)
		for err := os.ErrNotExist; err != nil; _, err = os.Stat(g.at(stem + "/000.txt")) {
			check(g.b.Context().Err())
		}
		s.Kill()
		g.Put(stem+"/000.txt", "Changed since.\n")
		shell(g.command).try(contract.ToolFileCreate, args{"path": "notes/first.txt", "content": ""}) // It fails, but settles first.
		if last := decode[api.JournalListResult](g.ask(shell(g.command), contract.ToolJournalList, args{"limit": 1})).Transactions[0]; last.State == api.TransactionStateQuarantined {
			quarantined = last.TransactionId
		}
	}
	return job{
		tool: contract.ToolJournalResolve, says: "tx-", floor: []chore{timed(func() {
			for i := range files {
				data, _ := os.ReadFile(g.at(fmt.Sprintf("%s/%03d.txt", stem, i))) // Which of them exist is the question.
				sha256.Sum256(data)
			}
		})},
		anew: func() string {
			for quarantined = ""; quarantined == ""; {
				interrupt()
			}
			return g.Dir
		},
		arguments: func(door) args { return args{"transactionId": quarantined, "resolution": "keep", "confirm": true} },
	}
}
