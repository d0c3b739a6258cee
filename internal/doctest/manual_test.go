package doctest_test

import (
	"regexp"
	"slices"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/server"
	"godot-mcp/internal/testkit"
)

const reference = "docs/tools.md"

func TestEveryBlockHasAWayToRun(t *testing.T) {
	for _, page := range manual(t) {
		if _, err := page.examples(); err != nil {
			t.Error(err)
		}
	}
}

func TestManual(t *testing.T) {
	t.Parallel()
	testkit.Godot(t)
	cache := t.TempDir()
	for _, page := range manual(t) {
		if page.path == reference {
			page.pieces = slices.DeleteFunc(page.pieces, func(p piece) bool { return p.fenced }) // TestToolExamples has these.
		}
		if examples, _ := page.examples(); examples != nil {
			t.Run(page.name(), func(t *testing.T) {
				t.Parallel()
				r := newReader(t, cache)
				switch r.follow(examples); page.name() {
				case "tutorial":
					r.savePicture()
				case "clients":
					r.follow(referenceExamples(t)[contract.ToolJobGet])
				}
			})
		}
	}
}

// Each tool's example works on a fresh copy of the game, but for these, which build on each other.
var sequences = [][]string{
	{
		contract.ToolEditorAddonInstall, contract.ToolEditorAddonUpdate, contract.ToolEditorSceneOpen, contract.ToolEditorStatusGet,
		contract.ToolEditorSceneTreeGet, contract.ToolEditorTypesGet, contract.ToolEditorLogsGet, contract.ToolEditorSelectionSet,
		contract.ToolSceneBatchApply, contract.ToolEditorUndo, contract.ToolEditorRedo, contract.ToolEditorSceneSave,
		contract.ToolEditorAddonReload, contract.ToolEditorAddonRemove,
	},
	{
		contract.ToolGameStart, contract.ToolGameStep, contract.ToolGameTreeGet, contract.ToolGameNodePatch, contract.ToolGameScreenshot,
		contract.ToolGameLogsGet, contract.ToolPlaytestSave, contract.ToolGameStop, contract.ToolPlaytestRun, contract.ToolSceneScreenshot,
		contract.ToolExportPresetPatch, contract.ToolExportRun, contract.ToolTestRun,
	},
	{contract.ToolFileCreate, contract.ToolJournalList, contract.ToolJournalRevert},
	// A call takes 50 s to become a job, so job_get's example follows docs/clients.md, which makes one.
}

func referenceExamples(t *testing.T) map[string][]example {
	byTool := map[string][]example{}
	for _, block := range parsePage(reference, testkit.Read(t, testkit.Repo(), reference)).pieces {
		if block.fenced {
			byTool[block.heading], _ = (&page{pieces: []piece{block}}).examples()
		}
	}
	return byTool
}

func TestToolExamples(t *testing.T) {
	t.Parallel()
	testkit.Godot(t)
	cache, written, all := t.TempDir(), referenceExamples(t), slices.Clone(sequences)
	for _, tool := range registry.Tools {
		if len(written[tool.Name]) != 1 {
			t.Fatalf("%s has no example of %s", reference, tool.Name)
		}
		if !slices.Contains(slices.Concat(sequences...), tool.Name) && tool.Name != contract.ToolJobGet {
			all = append(all, []string{tool.Name})
		}
	}
	for _, tools := range all {
		t.Run(tools[0], func(t *testing.T) {
			t.Parallel()
			client, shell := newReader(t, cache), newReader(t, cache)
			if declared(tools[0]).Safety == contract.SafetyRead {
				shell = client // which saves starting Godot again
			}
			for _, tool := range tools {
				client.follow(written[tool])
				printed := shell.printedExamples("godot-mcp tools " + tool)
				if (printed == nil) != (declared(tool).Runs == contract.PlaceSession) {
					t.Errorf("%s has %d examples for a shell, which can call all but a session's tools", tool, len(printed))
				}
				shell.follow(printed)
			}
		})
	}
}

var (
	printedCommand = regexp.MustCompile(`(?m)^ +(godot-mcp .*)$`)
	printedCall    = regexp.MustCompile(`^(godot-mcp call (\w+) ')(.*)('.*)$`)
)

// printedExamples returns the commands that the binary itself shows.
func (r *reader) printedExamples(command string) (examples []example) {
	printed := r.shell(command)
	if printed.trouble {
		r.t.Fatalf("%s: %s", command, printed.text)
	}
	for _, line := range printedCommand.FindAllStringSubmatch(printed.text, -1) {
		examples = append(examples, example{where: command + ": " + line[1], do: func(r *reader) answer {
			call := printedCall.FindStringSubmatch(line[1])
			if call == nil {
				return r.shell(line[1])
			}
			r.prepare(call[2])
			return r.shell(call[1] + r.filled(call[2], call[3]) + call[4])
		}})
	}
	return examples
}

func TestHelpExamples(t *testing.T) {
	t.Parallel()
	testkit.Godot(t)
	cache, count := t.TempDir(), 0
	for _, command := range append(commands(t), "") {
		r := newReader(t, cache)
		r.Put("batch.json", r.filled(contract.ToolSceneBatchApply, declared(contract.ToolSceneBatchApply).Example))
		examples := r.printedExamples("godot-mcp " + command + " --help")
		r.follow(examples)
		count += len(examples)
	}
	if count < 10 {
		t.Errorf("only %d examples were found", count)
	}
}

func declared(name string) *registry.Tool {
	tool, _ := server.Lookup(name)
	return tool
}

func TestWhatAPageCannotGetAwayWith(t *testing.T) {
	for _, block := range []string{
		"```\nls\n```", "    ls\n", "```go\nf()\n```", "```json\n{\"path\": \"a\"}\n```", "```text\nan answer to nothing\n```",
		"```jsonc\n// file_gt\n{}\n```", "```jsonc\n// file_get\n{path}\n```", "Call it with `{\"path\": \"a\"}`.",
	} {
		if _, err := parsePage("page.md", []byte(block)).examples(); err == nil {
			t.Errorf("%q passed for one that is run", block)
		}
	}
	for shown, right := range map[string]bool{"a 1\nb\nc": true, "a …\n…\nc": true, "…\nb\n…": true, "a 1\nb": false, "a …\nc": false, "b\n…": false, "": false} {
		if err := (example{shown: shown}).judge(answer{"a 1\nb\nc\n", true}); (err == nil) != right {
			t.Errorf("%q: %v", shown, err)
		}
	}
}
