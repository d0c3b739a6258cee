package analysis

import (
	"context"
	"fmt"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/gdscript"
	"godot-mcp/internal/paging"
	"godot-mcp/internal/script"
	"godot-mcp/internal/workspace"
)

// Outline lists a page of a script's members. It needs no Godot.
func Outline(_ context.Context, view workspace.View, in *api.ScriptOutlineGetInput) (*api.ScriptOutlineGetResult, error) {
	p, err := view.Root.Resolve(in.Path)
	if err != nil {
		return nil, err
	}
	source, err := view.Root.Read(p)
	if err != nil {
		return nil, err
	}
	if p.Ext() != scriptExt {
		return nil, fault.Invalid("%s is not a .gd file", p).Next("Read it with %s.", contract.ToolFileGet)
	}
	file := gdscript.Parse(string(source.Data))
	result := &api.ScriptOutlineGetResult{
		Path: p.String(), SHA256: source.SHA256(), Extends: script.Base(file, file.Class), Doc: api.NonEmpty(classdb.Summary(classdb.Markdown(file.Class.Doc))),
	}
	page, err := paging.New(result.SHA256, in.Cursor)
	if err != nil {
		return nil, err
	}
	if file.Class.Name != nil {
		result.ClassName.SetTo(gdscript.Excerpt(file.Class.Name.Name, 0))
	}
	if file.Class.Annotation("@tool") != nil {
		result.Tool.SetTo(true)
	}
	if file.Diagnostics != nil {
		result.Notes = []string{fmt.Sprintf("members may be missing, since the script has a syntax error at %s", file.Diagnostics[0])}
	}
	for _, m := range script.Members(file) {
		member := api.ScriptMember{
			Kind: m.Kind, Name: gdscript.Excerpt(m.Name, 0), Signature: m.Signature, Line: m.Line, EndLine: m.EndLine, Doc: api.NonEmpty(classdb.Summary(m.Description)),
		}
		if page.Wants() && page.Fits(&member) {
			result.Members = append(result.Members, member)
		}
	}
	result.NextCursor = page.Next()
	return result, nil
}
