package stress_test

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/setup"
)

// harmless stands where each of the others will, to show what else a file should hold.
const harmless = "Harmless"

var likeSyntax = []string{
	harmless, `a"b`, `a'b`, `a\`, `a\"b`, `a\nb`, `\u0041`, "a]b", "[a]", "a\\]b", "a\nb", "a\r\nb", "a\rb", "a\n", "a\tb", "a\x00b", "a\x01\x1b\x7fb",
	"-a", "--quit", "a=b", "a;b", "a #b", "a, b", " a", "a ", "{a: b}", "&a", "*a", "^a", "$a", "%s%d", "1", "true", "null", "é😀\u2028\u0085b", "\ufeffa",
	"\"]\n[node name=\"Planted\" type=\"Node\" parent=\".\"]\n", "\"\nplanted=\"", `"""`, `ExtResource("1")`,
}

func inScene(operations string) string {
	return `scene_create {"path":"made.tscn","rootType":"Label","rootName":"Root","operations":[` + operations + `]}`
}

func inSettings(operations string) string {
	return `project_settings_patch {"expectedSha256":"#project.godot","operations":[` + operations + `]}`
}

const (
	asString = `{"type":"String","value":"Harmless"}`
	presets  = `export_preset_patch {"expectedSha256":"#export_presets.cfg",`
)

// sinks are the places of a caller's text in a file. Those whose name ends in "value" take any text but NUL.
var sinks = map[string]string{
	"root name": `scene_create {"path":"made.tscn","rootType":"Node","rootName":"Harmless"}`,
	"node name": inScene(`{"op":"add_node","parent":".","type":"Button","name":"A"},{"op":"add_node","parent":"A","type":"Node","name":"B"},
		{"op":"connect_signal","node":"A","signal":"pressed","target":"A/B","method":"queue_free"},
		{"op":"set_property","node":".","property":"focus_next","value":{"type":"NodePath","value":"A"}},{"op":"rename_node","node":"A","name":"Harmless"}`),
	"group": inScene(`{"op":"add_group","node":".","group":"Harmless"}`),
	"text value": inScene(`{"op":"set_property","node":".","property":"text","value":` + asString + `},
		{"op":"set_property","node":".","property":"metadata/a","value":{"type":"Dictionary","value":[{"key":{"type":"StringName","value":"Harmless"},"value":{"type":"PackedStringArray","value":["Harmless"]}}]}}`),
	"settled value": inScene(`{"op":"add_node","parent":".","type":"OptionButton","name":"A","properties":{"item_count":{"type":"int","value":1},"popup/item_0/text":` + asString + `}}`),
	"node path":     inScene(`{"op":"set_property","node":".","property":"metadata/a","value":{"type":"NodePath","value":"Harmless"}}`),
	"metadata name": inScene(`{"op":"set_property","node":".","property":"metadata/Harmless","value":{"type":"int","value":1}}`),
	"theme item":    `resource_create {"path":"made.tres","type":"Theme","properties":{"Label/constants/Harmless":{"type":"int","value":1}}}`,
	"method":        inScene(`{"op":"connect_signal","node":".","signal":"ready","target":".","method":"Harmless"}`),
	"bound value":   inScene(`{"op":"connect_signal","node":".","signal":"ready","target":".","method":"set_text","binds":[` + asString + `]}`),
	"animation": inScene(`{"op":"add_node","parent":".","type":"AnimationPlayer","name":"A"},
		{"op":"set_animation","node":"A","name":"Harmless","tracks":[{"path":".:text","keys":[{"time":0,"value":` + asString + `}]}]}`),
	"sprite frames":  `resource_create {"path":"made.tres","type":"SpriteFrames","operations":[{"op":"set_animation","name":"Harmless","images":["icon.svg"]}]}`,
	"terrain":        `resource_create {"path":"made.tres","type":"TileSet","operations":[{"op":"set_atlas","image":"sheet.svg","size":[32,32],"tiles":[{"atlas":[0,0],"terrain":"Harmless"}]}]}`,
	"resource value": `resource_create {"path":"made.tres","type":"Curve","properties":{"resource_name":` + asString + `}}`,
	"setting value":  inSettings(`{"op":"set_setting","name":"application/config/description","value":` + asString + `}`),
	"setting key":    inSettings(`{"op":"set_setting","custom":true,"name":"game/Harmless","value":{"type":"int","value":1}}`),
	"section":        inSettings(`{"op":"set_setting","custom":true,"name":"Harmless/key","value":{"type":"int","value":1}}`),
	"action":         inSettings(`{"op":"set_action","name":"Harmless","events":["key:A"]}`),
	"autoload":       inSettings(`{"op":"set_autoload","name":"Harmless","path":"rig.gd"}`),
	"import value":   `asset_import_patch {"path":"model.gltf","options":{"nodes/root_name":` + asString + `}}`,
	"preset name":    presets + `"name":"Harmless","platform":"Web"}`,
	"preset value":   presets + `"name":"Linux","options":{"custom_features":` + asString + `,"ssh_remote_deploy/run_script":` + asString + `}}`,
}

// exhibit is a file in out/, which holds what its control does but for the text.
type exhibit struct{ sink, text, control string }

type exhibits map[string]exhibit

func (all exhibits) add(r *rig, sink, text, source string) {
	name := func(text string) string {
		extension := filepath.Ext(source)
		if !slices.Contains([]string{".tscn", ".tres", ".gd"}, extension) {
			extension = ".cfg"
		}
		return fmt.Sprintf("%s%d%s", strings.ReplaceAll(sink, " ", "_"), slices.Index(likeSyntax, text), extension)
	}
	r.Put("out/"+name(text), r.Read(source))
	all[name(text)] = exhibit{sink, text, name(harmless)}
}

func spelt(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted[1 : len(quoted)-1])
}

// accepted is false after a clear refusal.
func (r *rig) accepted(sink, text string, got answer) bool {
	r.t.Helper()
	mustTake := text == harmless || strings.HasSuffix(sink, "value") && !strings.Contains(text, "\x00")
	if got.failed && (mustTake || got.is(contract.CodeInternal)) {
		r.t.Errorf("%s %q: %s", sink, text, got.text)
	}
	return !got.failed
}

func TestTextThatLooksLikeSyntaxStaysTextInFiles(t *testing.T) {
	t.Parallel()
	r, all := newRig(t), exhibits{}
	r.Put("model.gltf", `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{}]}`)
	r.Godot("--import")
	r.Put("out/.gdignore", "")
	for _, sink := range slices.Sorted(maps.Keys(sinks)) {
		tool, template, _ := strings.Cut(sinks[sink], " ")
		for _, text := range likeSyntax {
			arguments := r.arguments(seed{arguments: strings.ReplaceAll(template, harmless, spelt(text))})
			if tool == contract.ToolAssetImportPatch {
				arguments["expectedSha256"] = r.Sum("model.gltf.import")
			}
			if got := r.try(t.Context(), tool, arguments); r.accepted(sink, text, got) {
				all.add(r, sink, text, strings.TrimPrefix(got.Files[0].Path, "res://"))
				r.call("journal_revert", args{"transactionId": got.TransactionID})
			}
		}
	}
	for i, text := range likeSyntax {
		all.addMove(r, i, text)
	}
	all.judge(r)
}

// addMove gives a file the text for a name, which then has to be spelt in all that refers to it.
func (all exhibits) addMove(r *rig, i int, text string) {
	from, script, scene := fmt.Sprintf("from%d.tres", i), fmt.Sprintf("user%d.gd", i), fmt.Sprintf("user%d.tscn", i)
	r.Put(from, "[gd_resource type=\"Curve\" format=3]\n\n[resource]\n")
	r.Put(script, strings.ReplaceAll(`const A = preload("@")`+"\n"+`const B = preload('@')`+"\n"+`const D = preload("""@""")`+"\n", "@", "res://"+from))
	r.Put(scene, strings.Replace(sceneHead, "[node", `[ext_resource type="Curve" path="res://`+from+"\" id=\"1\"]\n\n[node", 1)+"metadata/a = ExtResource(\"1\")\n")
	r.Put("raw"+script, `const A = preload(r"res://`+from+"\")\n")
	if got := r.try(r.t.Context(), "file_move", r.on(from, args{"to": "to/" + text + ".tres"})); r.accepted("moved", text, got) {
		// A raw string has no way to spell its own quote.
		if !strings.Contains(got.text, "raw"+script+":1 still says") {
			all.add(r, "moved raw string", text, "raw"+script)
		}
		all.add(r, "moved script", text, script)
		all.add(r, "moved scene", text, scene)
	}
}

func (all exhibits) judge(r *rig) {
	source, err := os.ReadFile("testdata/dump.gd")
	if err != nil {
		r.t.Fatal(err)
	}
	found, output := map[string][]string{}, r.Script(string(source))
	for line := range strings.Lines(output) {
		name, leaves, _ := strings.Cut(strings.TrimSpace(line), " ")
		for leaf := range strings.SplitSeq(leaves, ",") {
			text, _ := hex.DecodeString(leaf)
			found[name] = append(found[name], string(text))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		e := all[name]
		want, got := slices.Clone(found["@"+e.control]), slices.Clone(found["@"+name])
		if !strings.Contains(strings.Join(want, ""), harmless) {
			r.t.Fatalf("Godot does not find the text in %s: %q\n%q", e.control, want, mcptest.Complaints(output))
		}
		var missing []string
		for _, leaf := range want {
			leaf = strings.ReplaceAll(leaf, harmless, e.text)
			if at := slices.Index(got, leaf); at >= 0 {
				got = slices.Delete(got, at, at+1)
			} else {
				missing = append(missing, leaf)
			}
		}
		if len(missing)+len(got) > 0 {
			r.t.Errorf("%s %q: Godot reads %.60q in place of %.60q", e.sink, e.text, got, missing)
		}
	}
	r.t.Logf("Godot read %d files", len(all))
}

func TestTextStaysTextInAGameAndInItsPlaytest(t *testing.T) {
	t.Parallel()
	r := newRig(t).playing()
	for _, text := range likeSyntax {
		if got := r.try(t.Context(), "game_node_patch", args{"node": ".", "properties": args{"held": mcptest.Tagged("String", text)}}); r.accepted("a live value", text, got) {
			got = r.call("game_step", args{"watch": []string{".:held", ".:spelling"}})
			r.expect(got.Values[".:held"].Value == text && got.Values[".:spelling"].Value == hex.EncodeToString([]byte(text)), fmt.Sprintf("the game holds %q", text), got, nil)
		}
	}
	r.call("playtest_save", args{"path": "text.playtest.yaml"})
	r.works("playtest_run", args{"paths": []string{"text.playtest.yaml"}}, "1 passed")
}

func TestTextStaysTextOnGodotsCommandLine(t *testing.T) {
	t.Parallel()
	p := renamed(t, `-a "b" %20 [c] `)
	r := serveCapped(t, p)
	names := []string{"--quit", "++", "Linux ", " --quit", "project.godot", "a%20b", `a "b" [c]; $d`}
	if *full {
		names = slices.Concat(likeSyntax, names, []string{"--", "main.tscn", "b/project.godot"})
	}
	for i, name := range slices.Compact(slices.Sorted(slices.Values(append(names, "Linux")))) {
		p.Put(fmt.Sprintf("only%d.txt", i), fmt.Sprintf("<preset %d>", i))
		patch := args{"name": name, "platform": "Linux", "options": args{"include_filter": mcptest.Tagged("String", fmt.Sprintf("only%d.txt", i))}}
		if _, there := p.Files()["export_presets.cfg"]; there {
			patch["expectedSha256"] = p.Sum("export_presets.cfg")
		}
		if !r.accepted("preset", name, r.try(t.Context(), "export_preset_patch", patch)) || name == "Linux" {
			continue
		}
		if got := r.capped(name, "export_run", args{"preset": name, "path": "build/-a 'b'.pck"}); got.failed {
			r.expect(true, fmt.Sprintf("exporting %q", name), got, []string{"Rename it"})
		} else {
			r.expect(strings.Contains(p.Read("build/-a 'b'.pck"), fmt.Sprintf("<preset %d>", i)), fmt.Sprintf("the pack of %q", name), got, nil)
		}
		scene := name + ".tscn"
		if !*full && name != "--quit" || r.try(t.Context(), "scene_create", args{"path": scene, "rootType": "Node", "rootName": fmt.Sprint("Root", i)}).failed {
			continue
		}
		if got := r.capped(name, "game_start", args{"scene": scene, "headless": true}); got.failed {
			r.expect(true, fmt.Sprintf("playing %q", scene), got, []string{"Rename it"})
		} else {
			r.call("game_step", args{"watch": []string{".:name"}}, fmt.Sprint("Root", i))
			r.call("game_stop", args{})
		}
	}
}

func TestTextStaysTextInAClientsConfiguration(t *testing.T) {
	for _, client := range setup.Clients {
		for _, text := range append(slices.Clone(likeSyntax), "${HOME}") {
			command := []string{"/bin/godot-mcp", "--profile", "full", "--project", "/games/" + text}
			content, err := client.With(nil, command)
			if (err != nil) != (text == "${HOME}") {
				t.Errorf("%s %q: %v", client.Name, text, err)
			}
			if read, _ := client.Command(content, command[0]); err == nil && !slices.Equal(read, command) {
				t.Errorf("%s %q reads back as %q", client.Name, text, read)
			}
		}
	}
}

func TestNoAnswerQuotesACredential(t *testing.T) {
	t.Parallel()
	const secret = "hunter2"
	head := "[preset.0]\n\nname=\"A\"\nplatform=\"Android\"\n\n[preset.0.options]\n\nversion/code=1\n"
	p := mcptest.NewProject(t, "")
	c := caller{t: t, session: p.Serve(mcptest.WithProfile(contract.ProfileFull)).Session}
	for _, value := range []string{`"` + secret + `"`, secret, `"a" ` + secret} {
		p.Put("export_presets.cfg", head+"keystore/release_password="+value+"\nversion/name=\"1\"\n")
		patch := func(diff string) args {
			return args{"path": "export_presets.cfg", "expectedSha256": p.Sum("export_presets.cfg"), "dryRun": true, "change": args{"unifiedDiff": "@@ -8,2 +8,2 @@\n" + diff}}
		}
		for _, call := range []struct {
			tool      string
			arguments args
		}{
			{"file_patch", patch("-version/code=1\n+version/code=2\n keystore/release_password=(hidden)\n")},
			{"file_patch", patch("-version/code=1\n+version/code=2\n other\n")},
			{"file_patch", patch("-version/code=1\n+version/code=2\n")},
			{"file_patch", patch("-version/name=\"1\"\n+version/name=\"2\"\n")},
			{"file_get", args{"path": "export_presets.cfg"}},
			{"file_delete", args{"path": "export_presets.cfg", "expectedSha256": p.Sum("export_presets.cfg"), "dryRun": true}},
			{"project_search", args{"text": "hunt"}},
			{"project_check", args{}},
			{"project_info_get", args{}},
			{"export_preset_patch", args{"name": "A", "expectedSha256": p.Sum("export_presets.cfg"), "dryRun": true, "options": args{"version/code": mcptest.Tagged("int", 2)}}},
		} {
			if got := c.try(t.Context(), call.tool, call.arguments); strings.Contains(got.text, secret) {
				t.Errorf("%s, with the password %q: %s", call.tool, value, got.text)
			}
		}
	}
}

func TestTheCommandThatSetupPrintsCanBePasted(t *testing.T) {
	t.Parallel()
	p := renamed(t, `a'b "c" $d;(e)\`)
	printed, err := p.Command("setup", "cursor", "--dry-run", "--no-addon").Output()
	_, command, _ := strings.Cut(string(printed), "The command: ")
	command, _, _ = strings.Cut(command, "\n")
	words, shellErr := exec.Command("sh", "-c", `printf '%s\n' `+command).Output()
	if err != nil || shellErr != nil || !strings.Contains(string(words), "--project\n"+p.Dir+"\n") {
		t.Errorf("a shell reads %s as %q: %v, %v", command, words, err, shellErr)
	}
}

// renamed gives an empty project in a folder of that name.
func renamed(t *testing.T, name string) *mcptest.Project {
	p := mcptest.NewProject(t, "")
	from := p.Dir
	p.Dir = filepath.Join(filepath.Dir(from), name)
	if err := os.Rename(from, p.Dir); err != nil {
		t.Fatal(err)
	}
	return p
}
