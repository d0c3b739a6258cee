package export

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"godot-mcp/addon"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/enginelog"
	"godot-mcp/internal/progress"
	"godot-mcp/internal/project"
	"godot-mcp/internal/script"
	"godot-mcp/internal/workspace"
)

// The project's autoloads run meanwhile, and one may never return.
const compilePatience = 2 * time.Minute

// compileScripts adds the errors of the game's scripts that were packed. An export compiles only those of
// the scenes that changed since the last, and packs a broken one without a word.
func (out *output) compileScripts(ctx context.Context, view workspace.View) error {
	classes, err := view.Engine.Classes(ctx)
	if err != nil {
		return err
	}
	reader := script.NewReader(view.Root, classes)
	scripts := slices.DeleteFunc(out.scripts, func(given string) bool {
		p, err := view.Root.Resolve(given)
		return err != nil || project.Path("addons").Holds(p) || strings.HasPrefix(reader.Interface(p).Native, "Editor")
	})
	if len(scripts) == 0 {
		return nil
	}
	list, err := os.CreateTemp("", "godot-mcp-scripts-")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(list.Name()) }()
	_, err = list.WriteString(strings.Join(scripts, "\n"))
	if err = errors.Join(err, list.Close()); err != nil {
		return err
	}
	progress.Reportf(ctx, "compiling %d scripts", len(scripts))
	writer := enginelog.NewWriter(func(m *enginelog.Message) {
		if m.IsCompileError() {
			out.add(m)
		}
	})
	limited, cancel := context.WithTimeout(ctx, compilePatience)
	defer cancel()
	exit, err := view.Engine.Run(limited, engine.Launch{Dir: view.Root.Dir(), Files: addon.Compile, Script: "compile/main.gd", Args: []string{"--", list.Name()}, Output: writer})
	writer.Flush()
	if ctx.Err() == nil && (err != nil || exit.Code < 0) {
		out.warnings = append(out.warnings, "Not every script was checked, since Godot hung or crashed as it loaded them.")
	}
	return ctx.Err()
}
