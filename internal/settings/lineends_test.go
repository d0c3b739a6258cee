package settings_test

import (
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

func TestLinesThatEndInCRAloneAreRefused(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	for _, comment := range []string{"", "; Engine configuration file.\r"} {
		c.Put("project.godot", comment+"config_version=5\r[application]\rconfig/name=\"Old\"\r")
		c.Refused(contract.ToolProjectInfoGet, "{}", contract.CodeInvalidInput, "CR alone", "LF")
	}
}
