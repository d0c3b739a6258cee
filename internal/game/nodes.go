package game

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/go-faster/jx"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
	"godot-mcp/internal/variant"
	"godot-mcp/internal/workspace"
)

// pageNodes is more than a result has room for.
const pageNodes = contract.MaxResultChars / 25

// Tree lists a page of a game's nodes.
func Tree(ctx context.Context, view workspace.View, in *api.GameTreeGetInput) (*api.GameTreeGetResult, error) {
	skip, err := readCursor(in.Cursor)
	if err != nil {
		return nil, err
	}
	g, err := Find(view, in.GameId)
	if err != nil {
		return nil, err
	}
	result, err := g.Nodes(ctx, in, skip, pageNodes)
	if err != nil {
		return nil, err
	}
	nodes := result.Nodes
	result.Nodes = nil
	room := contract.MaxResultChars - 200 - size(result)
	for i := range nodes {
		node := &nodes[i]
		if unread := fit(tidy(node.Properties.Value), node.Unread.Value, valueChars); len(unread) > 0 {
			node.Unread.SetTo(unread)
		}
		if room -= size(node); room < 0 && i > 0 {
			result.NextCursor.SetTo(strconv.Itoa(skip + i))
			break
		}
		result.Nodes = nodes[:i+1]
	}
	return result, nil
}

// Nodes asks the game for nodes, with no regard to the size of the answer.
func (g *Game) Nodes(ctx context.Context, query *api.GameTreeGetInput, skip, limit int) (*api.GameTreeGetResult, error) {
	return inTurn(ctx, g, func() (*api.GameTreeGetResult, error) {
		var result api.GameTreeGetResult
		return &result, g.call(contract.CommandProbeTree, &api.ProbeTreeInput{Query: *query, Skip: skip, Limit: limit}, &result)
	})
}

func readCursor(cursor api.OptString) (int, error) {
	at, err := strconv.ParseUint(cursor.Or("0"), 10, 31)
	if err != nil {
		return 0, fault.Invalid("%q is not a cursor of this tool", cursor.Value).Next("Use the one from the last result, or none.")
	}
	return int(at), nil
}

// Patch changes a node of a game.
func Patch(ctx context.Context, view workspace.View, in *api.GameNodePatchInput) (*api.GameNodePatchResult, error) {
	patch, err := NewPatch(view.Root, api.GamePatch{Node: in.Node, Properties: in.Properties, Method: in.Method, Arguments: in.Arguments})
	if err != nil {
		return nil, err
	}
	g, err := Find(view, in.GameId)
	if err != nil {
		return nil, err
	}
	done, err := g.Apply(ctx, patch)
	if err != nil {
		return nil, err
	}
	result := &api.GameNodePatchResult{Frame: done.Frame, Values: tidy(done.Values), Returned: tidyValue(done.Returned), Errors: g.Errors(), Notes: done.Notes}
	if len(result.Returned) > valueChars/2 {
		result.Returned, result.Notes = nil, append(result.Notes, "what it returned is too large to show")
	}
	unread := fit(result.Values, nil, valueChars/2)
	for _, name := range slices.Sorted(maps.Keys(unread)) {
		result.Notes = append(result.Notes, name+": "+unread[name])
	}
	return result, nil
}

// NewPatch checks a patch, confines its resources to the project, and gives its values one form.
func NewPatch(root *project.Root, given api.GamePatch) (*api.GamePatch, error) {
	if len(given.Properties.Value) == 0 && !given.Method.Set || given.Arguments != nil && !given.Method.Set {
		return nil, fault.Invalid("a patch needs properties or a method, and arguments need a method").Next("To read a node, use %s.", contract.ToolGameTreeGet)
	}
	patch := given
	patch.Properties.Value, patch.Arguments = maps.Clone(given.Properties.Value), slices.Clone(given.Arguments)
	var err error
	for name, value := range patch.Properties.Value {
		if patch.Properties.Value[name], err = liveValue(root, value); err != nil {
			return nil, fault.At(err, "properties.%s", name)
		}
	}
	for i, value := range patch.Arguments {
		if patch.Arguments[i], err = liveValue(root, value); err != nil {
			return nil, fault.At(err, "arguments[%d]", i)
		}
	}
	return &patch, nil
}

func liveValue(root *project.Root, raw jx.Raw) (jx.Raw, error) {
	value, err := variant.FromJSON(raw)
	if err != nil {
		return nil, err
	}
	value, err = variant.Map(value, func(inner variant.Value) (variant.Value, error) {
		if path, ok := inner.(variant.Resource); ok {
			p, err := root.Resolve(string(path))
			return variant.Resource(p.String()), err
		}
		return inner, nil
	})
	if err != nil {
		return nil, err
	}
	return variant.JSON(value), nil
}

// Apply carries out a patch that NewPatch gave.
func (g *Game) Apply(ctx context.Context, patch *api.GamePatch) (*api.ProbePatchResult, error) {
	return inTurn(ctx, g, func() (*api.ProbePatchResult, error) {
		var done api.ProbePatchResult
		if err := g.call(contract.CommandProbePatch, patch, &done); err != nil {
			return nil, err
		}
		g.log.await(done.Mark)
		g.history.add(api.PlaytestStep{Patch: api.NewOptGamePatch(*patch)})
		return &done, nil
	})
}
