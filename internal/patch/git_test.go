package patch_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"godot-mcp/internal/patch"
	"godot-mcp/internal/testkit"
)

func TestDiffsFromGitApply(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		testkit.Lacks(t, "git")
	}
	random := rand.New(rand.NewPCG(1, 2))
	pool := []string{"a", "b", "", "-- a", "++ a"}
	for round := range 60 {
		start, end := []string{"", bom}[round%2], []string{"\n", "\r\n"}[round/2%2]
		sides := map[string]string{"old": start + "old" + end, "new": start + "new" + end}
		for range 30 {
			line := pool[random.IntN(len(pool))] + end
			for _, side := range []string{"old", "new"} {
				if random.IntN(10) > 0 {
					sides[side] += line
				}
			}
		}
		git := exec.CommandContext(t.Context(), "git", "-c", "core.autocrlf=false", "diff", "--no-index", "--no-ext-diff", "--no-color", "-U"+strconv.Itoa(round%3), "old", "new")
		git.Dir = t.TempDir()
		for _, side := range []string{"old", "new"} {
			if random.IntN(3) == 0 {
				sides[side] = strings.TrimSuffix(sides[side], end)
			}
			if err := os.WriteFile(filepath.Join(git.Dir, side), []byte(sides[side]), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		diff, _ := git.Output() // It exits with 1 when the files differ.
		got, err := patch.Diff([]byte(sides["old"]), string(diff))
		wantText(t, got, err, sides["new"])
	}
}
