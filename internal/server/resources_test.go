package server_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

func TestResourcesAreTheToolsOwnText(t *testing.T) {
	p := mcptest.NewProject(t, "-- hero.gd --\nclass_name Hero\nextends Node\n\nvar lives := 3\n")
	const scenes = 130 // more than a page
	for i := range scenes {
		p.Put(fmt.Sprintf("lévels #1/100%% a%d.tscn", i), "[gd_scene format=3]\n\n[node name=\"Root\" type=\"Node2D\"]\n")
	}
	c := p.Serve()
	listed := 0
	for resource, err := range c.Session.Resources(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		want := c.Call(contract.ToolProjectInfoGet, nil)
		if listed++; listed > 1 {
			want = c.Call(contract.ToolSceneTreeGet, mcptest.Args{"path": resource.Name})
		}
		got, err := c.Session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: resource.URI})
		if err != nil || got.Contents[0].Text != want.Text {
			t.Fatalf("%s: %v, %v", resource.URI, got, err)
		}
	}
	if listed != scenes+1 {
		t.Errorf("%d resources are listed", listed)
	}
	if got, err := c.Session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "godot://class/Hero"}); err != nil || !strings.Contains(got.Contents[0].Text, "lives") {
		t.Errorf("%v, %v", got, err)
	}
	for uri, want := range map[string]string{"godot://scene/none.tscn": "not_found: ", "godot://scene/../x.tscn": "permission_denied: "} {
		if _, err := c.Session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: uri}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", uri, err)
		}
	}
}

func TestPromptsTakeTheirArgumentsAndFollowTheProfile(t *testing.T) {
	p := mcptest.NewProject(t, "")
	request := &mcp.GetPromptParams{Name: "build_scene", Arguments: map[string]string{"goal": "a {goal} post"}}
	session := p.Serve().Session
	got, err := session.GetPrompt(t.Context(), request)
	if err != nil || !strings.Contains(got.Messages[0].Content.(*mcp.TextContent).Text, ": a {goal} post\n") {
		t.Errorf("%v, %v", got, err)
	}
	if _, err := session.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: request.Name}); err == nil || !strings.Contains(err.Error(), "goal") {
		t.Error(err)
	}
	if _, err := p.Serve(mcptest.WithProfile(contract.ProfileRead)).Session.GetPrompt(t.Context(), request); err == nil {
		t.Error("the read profile offers a prompt that writes")
	}
}
