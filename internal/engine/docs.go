package engine

import (
	"context"
	"fmt"

	"godot-mcp/internal/classdb"
	"godot-mcp/internal/fault"
)

// Docs returns the class reference that is built into the Godot that was found.
func (e *Engine) Docs(ctx context.Context) (*classdb.Docs, error) {
	godot, err := e.Godot(ctx)
	if err != nil {
		return nil, err
	}
	return e.docs.result(ctx, func() (*classdb.Docs, error) { return godot.docs(e.life) })
}

func (g Godot) docs(ctx context.Context) (*classdb.Docs, error) {
	entry := cacheEntry("docs", fmt.Sprintln(classdb.DocsFormat, g.Version, g.stamp))
	if docs, err := classdb.DecodeDocs(entry.read()); err == nil {
		return docs, nil
	}
	data, err := g.dumpAPI(ctx, "--dump-extension-api-with-docs")
	if err == nil {
		data, err = classdb.BuildDocs(g.Version, data)
	}
	if err != nil {
		return nil, fault.Unavailable("engine: Godot %s at %s did not give its class reference: %w", g.Version, g.Path, err).
			Next("It must be the editor, and not an export template. " + howToName)
	}
	entry.write(data)
	return classdb.DecodeDocs(data)
}
