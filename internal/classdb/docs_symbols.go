package classdb

import "strings"

// Symbol is a class or a member, as Godot's language server describes it.
type Symbol struct {
	Name, Detail, Documentation string
	Children                    []Symbol
}

// Incomplete names the pages that Godot's export of its API leaves out, or gives without theme items.
func (d *Docs) Incomplete() []string {
	names := []string{Language}
	for name, page := range d.Pages {
		for page != nil && page.Name != "Control" && page.Name != "Window" {
			page = d.Pages[page.Inherits]
		}
		if page != nil {
			names = append(names, name)
		}
	}
	return names
}

// Complete adds what one of those pages lacks.
func (d *Docs) Complete(class Symbol) {
	if class.Name == Language {
		d.Pages[Language] = &Page{Name: Language, Description: Markdown(class.Documentation)}
	}
	page := d.Pages[class.Name]
	if page == nil {
		return
	}
	for _, symbol := range class.Children {
		m := Member{Name: symbol.Name, Description: Markdown(symbol.Documentation)}
		keyword, declaration, _ := strings.Cut(symbol.Detail, " "+class.Name+".")
		switch {
		case keyword == "<Theme> var":
			m.Kind, m.Signature = KindThemeItem, "theme item "+declaration
		case class.Name != Language:
			continue
		case strings.HasPrefix(m.Name, "@"):
			m.Kind, m.Signature = KindAnnotation, strings.TrimSuffix(strings.TrimSuffix(declaration, " -> void"), "()")
		case keyword == "const":
			m.Kind, m.Signature = KindConstant, "const "+declaration
		default:
			m.Kind, m.Signature = KindMethod, "func "+declaration
		}
		page.Members = append(page.Members, m)
	}
}
