package relay

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
)

func TestAnIdleOwnerLetsADeletionFinish(t *testing.T) {
	const idle = time.Minute + longestPause/2
	for name, c := range map[string]struct {
		upset func(dir string) error
		grace time.Duration
	}{
		"deleted": {func(dir string) error { return os.Remove(filepath.Join(dir, rendezvousFile)) }, deletionTime},
		"moved":   {func(dir string) error { return os.Rename(dir, dir+" moved") }, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), "game")
			testkit.Plant(t, dir, map[string]string{"project.godot": "", rendezvousFile: "{}"})
			root, err := project.Open(dir)
			testkit.Must(t, err)
			defer root.Close()
			s, start := &Seat{life: t.Context(), root: root, host: new(host)}, time.Now()
			time.AfterFunc(idle, func() { testkit.Must(t, c.upset(dir)) })
			s.holdPlace()
			if waited := time.Since(start) - idle; waited < c.grace || waited > c.grace+longestPause {
				t.Errorf("%s: it went on after %v", name, waited)
			}
		})
	}
}
