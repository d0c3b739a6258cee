package files

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/config"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
	"godot-mcp/internal/refs"
	"godot-mcp/internal/variant"
	"godot-mcp/internal/workspace"
)

// Move plans the move of a file or a folder, and of all that has to change with it.
func Move(ctx context.Context, view workspace.View, in *api.FileMoveInput) (journal.Plan, error) {
	root := view.Root
	source, err := take(ctx, root, in.Path, in.ExpectedSha256)
	if err != nil {
		return journal.Plan{}, err
	}
	to, err := destination(root, source, in.To)
	if err != nil {
		return journal.Plan{}, fault.At(err, "to")
	}
	index := refs.Of(root)
	move := refs.Move{From: source.path, To: to, Follow: in.UpdateReferences.Or(true)}
	plan := journal.Plan{Subject: to}
	if source.isFolder {
		plan.Subject = ""
	} else {
		move.Companions = index.Companions(source.path, to)
		if err := source.addCompanions(root, slices.Sorted(maps.Keys(move.Companions))); err != nil {
			return journal.Plan{}, err
		}
		if plan.Report.Notes, err = checkNewKind(root, index, move); err != nil {
			return journal.Plan{}, err
		}
	}
	moved := make([]project.Path, len(source.files))
	for i, file := range source.files {
		moved[i] = file.Path
	}
	rewrites, missed, err := index.Rewrites(ctx, root, move, moved)
	if err == nil {
		err = nameMovedDefault(root, move, rewrites)
	}
	if err != nil {
		return journal.Plan{}, err
	}
	for _, file := range source.files {
		rewrite, rewritten := rewrites[file.Path]
		if rewritten && rewrite.Before != file.SHA256 {
			return journal.Plan{}, fault.Conflict("another program is writing %s", file.Path).Next("Read it again once that has finished.")
		}
		plan.Changes = append(plan.Changes, journal.Change{Path: move.Place(file.Path), From: file.Path, Expected: file.SHA256, Data: rewrite.Data})
		delete(rewrites, file.Path)
	}
	for _, p := range slices.Sorted(maps.Keys(rewrites)) {
		plan.Changes = append(plan.Changes, journal.Change{Path: p, Expected: rewrites[p].Before, Data: rewrites[p].Data})
	}
	for _, miss := range missed {
		plan.Report.Notes = append(plan.Report.Notes, "Not followed: "+miss+".")
	}
	plan.Report.Notes = append(plan.Report.Notes, moveNotes(root, index, source, move)...)
	return plan, nil
}

// nameMovedDefault adds the setting for a file that Godot has found by its default path until now.
func nameMovedDefault(root *project.Root, move refs.Move, rewrites map[project.Path]refs.Rewrite) error {
	at := slices.IndexFunc(refs.Defaults, func(d refs.Default) bool { return d.Path == move.From })
	if at < 0 || !move.Follow {
		return nil
	}
	source, err := root.Read(project.Settings)
	if err != nil {
		return err
	}
	rewrite, rewritten := rewrites[project.Settings]
	if !rewritten {
		rewrite = refs.Rewrite{Before: source.SHA256(), Data: source.Data}
	}
	file, err := config.ParseSettings(project.File{Path: source.Path, Data: rewrite.Data})
	if name := refs.Defaults[at].Setting; err == nil && !file.Has(name) {
		file.Set(name, variant.String(move.To.String()))
		rewrites[project.Settings] = refs.Rewrite{Before: rewrite.Before, Data: file.Bytes()}
	}
	return err
}

func destination(root *project.Root, source *taken, given string) (project.Path, error) {
	to, err := root.Resolve(given)
	if err != nil {
		return "", err
	}
	inside := fmt.Sprintf("Give the whole new path, such as %s.", to.Join(source.path.Base()))
	info, err := root.Stat(to)
	switch {
	case to == source.path:
		return "", fault.Invalid("%s is where it is already", to).Next("Give another path.")
	case err == nil && info.IsDir():
		return "", fault.Conflict("%s is a folder that already exists", to).Next("%s", inside)
	case err == nil:
		return "", fault.Conflict("%s already exists", to).Next("Choose another path, or delete that file first.")
	case strings.HasSuffix(given, "/") && !source.isFolder:
		return "", fault.Invalid("%q names a folder", given).Next("%s", inside)
	case source.path.Holds(to):
		return "", fault.Invalid("%s lies inside %s", to, source.path).Next("Move it twice, by way of another path.")
	case project.EngineCache.Holds(project.Path(project.Fold(string(to)))):
		return "", fault.Denied("%s is in Godot's cache, which Godot may clear", to).Next("Choose another path.")
	}
	return to, nil
}

// checkNewKind looks at a change of extension, by which Godot chooses how to load a file.
func checkNewKind(root *project.Root, index *refs.Index, move refs.Move) ([]string, error) {
	kind := strings.NewReplacer(".jpeg", ".jpg").Replace
	if kind(move.From.Ext()) == kind(move.To.Ext()) {
		return nil, nil
	}
	for _, r := range index.UsedBy(move.From) {
		if r.Kind.Required() && move.Follow {
			return nil, fault.Invalid("%s loads %s, and Godot could not load it with another extension", r.Place(), move.From).
				Next("Keep the extension %s, or set updateReferences to false. A move does not convert a file.", move.From.Ext())
		}
	}
	if info, err := root.Stat(move.From); err != nil || info.Size() > contract.MaxTextFileBytes {
		return nil, err
	}
	file, err := root.Read(move.From)
	if err != nil {
		return nil, err
	}
	return Check(move.To, nil, file.Data)
}

func moveNotes(root *project.Root, index *refs.Index, source *taken, move refs.Move) []string {
	var notes []string
	if !move.Follow {
		notes = referenceNotes("Not followed: %s still says %s.", index.UsedBy(move.From), func(r refs.Reference) bool { return r.Named != "" })
	}
	notes = append(notes, referenceNotes("Not followed: %s may build the old path from %q.", index.MayUse(move.From), nil)...)
	notes = append(notes, source.leftNotes(root)...)
	if root.Ignores(move.To) && !root.Ignores(move.From) {
		notes = append(notes, fmt.Sprintf("Godot ignores %s, so it will neither import nor export what is there.", move.To))
	}
	for _, file := range source.files {
		if plugin := file.Path.Dir(); file.Path.Base() == "plugin.cfg" && plugin.Dir() == "addons" {
			notes = append(notes, fmt.Sprintf("Not followed: code that names the plugin %q, as set_plugin_enabled does, still looks in %s.", plugin.Base(), plugin))
		}
	}
	if move.From.Ext() == ".cs" && move.From.Base() != move.To.Base() {
		notes = append(notes, "Godot needs a C# class to be named as its file is: rename the class too.")
	}
	if name := move.From; name == "export_presets.cfg" || name == "override.cfg" || name.Base() == "plugin.cfg" && name.Base() != move.To.Base() {
		notes = append(notes, fmt.Sprintf("Godot looks for %s by that name, and will not find it now.", name))
	}
	return notes
}
