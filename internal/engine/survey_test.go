package engine

import (
	"encoding/json"
	"strings"
	"testing"

	"godot-mcp/internal/testkit"
)

// FileDialog's shuffles take over a second in all. As one step they would pass for a hang on a busy machine.
func TestASurveyAnnouncesEachShuffle(t *testing.T) {
	t.Parallel()
	const leastShuffles = 10
	s := &surveyor{godot: realGodot(t)}
	defer s.stop()
	testkit.Must(t, s.start(t.Context()))
	testkit.Must(t, json.NewEncoder(s.private.stdin).Encode(request{Class: "Resource", Instantiate: true, Probe: true, Avoid: []string{}}))
	steps := 0
	for line := ""; !strings.HasPrefix(line, "@class "); {
		var err error
		line, err = s.output.ReadString('\n')
		testkit.Must(t, err)
		if strings.HasPrefix(line, "@together") {
			steps++
		}
	}
	if steps < leastShuffles {
		t.Errorf("it announced %d steps, want at least %d", steps, leastShuffles)
	}
}
