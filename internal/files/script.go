package files

import (
	"context"
	"fmt"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/gdscript"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

const mostSyntaxErrors = 10

// CreateScript plans a new script.
func CreateScript(ctx context.Context, view workspace.View, in *api.ScriptCreateInput) (journal.Plan, error) {
	return writer{view, true, in.AllowParseErrors.Value}.create(ctx, &api.FileCreateInput{Path: in.Path, Content: in.Content})
}

// PatchScript plans a change to a script.
func PatchScript(ctx context.Context, view workspace.View, in *api.ScriptPatchInput) (journal.Plan, error) {
	return writer{view, true, in.AllowParseErrors.Value}.patch(ctx, &api.FilePatchInput{Path: in.Path, ExpectedSha256: in.ExpectedSha256, Change: in.Change})
}

func (w writer) check(ctx context.Context, p project.Path, before, after []byte) (notes []string, err error) {
	switch {
	case p.Ext() == ".gd":
		return w.checkScript(ctx, p, string(after))
	case w.onlyScripts:
		return nil, fault.Invalid("%s is not a .gd file", p).Next("Write any other text with %s or %s.", contract.ToolFileCreate, contract.ToolFilePatch)
	}
	return Check(p, before, after)
}

// checkScript refuses a script with syntax errors, or with allowParseErrors gives them as notes.
func (w writer) checkScript(ctx context.Context, p project.Path, source string) ([]string, error) {
	file := gdscript.Parse(source)
	if file.Diagnostics == nil {
		return nil, nil
	}
	// A newer Godot may know more syntax. Where there is none, or it gives no answer, the errors stand.
	if accepted, _ := w.Engine.Parses(ctx, strings.TrimPrefix(source, "\uFEFF")); accepted || ctx.Err() != nil {
		return nil, ctx.Err()
	}
	var errs []string
	for _, d := range file.Diagnostics[:min(len(file.Diagnostics), mostSyntaxErrors)] {
		errs = append(errs, fmt.Sprintf("%s:%s\n  %d|%s", p, d, d.Line, file.Excerpt(d.Line, d.Column)))
	}
	if more := len(file.Diagnostics) - len(errs); more > 0 {
		errs = append(errs, fmt.Sprintf("and %d more syntax errors", more))
	}
	if w.allowParseErrors {
		return errs, nil
	}
	return nil, fault.Invalid("%s would have syntax errors, so nothing was written:\n%s", p, strings.Join(errs, "\n")).
		Next("Lines are counted in the new text. Correct them, or write it as it is with allowParseErrors in %s or %s.",
			contract.ToolScriptCreate, contract.ToolScriptPatch)
}
