package game

import (
	"context"
	"fmt"

	"godot-mcp/internal/importer"
	"godot-mcp/internal/workspace"
)

const mostSidecars = 100

// Imported is what a result should say of an import, and what the import left for the probe.
type Imported struct {
	Sidecars, Notes []string
	UIDs            map[string]string
}

// Import makes the project ready to be played.
func Import(ctx context.Context, view workspace.View) (Imported, error) {
	report, err := importer.EnsureButNewUIDs(ctx, view)
	imported := Imported{Sidecars: report.Written[:min(len(report.Written), mostSidecars)], UIDs: report.NewUIDs}
	if report.Reason != "" {
		imported.Notes = append(imported.Notes, "the project was imported, because "+report.Reason)
	}
	for _, complaint := range report.Errors {
		imported.Notes = append(imported.Notes, "the import raised an error: "+complaint)
	}
	if len(report.Written) > mostSidecars {
		imported.Notes = append(imported.Notes, fmt.Sprintf("Godot wrote %d more sidecars", len(report.Written)-mostSidecars))
	}
	return imported, err
}
