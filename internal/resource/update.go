package resource

import (
	"context"
	"slices"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
	"godot-mcp/internal/workspace"
)

// Update plans a re-save. Godot's own would run the file's scripts, and drop what it cannot load.
func Update(ctx context.Context, view workspace.View, in *api.ResourceUpdateInput) (journal.Plan, error) {
	library, err := NewLibrary(ctx, view)
	if err != nil {
		return journal.Plan{}, err
	}
	file, err := library.Edit(in.Path, in.ExpectedSha256)
	if err != nil {
		return journal.Plan{}, err
	}
	if format := file.Doc.Style().Format; format == oldestFormat {
		return journal.Plan{}, fault.Unsupported("%s has format=%d, which is Godot 3's", file.Path, format).Next("Open it in Godot 4 and save it.")
	}
	if _, err := file.MainResource(); err != nil && !file.IsScene() {
		return journal.Plan{}, err
	}
	v := &Verdict{}
	for _, section := range slices.Collect(file.Doc.Sections()) {
		switch section.Name() {
		case externalSection:
			file.refreshExternal(section, v)
		case subSection:
			err = file.Sub(refOf(section).(variant.SubRef)).normalize(v)
		case mainSection:
			err = file.Main().normalize(v)
		}
		if err != nil {
			return journal.Plan{}, err
		}
	}
	file.refreshHeader()
	plan := file.Plan()
	plan.Report.Notes = append(plan.Report.Notes, v.Notes...)
	return plan, nil
}

// refreshExternal makes a reference's path and UID name the same file.
func (f *File) refreshExternal(section *textformat.Section, v *Verdict) {
	target, ok := f.Target(refOf(section).(variant.ExtRef))
	if _, err := f.Root.Stat(target); !ok || err != nil {
		v.Notef("the reference to %s was kept, but there is no such file", section.AttrString("path"))
		return
	}
	setAttr(section, "path", target.String())
	if uid := f.Root.UIDOf(target); uid != "" {
		setAttr(section, "uid", uid)
	}
}

func (f *File) refreshHeader() {
	if f.Root.UIDOf(f.Path) == "" {
		setAttr(f.header, "uid", f.unclaimedUID(f.Path))
	}
	if f.Since(6) || len(f.declared) == 0 {
		f.header.DeleteAttr("load_steps")
	} else {
		f.header.SetAttr("load_steps", variant.Int(len(f.declared)+1))
	}
	f.wasLoaded = len(f.declared)
	// A script that cannot be read may still have the class that the header names.
	if main := f.Main(); main != nil && main.Script() != nil && main.Script().ClassName != "" {
		setAttr(f.header, "script_class", main.Script().ClassName)
	} else if main != nil && (main.Script() == nil || main.Script().Complete) {
		f.header.DeleteAttr("script_class")
	}
}

func setAttr(section *textformat.Section, name, text string) {
	if section.AttrString(name) != text {
		section.SetAttr(name, variant.String(text))
	}
}
