package doctest_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

// storeAndRead writes a tagged value where its type can be kept, and answers with what is read back.
// That must be the same value, unless the page shows it.
func (r *reader) storeAndRead(tagged string) answer {
	var read answer
	switch contract.ValueType(decoded(r.t, tagged).(args)["type"].(string)) {
	case contract.TypeObject:
		read = r.inlineObject()
	case contract.TypeNode:
		r.Put("main.gd", r.Read("main.gd")+"\n@export var example: Node\n")
		read = r.throughScene("example", tagged)
	default:
		read = r.throughScene("metadata/example", tagged)
	}
	return answer{read.text, read.trouble || !reflect.DeepEqual(decoded(r.t, read.text), decoded(r.t, tagged))}
}

func (r *reader) throughScene(property, tagged string) answer {
	const request = `{"path": "main.tscn", "expectedSha256": "…", "operations": [{"op": "set_property", "node": ".", "property": %q, "value": %s}]}`
	if written := r.call(contract.ToolSceneBatchApply, fmt.Sprintf(request, property, tagged)); written.trouble {
		return written
	}
	tree := mcptest.As[struct {
		Nodes        []struct{ Properties map[string]json.RawMessage }
		SubResources []args
	}](r.server().Call(contract.ToolSceneTreeGet, args{"path": "main.tscn", "depth": 0, "properties": true}))
	// A new sub-resource reads as its id, with its content beside the nodes.
	if read := tree.Nodes[0].Properties[property]; bytes.Contains(read, []byte(contract.TypeSubResource)) {
		delete(tree.SubResources[0], "id")
		text, err := json.Marshal(mcptest.Tagged(string(contract.TypeSubResource), tree.SubResources[0]))
		testkit.Must(r.t, err)
		return answer{text: string(text)}
	}
	return answer{text: cmp.Or(string(tree.Nodes[0].Properties[property]), `{"type": "Nil", "value": null}`)}
}

// inlineObject reads one as Godot writes it, since no tool takes one.
func (r *reader) inlineObject() answer {
	r.Put("project.godot", r.Read("project.godot")+"\n[game]\n\nexample=Object(InputEventKey,\"keycode\":32)\n")
	found := mcptest.As[struct {
		Settings []struct{ Value json.RawMessage }
	}](r.server().Call(contract.ToolProjectSettingsGet, args{"search": "game/example"}))
	return answer{text: string(found.Settings[0].Value)}
}
