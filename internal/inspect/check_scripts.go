package inspect

import (
	"context"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/config"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/gdscript"
	"godot-mcp/internal/options"
	"godot-mcp/internal/project"
)

// scriptFacts is what a check needs of a script. Its strings are copies, so the source is not kept.
type scriptFacts struct {
	syntax  *gdscript.Diagnostic
	actions []actionUse
	// definesActions and makesNodes say what the script does when it runs, and given has the strings
	// from which it may then take their names.
	definesActions, makesNodes bool
	given                      []string
	// onReady has the lines whose node paths are certain to be followed as the node enters the tree.
	onReady []int
}

type actionUse struct {
	name string
	line int
}

var scriptsByPath = project.Derivation[*scriptFacts, map[project.Path]*scriptFacts]{
	Wants: func(p project.Path) bool { return p.Ext() == ".gd" || p.Ext() == ".cs" },
	Read: func(root *project.Root, p project.Path, buffer *[]byte) *scriptFacts {
		source, _ := root.ReadInto(p, buffer) // What cannot be read says nothing.
		if p.Ext() == ".cs" {
			return csharpFacts(string(source))
		}
		return gdscriptFacts(gdscript.Parse(string(source)))
	},
	Combine: func(_ map[project.Path]*scriptFacts, _ *project.Snapshot, all iter.Seq2[project.Path, *scriptFacts]) map[project.Path]*scriptFacts {
		return maps.Collect(all)
	},
}

func (c *checker) scripts(ctx context.Context) (map[project.Path]*scriptFacts, error) {
	scripts := scriptsByPath.Of(c.Root)
	for p, facts := range scripts {
		if d := facts.syntax; d != nil {
			c.report(fails, api.ProjectProblemKindSyntaxError, p, d.Line, "%s", strings.TrimSpace(d.Message+" "+d.Hint))
		}
	}
	return scripts, ctx.Err()
}

// actionArguments gives how many of a call's first arguments name an action.
func actionArguments(receiver, method string) int {
	switch method {
	case "is_action", "is_action_pressed", "is_action_released", "is_action_just_pressed", "is_action_just_released",
		"is_action_just_pressed_by_event", "is_action_just_released_by_event", "get_action_strength", "get_action_raw_strength":
		return 1
	}
	if receiver != "Input" {
		return 0
	}
	return map[string]int{"action_press": 1, "action_release": 1, "get_axis": 2, "get_vector": 4}[method]
}

func gdscriptFacts(file *gdscript.File) *scriptFacts {
	facts := &scriptFacts{}
	if len(file.Diagnostics) > 0 {
		facts.syntax = new(file.Diagnostics[0])
	}
	asking := map[*gdscript.String]bool{}
	gdscript.Walk(file.Class, func(node gdscript.Node) bool {
		switch node := node.(type) {
		case *gdscript.Call:
			facts.call(file, node, asking)
		case *gdscript.String:
			facts.makesNodes = facts.makesNodes || node.Value == "add_child"
			if !asking[node] && len(node.Value) <= longestName {
				facts.given = append(facts.given, node.Value)
			}
		case *gdscript.Variable:
			if node.Annotation("@onready") != nil && node.Value != nil && !isConditional(node.Value) {
				facts.onReady = append(facts.onReady, file.Line(node.Value.Bounds().Start))
			}
		}
		return true
	})
	return facts.settled()
}

// No longer string is taken for the name of a node or an action.
const longestName = 100

// call marks the strings that ask for a node or an action, and so do not give one its name.
func (facts *scriptFacts) call(file *gdscript.File, call *gdscript.Call, asking map[*gdscript.String]bool) {
	target, method := call.Target()
	receiver := ""
	if name, ok := target.(*gdscript.Ident); ok {
		receiver = name.Name
	}
	facts.definesActions = facts.definesActions || slices.Contains([]string{"add_action", "has_action", "load_from_project_settings"}, method)
	// The receiver is the method in add_child.call_deferred(node).
	facts.makesNodes = facts.makesNodes || slices.ContainsFunc([]string{"add_child", "add_sibling", "reparent", "replace_by"}, func(name string) bool {
		return name == method || name == receiver
	})
	for i, argument := range call.Arguments {
		text, ok := argument.(*gdscript.String)
		if ok && target != nil && i < actionArguments(receiver, method) {
			facts.actions, asking[text] = append(facts.actions, actionUse{strings.Clone(text.Value), file.Line(text.Start)}), true
		} else if ok && method == "get_node" {
			asking[text] = true
		}
	}
}

func isConditional(value gdscript.Expr) bool {
	found := false
	gdscript.Walk(value, func(node gdscript.Node) bool {
		switch node.(type) {
		case *gdscript.Ternary, *gdscript.Binary, *gdscript.Function:
			found = true
		}
		return !found
	})
	return found
}

func (facts *scriptFacts) settled() *scriptFacts {
	if !facts.definesActions && !facts.makesNodes {
		facts.given = nil
	}
	slices.Sort(facts.given)
	facts.given = slices.Compact(facts.given)
	for i, text := range facts.given {
		facts.given[i] = strings.Clone(text)
	}
	return facts
}

var csharpTokens = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`//.*|/\*(?s:.*?)\*/|(\.(?:IsAction(?:Just)?(?:Pressed|Released)|GetActionStrength)\(\s*)?"((?:[^"\\\n]|\\.)*)"(\s*[,)])?`)
})

func csharpFacts(source string) *scriptFacts {
	facts := &scriptFacts{definesActions: strings.Contains(source, "AddAction("), makesNodes: strings.Contains(source, "AddChild")}
	if !facts.makesNodes && !strings.Contains(source, "Action") {
		return facts
	}
	line, counted := 1, 0
	for _, at := range csharpTokens().FindAllStringSubmatchIndex(source, -1) {
		line, counted = line+strings.Count(source[counted:at[0]], "\n"), at[0]
		if at[2] >= 0 && at[6] >= 0 {
			facts.actions = append(facts.actions, actionUse{strings.Clone(source[at[4]:at[5]]), line})
		} else if at[4] >= 0 {
			facts.given = append(facts.given, source[at[4]:at[5]])
		}
	}
	return facts.settled()
}

// givenBy gathers the strings of the scripts that do a thing.
func givenBy(scripts map[project.Path]*scriptFacts, does func(*scriptFacts) bool) map[string]bool {
	given := map[string]bool{}
	for _, facts := range scripts {
		if does(facts) {
			for _, text := range facts.given {
				given[text] = true
			}
		}
	}
	return given
}

func (c *checker) actions(scripts map[project.Path]*scriptFacts) {
	const prefix = "input/"
	file, err := config.OpenSettings(c.Root)
	if err != nil {
		c.report(fails, api.ProjectProblemKindSyntaxError, project.Settings, 0, "%s", fault.From(err).Message)
		return
	}
	given := givenBy(scripts, func(facts *scriptFacts) bool { return facts.definesActions })
	var starts []string
	for text := range given {
		// Code may make "p1_jump" from "p1_", or from "p%d_jump".
		if start, _, _ := strings.Cut(text, "%"); start != "" && (start != text || strings.HasSuffix(text, "_")) {
			starts = append(starts, start)
		}
	}
	for p, facts := range scripts {
		for _, use := range facts.actions {
			if file.Has(prefix+use.name) || options.Embedded().Setting(prefix+use.name) != nil || given[use.name] || given[prefix+use.name] ||
				slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(use.name, start) }) {
				continue
			}
			advice := "Add it with " + contract.ToolProjectSettingsPatch
			if near := fault.Nearest(use.name, file.Names(prefix)); len(near) > 0 {
				advice = "The nearest is " + near[0]
			}
			c.report(fails, api.ProjectProblemKindUndefinedAction, p, use.line, "there is no input action %q. %s", use.name, advice)
		}
	}
}
