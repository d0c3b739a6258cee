package testkit

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"
)

// Racing reports whether the test has the race detector. Binary then has it too.
func Racing() bool {
	build, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// raceLog starts the name of each report. A file outlives a server that is killed, or whose stderr nobody reads.
func raceLog() string { return filepath.Join(Repo(), ".cache", fmt.Sprint("race-", os.Getpid())) }

func init() {
	if Racing() {
		_ = os.Setenv("GORACE", fmt.Sprintf("atexit_sleep_ms=0 log_path=%q", raceLog()))
	}
}

// failOnRaces fails the test if any binary that this package's tests started has reported a race.
func failOnRaces(t testing.TB) {
	reports, _ := filepath.Glob(raceLog() + ".*")
	for _, path := range reports {
		if report, err := os.ReadFile(path); err == nil && os.Remove(path) == nil {
			t.Errorf("godot-mcp has a data race:\n%s", report)
		}
	}
}
