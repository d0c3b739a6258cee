package editor

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/channel"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/paging"
	"godot-mcp/internal/workspace"
)

const (
	// More nodes than this never fit on a page.
	nodesAsked   = paging.Room / len(`{"path":"A","type":"Node"},`)
	longestValue = 4000
	stampChars   = 8
)

func ask(ctx context.Context, view workspace.View, command string, input channel.Input, result channel.Result) error {
	e, err := view.Editor.Editor(ctx)
	if err != nil {
		return err
	}
	return e.Ask(ctx, command, input, result)
}

// Tree returns a page of an open scene.
func Tree(ctx context.Context, view workspace.View, in *api.EditorSceneTreeGetInput) (*api.EditorSceneTreeGetResult, error) {
	query := &api.BridgeTreeInput{Node: in.Node.Or("."), Depth: in.Depth.Or(-1), Properties: in.Properties.Value, Limit: nodesAsked}
	if in.Path.Set {
		p, err := view.Root.Resolve(in.Path.Value)
		if err != nil {
			return nil, fault.At(err, "path")
		}
		query.Path = p.String()
	}
	var stamp string
	var connectionsShown int
	if in.Cursor.Set {
		if _, err := fmt.Sscanf(in.Cursor.Value, "%d:%d:%s", &query.Offset, &connectionsShown, &stamp); err != nil || min(query.Offset, connectionsShown) < 0 {
			return nil, errBadCursor
		}
	}
	tree := &api.EditorSceneTreeGetResult{}
	if err := ask(ctx, view, contract.CommandBridgeTree, query, tree); err != nil {
		return nil, err
	}
	if !strings.HasPrefix(tree.Digest, stamp) {
		return nil, fault.Conflict("%s has changed in the editor since the page before", tree.Path).Next("Start again without the cursor.")
	}
	for i := range tree.Nodes {
		summarize(&tree.Nodes[i])
	}
	p := newPage(0)
	tree.Nodes = take(p, tree.Nodes)
	p.skip = connectionsShown
	if tree.Connections = take(p, tree.Connections); p.full {
		tree.NextCursor.SetTo(fmt.Sprintf("%d:%d:%.*s", query.Offset+len(tree.Nodes), connectionsShown+len(tree.Connections), stampChars, tree.Digest))
	}
	return tree, nil
}

// summarize keeps any one node within half a page.
func summarize(node *api.EditorNode) {
	room := paging.Room / 2
	for _, name := range slices.Sorted(maps.Keys(node.Properties.Value)) {
		size := len(node.Properties.Value[name])
		if size <= min(longestValue, room) {
			room -= len(name) + size
			continue
		}
		delete(node.Properties.Value, name)
		if !node.Summarized.Set {
			node.Summarized.SetTo(api.Summaries{})
		}
		summary := fmt.Sprintf("%d bytes as JSON", size)
		if room -= len(name) + len(summary); room > -paging.Room/4 {
			node.Summarized.Value[name] = summary
		} else {
			node.Summarized.Value["..."] = "further properties are left out"
		}
	}
}

// Types returns a page of a class's members.
func Types(ctx context.Context, view workspace.View, in *api.EditorTypesGetInput) (*api.EditorTypesGetResult, error) {
	shown, err := strconv.Atoi(in.Cursor.Or("0"))
	if err != nil || shown < 0 {
		return nil, errBadCursor
	}
	class := &api.EditorTypesGetResult{}
	if err := ask(ctx, view, contract.CommandBridgeClass, &api.BridgeClassInput{Class: in.Class, Inherited: in.Inherited.Value}, class); err != nil {
		return nil, err
	}
	for i, property := range class.Properties {
		if len(property.Default) > longestValue {
			class.Properties[i].Default = nil
		}
	}
	p := newPage(shown)
	class.Properties, class.Signals, class.Methods, class.Enums = take(p, class.Properties), take(p, class.Signals), take(p, class.Methods), take(p, class.Enums)
	if p.full {
		class.NextCursor.SetTo(strconv.Itoa(shown + p.taken))
	}
	return class, nil
}

// Logs returns the entries after a cursor. One from before the editor restarted gives all of them.
func Logs(ctx context.Context, view workspace.View, in *api.EditorLogsGetInput) (*api.EditorLogsGetResult, error) {
	var after int
	var session string
	if in.Cursor.Set {
		if _, err := fmt.Sscanf(in.Cursor.Value, "%d:%s", &after, &session); err != nil || after < 0 {
			return nil, errBadCursor
		}
	}
	e, err := view.Editor.Editor(ctx)
	if err != nil {
		return nil, err
	}
	if session != e.Session {
		after = 0
	}
	var log api.BridgeLogsResult
	if err := e.Ask(ctx, contract.CommandBridgeLogs, &api.BridgeLogsInput{After: after}, &log); err != nil {
		return nil, err
	}
	p, before := newPage(0), log.Last-len(log.Entries)
	result := &api.EditorLogsGetResult{Entries: take(p, log.Entries)}
	result.Cursor = fmt.Sprintf("%d:%s", before+p.taken, e.Session)
	if p.full {
		result.More.SetTo(true)
	}
	if before > after {
		result.Notes = append(result.Notes, fmt.Sprintf("%d older entries are no longer kept.", before-after))
	}
	if !log.HearsEditor {
		result.Notes = append(result.Notes, "The editor's own log needs Godot 4.5, so these are only the game's.")
	}
	return result, nil
}
