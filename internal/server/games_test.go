package server_test

import (
	"context"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/progress"
)

// GameStart starts nothing, and names the game for the peer.
func (p *peer) GameStart(context.Context, *api.GameStartInput) (*api.GameStartResult, error) {
	return &api.GameStartResult{GameId: "game of " + p.name}, nil
}

func TestAGameGoesWithItsOwner(t *testing.T) {
	p := mcptest.NewProject(t, "")
	owner, player := startPeer(t, p, "owner", contract.ProfileEditor), startPeer(t, p, "player", contract.ProfileFull)
	owner.server.StandBy()
	owner.create("a.txt")
	if result, err := player.try(t.Context(), contract.ToolGameStart, `{}`); !strings.Contains(result.Text, "game of owner") {
		t.Fatal(result.Text, err)
	}
	if _, err := owner.try(t.Context(), contract.ToolGameStart, `{}`); !fault.Is(err, contract.CodePermissionDenied) {
		t.Errorf("the owner's own client got the player's profile: %v", err)
	}
	owner.exit()
	if _, err := player.try(t.Context(), contract.ToolGameStep, `{"frames":1}`); err == nil || !strings.Contains(err.Error(), "its games ended with it") {
		t.Error(err)
	}
}

func TestAGameWaitsForACommandThatIsTheOwnerForAMoment(t *testing.T) {
	p := mcptest.NewProject(t, "")
	command, player := startPeer(t, p, "command", contract.ProfileEditor), startPeer(t, p, "player", contract.ProfileFull)
	command.create("a.txt")
	result, err := player.try(progress.Listen(t.Context(), func(string) { command.exit() }), contract.ToolGameStart, `{}`)
	if !strings.Contains(result.Text, "game of player") {
		t.Error(result.Text, err)
	}
}
