package acceptance_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

func TestCommandLine(t *testing.T) {
	folder := filepath.Dir(testkit.Binary(t))
	testscript.Run(t, testscript.Params{
		Dir: "testdata/commands",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", folder+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("GODOT", mcptest.NoGodot)
			return nil
		},
	})
}
