package resource

import (
	"strconv"
	"strings"

	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
	"godot-mcp/internal/variant"
)

// Target returns the file that Godot would load for a reference, which need not exist. As in
// Godot, the UID wins over the path.
func (f *File) Target(ref variant.ExtRef) (project.Path, bool) {
	p, known := f.resolved[ref]
	if section := f.declared[ref]; !known && section != nil {
		p = f.Locate(section.AttrString("path"))
		if uid := section.AttrString("uid"); uid != "" && (p == "" || f.Root.UIDOf(p) != uid) {
			if moved, ok := f.Root.ByUID(uid); ok {
				p = moved
			}
		}
		f.resolved[ref] = p
	}
	return p, p != ""
}

// Locate resolves a path that is written in the file. It is empty for one outside the project.
func (f *File) Locate(written string) project.Path { return f.locate(f.Path, written) }

func (l *Library) locate(from project.Path, written string) project.Path {
	if !strings.Contains(written, "://") {
		written = string(from.Dir().Join(written))
	}
	p, _ := l.Root.Resolve(written)
	return p
}

// Portable replaces each ExtRef with the Resource that it stands for.
func (f *File) Portable(value variant.Value) variant.Value {
	return variant.MapLeaves(value, func(leaf variant.Value) variant.Value {
		ref, ok := leaf.(variant.ExtRef)
		if !ok || f.declared[ref] == nil {
			return leaf
		}
		if p, ok := f.Target(ref); ok {
			return variant.Resource(p.String())
		}
		return variant.Resource(f.declared[ref].AttrString("path"))
	})
}

// Link returns the file's reference to another file, declaring it if need be.
func (f *File) Link(target project.Path, kind Kind) (variant.ExtRef, error) {
	if chain := f.chainBack(target, map[project.Path]bool{}); chain != "" {
		return "", fault.Invalid("%s would depend on itself: %s -> %s", f.Path, f.Path, chain).
			Next("Godot cannot load a cycle. Load one of the files from a script instead.")
	}
	return f.link(target, kind.savedAs(), f.Root.UIDOf(target)), nil
}

func (f *File) link(target project.Path, savedAs, uid string) variant.ExtRef {
	f.indexExternals()
	for _, name := range []string{uid, target.String()} {
		if ref, ok := f.externals[name]; ok {
			if p, _ := f.Target(ref); p == target {
				return ref
			}
		}
	}
	// Godot sorts references by this number, so the highest belongs last.
	f.lastNumber++
	ref := variant.ExtRef(f.newID(strconv.Itoa(f.lastNumber)))
	section := f.Doc.NewSection(externalSection)
	section.SetAttr("type", variant.String(savedAs))
	if uid != "" {
		section.SetAttr("uid", variant.String(uid))
	}
	section.SetAttr("path", variant.String(target.String()))
	section.SetAttr("id", variant.String(ref))
	f.AddSection(f.lastExternal, section)
	f.declared[ref], f.resolved[ref], f.externals[target.String()], f.lastExternal = section, target, ref, section
	f.suspects = append(f.suspects, ref)
	return ref
}

func (f *File) indexExternals() {
	if f.externals != nil {
		return
	}
	f.externals, f.lastExternal = map[string]variant.ExtRef{}, f.header
	for section := f.header.Next(); section != nil && section.Name() == externalSection; section = section.Next() {
		id := section.AttrString("id")
		f.externals[section.AttrString("path")], f.externals[section.AttrString("uid")] = variant.ExtRef(id), variant.ExtRef(id)
		digits, _, _ := strings.Cut(id, "_")
		number, _ := strconv.Atoi(digits)
		f.lastExternal, f.lastNumber = section, max(f.lastNumber, number)
	}
	delete(f.externals, "")
}

// chainBack spells the references that lead from a file back to this one, if any do.
func (f *File) chainBack(from project.Path, seen map[project.Path]bool) string {
	if from == f.Path {
		return from.String()
	}
	if seen[from] || !isSerialized(from) {
		return ""
	}
	seen[from] = true
	other, err := f.Open(from)
	if err != nil {
		return ""
	}
	for section := other.header.Next(); section != nil && section.Name() == externalSection; section = section.Next() {
		if !isSerialized(project.Path(section.AttrString("path"))) {
			continue
		}
		if next, ok := other.Target(variant.ExtRef(section.AttrString("id"))); ok {
			if chain := f.chainBack(next, seen); chain != "" {
				return from.String() + " -> " + chain
			}
		}
	}
	return ""
}
