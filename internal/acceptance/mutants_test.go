package acceptance_test

import (
	"encoding/json"
	"flag"
	"iter"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

var mutantShare = flag.Float64("mutants", 0.1, "the share of the tutorial's wrong arguments to try")

var wrongValues = []any{
	nil, true, 0, -1, 0.5, 1 << 40, json.Number("1e400"), "", " ", ".", "..", "/", ":", "%", "@", "-x", "a\x00b", "\"]\n[node", "res://",
	"res://project.godot", "uid://", "uid://zz", strings.Repeat("long", 20_000), []any{}, []any{nil}, []any{[]any{}}, args{}, args{"": args{}},
}

// mutants yields the value with one part replaced.
func mutants(value any) iter.Seq[any] {
	return func(yield func(any) bool) {
		inside := func(part any, with func(any) any) bool {
			for _, wrong := range slices.AppendSeq(slices.Clone(wrongValues), mutants(part)) {
				if !yield(with(wrong)) {
					return false
				}
			}
			return true
		}
		switch value := value.(type) {
		case args:
			for _, name := range slices.Sorted(maps.Keys(value)) {
				if !inside(value[name], func(wrong any) any { changed := maps.Clone(value); changed[name] = wrong; return changed }) {
					return
				}
			}
		case []any:
			for i := range value {
				if !inside(value[i], func(wrong any) any { return slices.Replace(slices.Clone(value), i, i+1, wrong) }) {
					return
				}
			}
		}
	}
}

func tryWrong(t *testing.T, c *mcptest.Client, tool string, arguments args) {
	result := c.Try(tool, arguments)
	code, _, _ := strings.Cut(result.Text, ":")
	if text, _ := json.Marshal(arguments); result.IsError && (code == string(contract.CodeInternal) || !strings.Contains(strings.TrimSpace(result.Text), "\n")) {
		t.Errorf("%s %.600s\nis internal, or has no next step: %.400s", tool, text, result.Text)
	}
}

func TestEveryToolAnswersWrongArgumentsWithACauseAndANextStep(t *testing.T) {
	t.Parallel()
	c := mcptest.Example(t).Serve(mcptest.WithProfile(contract.ProfileFull))
	before := c.Files()
	for _, tool := range registry.Tools {
		var example args
		if err := json.Unmarshal([]byte(tool.Example), &example); err != nil {
			t.Fatal(err)
		}
		if path, _ := example["path"].(string); example["expectedSha256"] != nil && before[strings.TrimPrefix(path, "res://")] != "" {
			example["expectedSha256"] = c.Sum(strings.TrimPrefix(path, "res://"))
		}
		for mutant := range mutants(example) {
			if arguments := mutant.(args); strings.Contains(tool.InputSchema, contract.FieldDryRun) {
				arguments[contract.FieldDryRun] = true
			}
			tryWrong(t, c, tool.Name, mutant.(args))
		}
	}
	c.Holds(before)
}

// The tutorial's calls are valid to their last field, so their mutants get much further in.
func TestTheTutorialsWritesAnswerWrongArgumentsLikewise(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile(filepath.Join(testkit.Repo(), "docs", "tutorial.md"))
	if err != nil {
		t.Fatal(err)
	}
	c := mcptest.NewProject(t, "").Serve(mcptest.WithGodot(testkit.Godot(t)))
	random := rand.New(rand.NewPCG(1, 1))
	for _, block := range codeBlock.FindAllStringSubmatch(string(page), -1)[1:] {
		tool, arguments := tutorialCall(t, c.Project, block[2])
		if tool == contract.ToolProjectCheck {
			break
		}
		for mutant := range mutants(arguments) {
			if mutant.(args)[contract.FieldDryRun] = true; random.Float64() < *mutantShare {
				tryWrong(t, c, tool, mutant.(args))
			}
		}
		c.Write(tool, arguments)
	}
}
