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
	docs, err := g.extractDocs(ctx)
	if err != nil {
		return nil, fault.Unavailable("engine: Godot %s at %s did not give its class reference: %w", g.Version, g.Path, err).
			Next("It must be the editor, and not an export template. " + howToName)
	}
	entry.write(docs.Encode())
	return docs, nil
}

func (g Godot) extractDocs(ctx context.Context) (*classdb.Docs, error) {
	data, err := g.dumpAPI(ctx, "--dump-extension-api-with-docs")
	if err != nil {
		return nil, err
	}
	docs, err := classdb.BuildDocs(g.Version, data)
	if err != nil || g.Minor < oldestMinor {
		return docs, err
	}
	server, err := startLanguageServer(ctx, g, Mirror{Files: map[string]string{"project.godot": "config_version=5\n"}})
	if err != nil {
		return nil, err
	}
	defer server.stop()
	if err := server.connect(ctx); err != nil {
		return nil, err
	}
	return docs, server.describe(docs.Incomplete(), docs.Complete)
}

// describe passes on the reference of each class that the editor has.
func (s *languageServer) describe(classes []string, take func(classdb.Symbol)) error {
	// Godot reads its reference as it is initialized.
	messages := appendMessage(nil, map[string]any{"id": 0, "method": "initialize", "params": map[string]any{"rootPath": s.project}})
	for i, class := range classes {
		messages = appendMessage(messages, map[string]any{
			"id": i + 1, "method": "textDocument/nativeSymbol", "params": map[string]any{"native_class": class, "symbol_name": ""},
		})
	}
	go func() { _, _ = s.connection.Write(messages) }()
	for answered := 0; answered <= len(classes); {
		var reply struct {
			Method string
			Result classdb.Symbol
		}
		if err := s.receive(&reply); err != nil {
			return err
		}
		if reply.Method == "" {
			take(reply.Result)
			answered++
		}
	}
	return nil
}
