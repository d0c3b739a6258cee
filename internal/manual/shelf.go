package manual

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"godot-mcp/internal/classdb"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/gdscript"
	"godot-mcp/internal/project"
	"godot-mcp/internal/script"
	"godot-mcp/internal/variant"
	"godot-mcp/internal/workspace"
)

// shelf holds the pages of one call: the engine's, and those made from the project's scripts.
type shelf struct {
	// root is nil where there is no project.
	root    *project.Root
	classes *classdb.DB
	engine  *classdb.Docs
	// noEngine says why the engine's pages are missing.
	noEngine error
}

// page is a class's reference. path is set for a script.
type page struct {
	*classdb.Page
	path project.Path
	// damage is a script's first syntax error, past which members may be missing.
	damage string
}

func newShelf(ctx context.Context, view workspace.View) (*shelf, error) {
	s := &shelf{root: view.Root}
	if s.engine, s.noEngine = view.Engine.Docs(ctx); s.noEngine != nil {
		s.engine = &classdb.Docs{}
		return s, ctx.Err()
	}
	var err error
	s.classes, err = view.Engine.Classes(ctx)
	return s, err
}

// find takes an engine class, a class_name or the path of a script.
func (s *shelf) find(name string) (page, bool) {
	if own := s.engine.Pages[name]; own != nil {
		return page{Page: own}, true
	}
	if s.root == nil {
		return page{}, false
	}
	p, ok := s.root.ByClassName(name)
	if !ok {
		p, _ = s.root.Resolve(name)
	}
	if p.Ext() != ".gd" {
		return page{}, false
	}
	source, err := s.root.Read(p)
	if err != nil {
		return page{}, false
	}
	return scriptPage(p, gdscript.Parse(string(source.Data))), true
}

func scriptPage(p project.Path, file *gdscript.File) page {
	made := &classdb.Page{Name: p.String(), Inherits: script.Base(file, file.Class), Description: classdb.Markdown(file.Class.Doc)}
	if file.Class.Name != nil {
		made.Name = file.Class.Name.Name
	}
	if base := file.Class.Extends; base != nil && base.Path != nil {
		if made.Inherits = base.Path.Value; !strings.Contains(made.Inherits, "://") {
			made.Inherits = p.Dir().Join(made.Inherits).String()
		}
	}
	for _, member := range script.Members(file) {
		made.Members = append(made.Members, member.Member)
	}
	found := page{Page: made, path: p}
	if len(file.Diagnostics) > 0 {
		found.damage = fmt.Sprintf("%s has a syntax error at line %d, so members may be missing: %s", p, file.Diagnostics[0].Line, file.Diagnostics[0].Message)
	}
	return found
}

// lineage gives a class's page, then those of its ancestors. The last may have only a name.
func (s *shelf) lineage(name string) ([]page, error) {
	first, ok := s.find(name)
	if !ok && s.noEngine != nil {
		return nil, s.noEngine
	} else if !ok {
		return nil, fault.NotFound("there is no class %q", name).Next("Name an engine class, a class_name or a .gd file, or search.").Suggest(name, s.names())
	}
	pages := []page{first}
	for name := first.Inherits; name != ""; name = pages[len(pages)-1].Inherits {
		next, ok := s.find(name)
		if !ok {
			next.Page = &classdb.Page{Name: name}
		}
		if slices.ContainsFunc(pages, func(earlier page) bool { return earlier.Name == next.Name }) {
			break
		}
		pages = append(pages, next)
	}
	return pages, nil
}

// scopeOf names the page of a global.
func (s *shelf) scopeOf(global string) string {
	if own := s.engine.Pages[classdb.Language]; own != nil &&
		(strings.HasPrefix(global, "@") || slices.ContainsFunc(own.Members, func(m classdb.Member) bool { return m.Name == global })) {
		return classdb.Language
	}
	return classdb.GlobalScope
}

func (s *shelf) names() []string {
	names := slices.Sorted(maps.Keys(s.engine.Pages))
	if s.root != nil {
		names = append(s.root.ClassNames(), names...)
	}
	return names
}

// signature adds a property's default in the class that was asked about.
func (s *shelf) signature(class string, m classdb.Member) string {
	if s.classes == nil || m.Kind != classdb.KindProperty || s.classes.Class(class) == nil {
		return m.Signature
	}
	if p := s.classes.Class(class).Property(m.Name); p != nil && p.Default != nil && p.Default != (variant.Nil{}) {
		return m.Signature + " = " + gdscript.Excerpt(strings.ReplaceAll(variant.Text(p.Default, variant.Style{}), "\n", " "), 0)
	}
	return m.Signature
}
