package engine

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"

	"godot-mcp/addon"
	"godot-mcp/internal/options"
)

// catalogs holds a *task[*options.Catalog] for each build, by its cacheFile.
var catalogs sync.Map

// Options returns the settings and options of the Godot that was found. The embedded ones stand in
// where there is no Godot, or it does not tell: they serve to catch mistakes, and need not be exact.
func (e *Engine) Options(ctx context.Context) (*options.Catalog, error) {
	godot, err := e.Godot(ctx)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if embedded := options.Embedded(); err != nil || godot.branch() == embedded.Version && !strings.Contains(godot.Version, ".mono") {
		return embedded, nil
	}
	entry := cacheEntry("options", fmt.Sprintln(options.Format, godot.Version, godot.stamp))
	shared, _ := catalogs.LoadOrStore(entry, &task[*options.Catalog]{})
	return shared.(*task[*options.Catalog]).result(ctx, func() (*options.Catalog, error) { return godot.options(e.life, entry) })
}

func (g Godot) branch() string { return fmt.Sprintf("%d.%d", g.Major, g.Minor) }

func (g Godot) options(ctx context.Context, entry cacheFile) (*options.Catalog, error) {
	if catalog, err := options.Decode(entry.read()); err == nil {
		return catalog, nil
	}
	data, err := g.dumpOptions(ctx)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	catalog, damage := options.Decode(data)
	if err = errors.Join(err, damage); err != nil {
		slog.Warn("Godot did not list its settings, so the embedded ones are used", "godot", g.Version, "error", err)
		return options.Embedded(), nil
	}
	entry.write(data)
	return catalog, nil
}

func (g Godot) dumpOptions(ctx context.Context) ([]byte, error) {
	// The script finds menus by their English text.
	dump, err := g.produce(ctx, "options.json", addon.OptionDump, "--editor", "--language", "en", "--script", "res://optiondump/main.gd")
	if err != nil {
		return nil, err
	}
	return options.Build(g.branch(), dump)
}
