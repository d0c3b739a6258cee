package resource_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"iter"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
	"godot-mcp/internal/variant"
)

var (
	propertyShare = flag.Float64("properties", 0.05, "the share of all stored properties that TestEveryPropertyIsReadBack sets")
	propertyClass = flag.String("properties-of", "", "the start of the names of the classes to try")
	propertySeed  = flag.Uint64("properties-seed", 1, "chooses that share")
)

// A resource under test hangs on a plain node, so that one scene holds all the trials of a class.
const holder = "metadata/subject"

const readBack = `
func run() -> void:
	var trials: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://trials.json"))
	for type: String in trials:
		var root: Node = load("res://%s.tscn" % type).instantiate()
		for i: int in trials[type].size():
			var node := root.get_node("N%d" % i)
			var subject: Object = node.get_meta("subject", node)
			print("@", JSON.stringify([type, trials[type][i], var_to_str(plain(subject.get(trials[type][i])))]))
		root.free()

func plain(value: Variant) -> Variant:
	if value is Array:
		return value.map(plain)
	if value is Dictionary:
		var copy := {}
		for key: Variant in value:
			copy[key] = plain(value[key])
		return copy
	return value.get_class() if value is Object else value
`

// trial is one property of one class, with the sets that give it a value. Its own is the last.
type trial struct {
	class *classdb.Class
	sets  []variant.Field
}

func (tr trial) subject() variant.Field { return tr.sets[len(tr.sets)-1] }

func TestEveryPropertyIsReadBack(t *testing.T) {
	t.Parallel()
	c := mcptest.NewProject(t, propertyFixtures).Serve(mcptest.WithGodot(testkit.Godot(t)))
	db, random := classdb.Embedded(), rand.New(rand.NewPCG(*propertySeed, 0))
	names, want := map[string][]string{}, map[string]variant.Value{}
	for _, name := range db.ClassNames() {
		class := db.Class(name)
		if !class.Instantiable || !class.Is("Node") && !class.Is("Resource") || class.Is("Script") {
			continue
		}
		var operations []mcptest.Args
		for _, p := range class.Properties() {
			if !p.Stored || !strings.HasPrefix(name, *propertyClass) || random.Float64() >= *propertyShare {
				continue
			}
			found, refusal := findTrial(c, class, p)
			if reason := lookUp(propertyExceptions, class, p.Name); reason != "" {
				if refused := refusal != ""; refused != strings.HasSuffix(reason, "refused.") && (!refused || strings.HasPrefix(reason, "It is written")) {
					t.Errorf("%s.%s is listed with %q, but: %s", name, p.Name, reason, cmp.Or(refusal, "it takes a value"))
				}
				continue
			} else if refusal != "" {
				t.Errorf("%s.%s (%s) takes no value: %s", name, p.Name, p.Type, refusal)
				continue
			}
			operations = append(operations, found.operations(fmt.Sprint("N", len(names[name])))...)
			names[name], want[name+"."+p.Name] = append(names[name], p.Name), found.subject().Value
		}
		if operations != nil {
			c.Call(contract.ToolSceneCreate, sceneOf(name+".tscn", operations))
		}
	}
	t.Logf("set %d properties of %d classes", len(want), len(names))
	list, _ := json.Marshal(names)
	c.Put("trials.json", string(list))
	for line := range strings.Lines(c.Script(readBack)) {
		var read [3]string
		if text, ours := strings.CutPrefix(line, "@"); !ours || json.Unmarshal([]byte(text), &read) != nil {
			continue
		}
		key := read[0] + "." + read[1]
		if got, err := variant.Parse(read[2]); err != nil || !readsAs(got, want[key]) {
			t.Errorf("%s was set to %s, and Godot reads %s", key, variant.JSON(want[key]), read[2])
		}
		delete(want, key)
	}
	if len(want) > 0 {
		t.Errorf("Godot read nothing for %v", slices.Sorted(maps.Keys(want)))
	}
}

func TestExceptionsAreDocumented(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(testkit.Repo(), "docs", "engine.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range propertyExceptions {
		if line := "| `" + strings.Join(strings.Fields(row.properties), "`, `") + "` | " + row.value + " |"; !strings.Contains(string(page), line) {
			t.Errorf("docs/engine.md lacks the row\n%s", line)
		}
	}
}

// findTrial looks for a value that the tools take as it is: alone, or after another set that turns
// the property on.
func findTrial(c *mcptest.Client, class *classdb.Class, p *classdb.Property) (found trial, refusal string) {
	values := candidates(class, p)
	for before := range preparations(class, p) {
		for _, value := range values {
			found = trial{class, append(slices.Clip(before), variant.Field{Name: p.Name, Value: value})}
			problem := found.attempt(c)
			if problem == "" {
				return found, ""
			} else if refusal == "" {
				refusal = problem
			}
		}
	}
	return found, "none fits. " + refusal
}

func preparations(class *classdb.Class, p *classdb.Property) iter.Seq[[]variant.Field] {
	return func(yield func([]variant.Field) bool) {
		needs := strings.ReplaceAll(lookUp(propertyNeeds, class, p.Name), "GROUP", path.Base(path.Dir(p.Name)))
		if !yield(fieldsOf(needs)) || needs != "" {
			return
		}
		others := slices.DeleteFunc(slices.Clone(class.Properties()), func(other *classdb.Property) bool {
			return other == p || !other.Stored || other.Type != contract.TypeBool && other.Enum == nil
		})
		distance := func(other *classdb.Property) int { return max(other.Order-p.Order, p.Order-other.Order) }
		slices.SortStableFunc(others, func(a, b *classdb.Property) int { return distance(a) - distance(b) })
		for _, other := range others[:min(len(others), 12)] {
			for _, value := range candidates(class, other) {
				if !yield([]variant.Field{{Name: other.Name, Value: value}}) {
					return
				}
			}
		}
	}
}

func (tr trial) operations(name string) []mcptest.Args {
	operations, prefix := []mcptest.Args{{"op": "add_node", "parent": ".", "type": tr.class.Name, "name": name}}, ""
	if tr.class.Is("Resource") {
		operations[0]["type"], prefix = "Node", holder+":"
		operations = append(operations, mcptest.Args{"op": "set_subresource", "node": name, "property": holder, "type": tr.class.Name})
	}
	for _, set := range tr.sets {
		operations = append(operations, mcptest.Args{
			"op": "set_property", "node": name, "property": prefix + set.Name, "value": json.RawMessage(variant.JSON(set.Value)),
		})
	}
	return operations
}

func sceneOf(file string, operations []mcptest.Args) mcptest.Args {
	view := mcptest.Args{"op": "add_node", "parent": ".", "type": "SubViewport", "name": "View"}
	return mcptest.Args{"path": file, "rootType": "Control", "operations": append([]mcptest.Args{view}, operations...)}
}

// attempt says why the tools would not store the value as it is, if they would not.
func (tr trial) attempt(c *mcptest.Client) string {
	call := sceneOf("try.tscn", tr.operations("N"))
	call["dryRun"] = true
	result := c.Try(contract.ToolSceneCreate, call)
	if result.IsError {
		return strings.ReplaceAll(result.Text, "\n", " ")
	}
	for _, verdict := range mcptest.As[api.WriteResult](result).Verdicts {
		if _, altered := verdict.Stored.Value[tr.subject().Name]; !verdict.Persists || altered && strings.Contains(result.Text, " was given ") {
			return strings.Join(verdict.Notes, " ")
		}
	}
	return ""
}

// readsAs compares what Godot holds with what was given. An object counts by its class alone.
func readsAs(got, given variant.Value) bool {
	near := func(x, y float64) bool { return math.Abs(x-y) <= 1e-4*max(1, math.Abs(x)) }
	if converted, ok := variant.Convert(got, given.Type()); ok {
		got = converted
	}
	switch given := given.(type) {
	case variant.NewResource:
		return got == variant.String(given.Class)
	case variant.Resource, variant.Node:
		return got.Type() == contract.TypeString
	case variant.String:
		return got == given || got == variant.StringName(given)
	case variant.StringName:
		return got == given || got == variant.String(given)
	case variant.Float:
		got, ok := got.(variant.Float)
		return ok && near(float64(got), float64(given))
	case variant.Tuple:
		got, ok := got.(variant.Tuple)
		return ok && slices.EqualFunc(got.Numbers, given.Numbers, near)
	case variant.Array:
		got, ok := got.(variant.Array)
		return ok && slices.EqualFunc(got.Items, given.Items, readsAs)
	case variant.Dictionary:
		got, ok := got.(variant.Dictionary)
		return ok && len(got.Pairs) == len(given.Pairs) && !slices.ContainsFunc(given.Pairs, func(want variant.Pair) bool {
			return !slices.ContainsFunc(got.Pairs, func(p variant.Pair) bool { return readsAs(p.Key, want.Key) && readsAs(p.Value, want.Value) })
		})
	}
	return variant.Equal(got, given)
}
