package stress_test

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-faster/yaml"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

// limit says how to pass one of the spec's limits, and how to go right up to it.
type limit struct {
	// past may be nil where the limit is a schema's bound, since all of those are passed, or where
	// passing it costs as much as reaching it, so that upTo does both.
	past, upTo func(*rig)
}

// notOnInput are the limits on what the server keeps, sends or waits for, with the package that tests each.
var notOnInput = map[string]string{
	"CallSeconds": "server", "JobSeconds": "server", "FinishedJobs": "server", "IdleSessions": "server", "SilenceSeconds": "channel",
	"MessageBytes": "channel", "UploadHours": "asset", "ImageBytes": "game", "PlaytestPictures": "game",
}

var limits = map[string]limit{
	"BatchOperations": {upTo: func(r *rig) {
		r.works("scene_batch_apply", r.batch(many(contract.MaxBatchOperations, func(i int) args {
			return args{"op": "add_node", "parent": ".", "type": "Node2D", "name": fmt.Sprint("N", i), "properties": args{"position": mcptest.Tagged("Vector2", []int{i, 1})}}
		})...))
		r.works("project_settings_patch", args{"expectedSha256": r.Sum("project.godot"), "operations": many(contract.MaxBatchOperations, func(i int) args {
			return args{"op": "set_action", "name": fmt.Sprint("act", i), "events": []string{"key:A"}}
		})})
		r.Put("lines.txt", strings.Repeat("line\n", contract.MaxBatchOperations))
		r.works("file_patch", r.on("lines.txt", args{"change": args{"edits": many(contract.MaxBatchOperations, func(i int) args {
			return args{"startLine": i + 1, "endLine": i + 1, "text": fmt.Sprintln(i)}
		})}}))
	}},
	"TransactionSteps": {upTo: func(r *rig) {
		r.works("transaction_apply", args{"steps": many(contract.MaxTransactionSteps, func(i int) args {
			return args{"tool": "scene_create", "arguments": args{"path": fmt.Sprintf("many/%d.tscn", i), "rootType": "Node"}}
		})})
	}},
	"TransactionBytes": {upTo: func(r *rig) {
		label := args{"op": "add_node", "parent": ".", "type": "Label", "name": "A", "properties": args{"text": mcptest.Tagged("String", strings.Repeat("x", 100_000))}}
		operations := append([]args{label}, slices.Repeat([]args{{"op": "duplicate_node", "node": "A"}}, 500)...)
		steps := many(100, func(i int) args {
			return args{"tool": "scene_create", "arguments": args{"path": fmt.Sprintf("%d.tscn", i), "rootType": "Node", "operations": operations}}
		})
		r.stopped("transaction_apply", args{"steps": steps}, "512 MiB")
		r.works("transaction_apply", args{"steps": steps[:10]})
	}},
	"NewResources": {upTo: func(r *rig) {
		arguments := cut(r, "SpriteFrames", 256)
		operations := many(contract.MaxBatchOperations, func(i int) args {
			return args{"op": "set_animation", "name": fmt.Sprint("a", i), "image": "square.svg", "size": []int{1, 1}}
		})
		arguments["operations"] = operations
		r.stopped("resource_create", arguments, "131072")
		arguments["operations"] = operations[:1]
		r.works("resource_create", arguments)
	}},
	"TextFileBytes": {past: pastTextFileBytes, upTo: func(r *rig) {
		const line = "a line of thirty-two characters\n"
		r.Put("large.txt", strings.Repeat(line, contract.MaxTextFileBytes/len(line)))
		r.works("file_get", args{"path": "large.txt", "startLine": contract.MaxTextFileBytes / len(line)}, line)
		edit := func(text string) args {
			return r.on("large.txt", args{"change": args{"edits": []args{{"startLine": 9, "endLine": 9, "text": text}}}})
		}
		r.works("file_patch", edit(strings.ToUpper(line)))
		r.stopped("file_patch", edit("+"+line), "128 MiB")
		r.Remove("large.txt")
		r.Put("large.tscn", "[gd_scene format=3]\n\n[node name=\"Root\" type=\"Node\"]\n"+strings.Join(many(contract.MaxTextFileBytes/1024-1, func(i int) string {
			return fmt.Sprintf("\n[node name=\"N%06d\" type=\"Line2D\" parent=\".\"]\npoints = PackedVector2Array(%s1, 1)\n", i, strings.Repeat("12, 345, ", 104))
		}), ""))
		r.works("scene_tree_get", args{"path": "large.tscn"}, "N000001")
		r.works("scene_batch_apply", r.on("large.tscn", args{"operations": []args{{"op": "rename_node", "node": "N000001", "name": "One"}}}))
	}},
	"RequestBytes": {
		past: func(r *rig) {
			got := r.try(r.t.Context(), "file_create", args{"path": "large.txt", "content": strings.Repeat("x", contract.MaxRequestBytes)})
			r.expect(got.failed, "a large request", got, []string{"invalid_input", "16 MiB"})
			r.call("project_info_get", args{})
		},
		upTo: func(r *rig) {
			const room = contract.MaxRequestBytes - 1000
			r.works("file_create", args{"path": "large.txt", "content": strings.Repeat("x", room)})
			r.works("scene_batch_apply", r.batch(metadata(mcptest.Tagged("PackedInt32Array", make([]int, room/2)))))
			r.works("scene_batch_apply", r.batch(metadata(mcptest.Tagged("Array", slices.Repeat([]args{mcptest.Tagged("int", 1)}, room/25)))))
		},
	},
	"ValueDepth": {
		past: func(r *rig) {
			for _, depth := range []int{contract.MaxValueDepth + 1, 400} {
				r.stopped("scene_batch_apply", r.batch(metadata(nested(depth))), "128")
				r.stopped("game_node_patch", args{"node": ".", "properties": args{"held": nested(depth)}}, "128")
			}
		},
		upTo: func(r *rig) {
			r.works("scene_batch_apply", r.batch(metadata(nested(contract.MaxValueDepth))))
			r.playing().works("game_node_patch", args{"node": ".", "properties": args{"held": nested(contract.MaxValueDepth)}})
		},
	},
	"ResultChars": {past: func(r *rig) {
		r.Put("long.txt", strings.Repeat("\x01\"é\n", contract.MaxResultChars))
		r.works("file_get", args{"path": "long.txt"}, "startLine")
	}},
	"DiffChars": {past: func(r *rig) {
		got := r.works("file_create", args{"path": "longer.txt", "content": strings.Repeat("line\n", contract.MaxDiffChars)})
		r.expect(len(got.text) < contract.MaxDiffChars+1000, "a long diff", got, nil)
	}},
	"AssetBytes": {
		past: func(r *rig) {
			r.stopped("asset_put", args{"path": "vast.bin", "content": "AAAA", "offset": 0, "size": contract.MaxAssetBytes + 1, "sha256": sum("")}, "2 GiB")
		},
		upTo: func(r *rig) {
			chunk, whole := make([]byte, contract.MaxChunkBytes), sha256.New()
			for range contract.MaxAssetBytes / len(chunk) {
				whole.Write(chunk)
			}
			put := args{"path": "vast.bin", "content": chunk, "size": contract.MaxAssetBytes, "sha256": hex.EncodeToString(whole.Sum(nil))}
			for offset := 0; offset < contract.MaxAssetBytes; offset += len(chunk) {
				put["offset"] = offset
				got := r.capped("a chunk", "asset_put", put)
				r.expect(!got.failed, "a chunk", got, nil)
			}
			r.expect(true, "the asset", r.capped("", "asset_status", args{"path": "vast.bin"}), []string{put["sha256"].(string)})
		},
	},
	"ChunkBytes": {
		past: func(r *rig) {
			r.stopped("asset_put", args{"path": "large.bin", "content": base64.StdEncoding.EncodeToString(make([]byte, contract.MaxChunkBytes+1))}, "8 MiB")
		},
		upTo: func(r *rig) {
			r.works("asset_put", args{"path": "large.bin", "content": make([]byte, contract.MaxChunkBytes)})
		},
	},
	"BatchCells": {
		past: func(r *rig) {
			for _, tile := range []args{{"atlas": []int{0, 0}}, {"terrain": "grass"}, {}} {
				r.stopped("scene_batch_apply", r.batch(fill(-32768, 32767, tile)), "4000000")
			}
			r.stopped("scene_batch_apply", r.batch(fill(0, 2000, args{"atlas": []int{0, 0}})), "4000000")
		},
		upTo: func(r *rig) { r.works("scene_batch_apply", r.batch(fill(1, 2000, args{"atlas": []int{0, 0}}))) },
	},
	"AtlasTiles": {
		past: func(r *rig) {
			r.stopped("resource_create", cut(r, "TileSet", 257), "65536")
			r.stopped("resource_create", cut(r, "SpriteFrames", 1_000_000_000), "65536")
		},
		upTo: func(r *rig) {
			r.works("resource_create", cut(r, "TileSet", 256))
			r.works("resource_create", cut(r, "SpriteFrames", 256))
		},
	},
	"Games": {upTo: func(r *rig) {
		for range contract.MaxGames {
			r.playing()
		}
		r.refused("game_start", args{"headless": true}, contract.CodeConflict, "16", "limit")
	}},
	"StepFrames": {
		past: func(r *rig) {
			r.stopped("game_step", args{"frames": contract.MaxStepFrames + 1}, "1000000")
			r.stopped("game_step", args{"inputs": []args{{"frame": 1, "action": "move_up", "hold": contract.MaxStepFrames}}}, "1000000")
			r.stopped("scene_screenshot", args{"path": "rig.tscn", "frames": contract.MaxStepFrames + 1}, "1000000")
		},
		upTo: func(r *rig) { r.playing().works("game_step", args{"frames": contract.MaxStepFrames}, "1000000") },
	},
	"StepInputs": {upTo: func(r *rig) {
		r.playing().works("game_step", args{"inputs": many(contract.MaxStepInputs, func(i int) args { return args{"frame": i, "action": "move_up"} })})
	}},
	"Watched": {upTo: func(r *rig) {
		r.playing().works("game_step", args{"frames": contract.MaxSeriesSamples, "every": 1, "watch": slices.Repeat([]string{".:count"}, contract.MaxWatched)})
	}},
	"SeriesSamples": {
		past: func(r *rig) {
			r.stopped("game_step", args{"frames": contract.MaxSeriesSamples + 1, "every": 1, "watch": []string{".:count"}}, "2000")
		},
		upTo: func(r *rig) {
			r.playing().works("game_node_patch", holding(contract.MaxLiveValueItems-1))
			r.works("game_step", args{"frames": contract.MaxSeriesSamples, "every": 1, "watch": []string{".:held"}}, "sampled only every")
		},
	},
	"LiveValueItems": {upTo: func(r *rig) {
		r.playing().works("game_node_patch", holding(contract.MaxLiveValueItems-1))
		// It is read, but with their tags the items are more than a result has room for.
		r.works("game_step", args{"watch": []string{".:held"}}, "too large to show")
		r.works("game_node_patch", holding(10_000_000))
		r.works("game_step", args{"watch": []string{".:held"}}, "add :size")
	}},
	"PlaytestSteps": {upTo: func(r *rig) {
		steps := slices.Repeat([]args{{"frames": 1, "expect": []args{{"node": "Sprite"}}}}, contract.MaxPlaytestSteps)
		r.works("playtest_run", args{"playtest": args{"version": 1, "scene": "rig.tscn", "steps": steps}}, "1 passed")
	}},
}

func pastTextFileBytes(r *rig) {
	for name, tools := range map[string][]string{
		"vast.txt": {"file_get"}, "vast.gd": {"script_outline_get", "script_check"}, "vast.tscn": {"scene_tree_get"},
		"vast.scn": {"scene_tree_get"}, "vast.tres": {"resource_get"},
	} {
		r.sparse(name, 1<<40)
		for _, tool := range tools {
			got := r.capped(name, tool, args{"path": name})
			r.expect(true, tool+" on "+name, got, []string{"128 MiB"})
		}
		got := r.capped(name, "file_patch", args{"path": name, "expectedSha256": sum(""), "change": args{"content": ""}})
		r.expect(got.is(contract.CodeInvalidInput), "file_patch on "+name, got, []string{"128 MiB"})
		// A listing hashes every byte.
		r.sparse(name, contract.MaxTextFileBytes+1)
		defer r.Remove(name)
	}
	// Nor do they stand in the way of the tools that read the whole project.
	for tool, arguments := range map[string]args{
		"project_info_get": {}, "project_check": {}, "project_files_list": {}, "project_search": {"text": "coin"}, "project_references_get": {"path": "coin.tscn"},
	} {
		got := r.capped("beside vast files", tool, arguments)
		r.expect(!got.failed, tool, got, nil)
	}
}

func TestEveryLimitOfTheSpecIsTested(t *testing.T) {
	var declared []string
	top, _ := filepath.Glob(filepath.Join(testkit.Repo(), "spec", "*.yaml"))
	tools, _ := filepath.Glob(filepath.Join(testkit.Repo(), "spec", "*", "*.yaml"))
	for _, path := range append(top, tools...) {
		var file struct {
			Limits map[string]any `yaml:"x-limits"`
		}
		if text, err := os.ReadFile(path); err != nil || yaml.Unmarshal(text, &file) != nil {
			t.Fatalf("%s cannot be read", path)
		}
		declared = slices.AppendSeq(declared, maps.Keys(file.Limits))
	}
	tested := slices.AppendSeq(slices.Collect(maps.Keys(limits)), maps.Keys(notOnInput))
	if slices.Sort(declared); !slices.Equal(declared, slices.Sorted(slices.Values(tested))) {
		t.Errorf("the spec declares %v, and the tests have %v", declared, slices.Sorted(slices.Values(tested)))
	}
}

func TestInputPastALimitIsRefusedByItsName(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	for _, name := range slices.Sorted(maps.Keys(limits)) {
		if past := limits[name].past; past != nil {
			past(r)
		}
	}
}

func TestInputAtALimitWorks(t *testing.T) {
	t.Parallel()
	for name, limit := range limits {
		if limit.upTo != nil && (*full || name == "ValueDepth") {
			t.Run(name, func(t *testing.T) {
				r := newRig(t)
				limit.upTo(r)
				t.Logf("the server took %v, and at most %d MiB", processorTime(r.pid), peakMiB(r.pid))
			})
		}
	}
}

func peakMiB(pid int) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	kib := 0
	_, _ = fmt.Sscan(peak, &kib)
	return kib >> 10
}

func (r *rig) works(tool string, arguments args, mentions ...string) answer {
	r.t.Helper()
	got := r.press("", tool, arguments)
	r.expect(!got.failed, tool, got, mentions)
	return got
}

func (r *rig) stopped(tool string, arguments args, limit string) {
	r.t.Helper()
	got := r.press("", tool, arguments)
	r.expect(got.is(contract.CodeInvalidInput), tool, got, []string{"limit", limit})
}

func (r *rig) playing() *rig {
	r.works("game_start", args{"scene": "rig.tscn", "headless": true, "timeoutSeconds": 600})
	return r
}

// on adds a file and its hash to the arguments.
func (r *rig) on(name string, arguments args) args {
	arguments["path"], arguments["expectedSha256"] = name, r.Sum(name)
	return arguments
}

func (r *rig) batch(operations ...args) args { return r.on("rig.tscn", args{"operations": operations}) }

func (r *rig) sparse(name string, size int64) {
	r.Put(name, "")
	if err := os.Truncate(filepath.Join(r.Dir, name), size); err != nil {
		r.t.Fatal(err)
	}
}

func many[T any](count int, each func(i int) T) []T {
	all := make([]T, count)
	for i := range all {
		all[i] = each(i)
	}
	return all
}

func nested(depth int) args {
	if depth == 1 {
		return mcptest.Tagged("int", 1)
	}
	return mcptest.Tagged("Array", []args{nested(depth - 1)})
}

func metadata(value args) args {
	return args{"op": "set_property", "node": ".", "property": "metadata/a", "value": value}
}

func fill(from, to int, tile args) args {
	return args{"op": "set_cells", "node": "Tiles", "fills": []args{{"from": []int{from, from}, "to": []int{to, to}, "tile": tile}}}
}

// cut makes a resource of each pixel of a square image.
func cut(r *rig, class string, side int) args {
	r.Put("square.svg", fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%[1]d"/>`, side))
	operation := args{"op": "set_atlas", "image": "square.svg", "size": []int{1, 1}}
	if class == "SpriteFrames" {
		operation["op"], operation["name"] = "set_animation", "all"
	}
	return args{"path": "cut.tres", "type": class, "operations": []args{operation}}
}

func holding(items int) args {
	return args{"node": ".", "method": "fill", "arguments": []args{mcptest.Tagged("int", items)}}
}
