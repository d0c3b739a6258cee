package asset

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/options"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

// PatchImport plans a change to an asset's .import file, which Godot acts on at its next scan.
func PatchImport(ctx context.Context, view workspace.View, in *api.AssetImportPatchInput) (journal.Plan, error) {
	if !in.Importer.Set && len(in.Options.Value) == 0 {
		return journal.Plan{}, fault.Invalid("the call has neither options nor importer").Next("%s lists both with options: true.", contract.ToolAssetStatus)
	}
	s, err := sidecarToPatch(view.Root, in)
	if err != nil {
		return journal.Plan{}, err
	}
	catalog, err := view.Engine.Options(ctx)
	if err != nil {
		return journal.Plan{}, err
	}
	plan := journal.Plan{Subject: s.path()}
	if present := s.remap(importerKey); present == "" || in.Importer.Or(present) != present {
		kind, err := importerFor(s.asset, in.Importer.Value)
		if err != nil {
			return journal.Plan{}, err
		}
		if s.start(view.Root, catalog, kind); present != "" {
			plan.Report.Notes = []string{"The old importer's options are gone, and what uses the asset now gets " + cmp.Or(kind.Class, "no resource") + "."}
		}
	}
	if importer := s.remap(importerKey); len(in.Options.Value) > 0 {
		notes, err := optionsOf(catalog, importer, s.asset).Apply(s.section(paramsSection), "the importer "+importer, in.Options.Value)
		if err != nil {
			return journal.Plan{}, fault.At(err, "options")
		}
		plan.Report.Notes = append(plan.Report.Notes, notes...)
	}
	s.section(remapSection).Delete(validKey)
	plan.Changes = []journal.Change{s.change()}
	return plan, nil
}

func sidecarToPatch(root *project.Root, in *api.AssetImportPatchInput) (*sidecar, error) {
	p, err := root.Resolve(strings.TrimSuffix(in.Path, ".import"))
	if err != nil {
		return nil, err
	}
	if info, err := root.Stat(p); err != nil || info.IsDir() {
		return nil, root.Missing(p)
	}
	s, err := readSidecar(root, p)
	switch {
	case err != nil:
		return nil, err
	case s.document == nil && (len(options.ImportersOf(p.Ext())) == 0 || root.Ignores(p)):
		return nil, fault.Invalid("Godot does not import %s, so it has no import options", p).Next("If a plugin imports it, let the editor do so once first.")
	}
	return s, journal.ExpectIfThere(s.path(), s.expected, in.ExpectedSha256, contract.ToolAssetStatus)
}

// importerFor returns the importer of that name, or the file's default for "".
func importerFor(p project.Path, name string) (options.Importer, error) {
	if name == options.KeepImporter || name == options.SkipImporter {
		return options.Importer{Name: name}, nil
	}
	kinds := options.ImportersOf(p.Ext())
	if at := slices.IndexFunc(kinds, func(kind options.Importer) bool { return name == "" || kind.Name == name }); at >= 0 {
		return kinds[at], nil
	}
	names := importerNames(p)
	return options.Importer{}, fault.Invalid("%s has no importer %q", p, name).Next("Its importers are: %s.", strings.Join(names, ", ")).Suggest(name, names)
}
