package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"godot-mcp/addon"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/fault"
)

// Classes returns the class model of the Godot that was found, or the embedded one when there is
// none. A Godot that was named and cannot be used is an error.
func (e *Engine) Classes(ctx context.Context) (*classdb.DB, error) {
	godot, err := e.Godot(ctx)
	if errors.Is(err, ErrNoGodot) {
		return classdb.Embedded(), nil
	}
	if err != nil {
		return nil, err
	}
	return e.classes.result(ctx, func() (*classdb.DB, error) { return godot.classes(e.life) })
}

func (g Godot) classes(ctx context.Context) (*classdb.DB, error) {
	if embedded := classdb.Embedded(); embedded.Version() == g.Version {
		return embedded, nil
	}
	entry := g.classCache()
	if db, err := classdb.Decode(entry.read()); err == nil {
		return db, nil
	}
	model, err := g.dumpClasses(ctx)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, fault.Unavailable("engine: Godot %s at %s did not describe its classes: %w", g.Version, g.Path, err).
			Next("It must be the editor, version 4.4 or later, and not an export template. " + howToName)
	}
	entry.write(model)
	return classdb.Decode(model)
}

// Custom builds share a version, so the executable is part of the key, as is what probes it.
func (g Godot) classCache() cacheFile {
	return cacheEntry("classes", fmt.Sprintln(classdb.Format, dumpScripts(), g.Version, g.stamp))
}

func dumpScripts() string {
	var all []byte
	paths, _ := fs.Glob(addon.ClassDump, "classdump/*")
	for _, path := range paths {
		script, _ := addon.ClassDump.ReadFile(path)
		all = append(all, script...)
	}
	return string(all)
}
