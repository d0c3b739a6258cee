package stress_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

var (
	ofAnyType = []any{nil, true, 0.5, "x", []any{}, []any{nil}, args{}, args{"": args{}}, json.Number("1e400")}
	numbers   = []any{0, -1, 70_000, math.MaxInt32, 1 << 40, math.MaxInt64, math.MinInt64, 1e300, 1e-300}
	texts     = []any{
		"", " ", ".", "..", "/", ":", "%", "@", "*", "-x", "-1", "a\x00b", "\"]\n[node", `a\b`, "a:b:c", "a/../..", "é\u202e😀", "res://", "uid://", "uid://zz",
		"project.godot", "project.godot/a", "addons", "icon.svg", "main.tscn", "player.gd", "Node", "9223372036854775807", "99999999999999999999",
		strings.Repeat("n", 199), strings.Repeat("n", 250) + ".txt", strings.Repeat("long", 20_000), strings.Repeat("a/", 3000) + "a", strings.Repeat("a:", 3000) + "a",
		"((a{1000}){1000}){1000}", strings.Repeat("{a,b}", 40), strings.Repeat("*a", 200) + "b", strings.Repeat("**/", 300) + "b", strings.Repeat("(", 1000),
	}
)

// wrong gives values of other types, and values of the right type that may be too much for a tool.
func (s spot) wrong() []any {
	all := slices.Clone(ofAnyType)
	_, isText := s.value.(string)
	_, isNumber := s.value.(float64)
	takes := func(jsonType string) bool { return slices.Contains(s.schema.Types, jsonType) }
	if isText || takes("string") && len(s.schema.Enum) == 0 {
		all = append(append(all, texts...), s.schema.Enum...)
	}
	if isNumber || takes("integer") || takes("number") {
		all = append(all, numbers...)
	}
	for _, bound := range []*big.Rat{s.schema.Minimum, s.schema.Maximum} {
		if bound != nil && bound.IsInt() {
			all = append(all, bound.Num().Int64())
		}
	}
	if items, _ := s.value.([]any); len(items) > 0 {
		all = append(all, slices.Repeat(items, 99), slices.Repeat([]any{32767}, len(items)), slices.Repeat([]any{1}, len(items)))
	}
	// The names of properties and the characters of a legend are the caller's too.
	if fields, _ := s.value.(args); len(fields) > 0 && s.schema.AdditionalProperties != false {
		for _, name := range texts {
			all = append(all, args{name.(string): fields[slices.Min(slices.Collect(maps.Keys(fields)))]})
		}
	}
	return append(all, s.schema.Enum...)
}

// past gives a value just past each of the schema's bounds, by the bound.
func (s spot) past() map[string]any {
	all := map[string]any{}
	if most := s.schema.MaxItems; most >= 0 {
		item := any(0)
		if items, _ := s.value.([]any); len(items) > 0 {
			item = items[0]
		}
		all[fmt.Sprint(most)] = slices.Repeat([]any{item}, most+1)
	}
	if most := s.schema.MaxLength; most >= 0 {
		all[fmt.Sprint(most)] = strings.Repeat("n", most+1)
	}
	for step, bound := range map[int64]*big.Rat{-1: s.schema.Minimum, 1: s.schema.Maximum} {
		if bound != nil && bound.IsInt() {
			all[bound.RatString()] = bound.Num().Int64() + step
		}
	}
	return all
}

func TestEveryToolNamesEachBoundThatACallPasses(t *testing.T) {
	t.Parallel()
	r, passed := newRig(t), map[string]bool{}
	for _, s := range slices.Concat(slices.Collect(maps.Values(seedsOf(t)))...) {
		for spot := range spotsIn(s.tool, r.arguments(s)) {
			for bound, value := range spot.past() {
				if key := s.tool + spot.schema.Location + bound; !passed[key] {
					passed[key] = true
					got := r.press(spot.where, s.tool, spot.with(value))
					r.expect(got.is(contract.CodeInvalidInput), s.tool+" "+spot.where, got, []string{bound})
				}
			}
		}
	}
	t.Logf("%d bounds", len(passed))
}

func TestEveryToolAnswersWrongArgumentsWithACauseAndANextStep(t *testing.T) {
	t.Parallel()
	for stage, seeds := range seedsOf(t) {
		// In the last two, each call may start a Godot or wait for one.
		if stage == "rig" || !*full && (stage == "runs" || stage == "editor") {
			continue
		}
		t.Run(stage, func(t *testing.T) {
			t.Parallel()
			r, random, calls := rigFor(t, stage), rand.New(rand.NewPCG(1, 1)), 0
			for _, s := range seeds {
				if s.prepares {
					r.prepare(s)
					continue
				}
				if got := r.sow("as it is", s.tool, r.arguments(s)); got.failed != (s.refusal != "") || got.failed && !got.is(s.refusal) {
					t.Errorf("the seed %s %s: %s", s.tool, s.arguments, got.text)
				}
				for spot := range spotsIn(s.tool, r.arguments(s)) {
					for _, value := range spot.wrong() {
						if spot.where != "" && (*full || random.IntN(100) == 0) && !isSoundButLong(stage, spot.where, value) {
							calls++
							text, _ := json.Marshal(value)
							r.sow(fmt.Sprintf("%.60s %s=%.60s", opOf(s), spot.where, text), s.tool, spot.with(value).(args))
						}
					}
				}
			}
			t.Logf("%d wrong calls", calls)
		})
	}
}

func isSoundButLong(stage, where string, value any) bool {
	return stage == "runs" && (strings.HasSuffix(where, ".frames") && value == 70_000 || where == ".runs" && value == int64(100))
}

func opOf(s seed) string {
	_, operation, _ := strings.Cut(s.arguments, `"op":`)
	return operation
}

func rigFor(t *testing.T, stage string) *rig {
	switch stage {
	case "empty":
		p := mcptest.NewProject(t, "")
		p.Remove("project.godot")
		return serveCapped(t, p)
	case "runs":
		testkit.Xvfb(t)
	}
	r := newRig(t)
	if stage == "editor" {
		r.call("editor_addon_install", args{"enable": true})
		r.OpenEditor()
		eventually(t, func() bool { return !r.try(t.Context(), "editor_scene_open", args{"path": "rig.tscn"}).failed })
	}
	return r
}

// sow is press, for a call that must leave the server as the next one expects it.
func (r *rig) sow(what, tool string, arguments args) answer {
	r.t.Helper()
	if tool == contract.ToolProjectCreate || tool == contract.ToolEditorSceneSave {
		arguments[contract.FieldDryRun] = true
	}
	// An id is good for one call.
	if id, _ := arguments[contract.FieldIdempotencyId].(string); len(id) > 0 && len(id) < 100 {
		arguments[contract.FieldIdempotencyId] = fmt.Sprint(id, rand.Int())
	}
	got := r.press(what, tool, arguments)
	if tool == contract.ToolToolsetsSet {
		r.call(tool, args{"enable": contract.Toolsets})
	}
	if tool == contract.ToolGameStart && !got.failed {
		r.call(contract.ToolGameStop, args{"gameId": got.GameID})
	}
	return got
}
