package inspect_test

import (
	"path/filepath"
	"testing"

	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

func TestNoFalseAlarmInRealProjects(t *testing.T) {
	for _, dir := range testkit.RealProjects(t) {
		t.Run(filepath.Base(dir), func(t *testing.T) { godotConfirms(t, mcptest.CopyProject(t, dir)) })
	}
}
