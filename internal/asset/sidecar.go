package asset

import (
	"context"

	"godot-mcp/internal/config"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/options"
	"godot-mcp/internal/project"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
	"godot-mcp/internal/workspace"
)

const (
	remapSection  = "remap"
	paramsSection = "params"
	importerKey   = "importer"
	// validKey is false after a failed import, and then keeps Godot from trying again.
	validKey = "valid"
)

// sidecar is an asset's .import file.
type sidecar struct {
	asset project.Path
	// expected is the hash of the file on the disk, or "" if there is none.
	expected string
	document *textformat.Document
}

// readSidecar returns one with no document if the asset has none.
func readSidecar(root *project.Root, asset project.Path) (*sidecar, error) {
	s := &sidecar{asset: asset}
	if _, err := root.Stat(s.path()); project.IsMissing(err) {
		return s, nil
	}
	file, err := root.Read(s.path())
	if err != nil {
		return nil, err
	}
	s.expected = file.SHA256()
	s.document, err = config.Parse(file)
	return s, err
}

func (s *sidecar) path() project.Path { return s.asset + ".import" }

// section returns a section, which it adds if need be.
func (s *sidecar) section(name string) *textformat.Section {
	return config.EnsureSection(s.document, name)
}

func (s *sidecar) remap(key string) string {
	return variant.TextOf(config.Value(s.document, remapSection, key))
}

// isBlank reports whether the file is missing or names no importer. Godot then takes the default one.
func (s *sidecar) isBlank() bool { return s.remap(importerKey) == "" }

func (s *sidecar) hasFailed() bool {
	return config.Value(s.document, remapSection, validKey) == variant.Bool(false)
}

func (s *sidecar) change() journal.Change {
	return journal.Change{Path: s.path(), Expected: s.expected, Data: s.document.Bytes()}
}

// start makes it the file of an asset that is yet to be imported, and keeps its UID. Every option is
// written, since Godot takes a file that lacks some for that of an older version, and applies the
// project's import defaults only where there is no file.
func (s *sidecar) start(root *project.Root, catalog *options.Catalog, kind options.Importer) {
	uid := s.remap("uid")
	if uid == "" {
		uid = root.NewUID()
	}
	s.document = textformat.New(textformat.Config)
	remap := s.section(remapSection)
	remap.Set(importerKey, variant.String(kind.Name))
	if kind.Class != "" {
		remap.Set("type", variant.String(kind.Class))
	}
	remap.Set("uid", variant.String(uid))
	known := optionsOf(catalog, kind.Name, s.asset)
	if len(known) == 0 {
		return
	}
	params := s.section(paramsSection)
	known.Fill(params)
	if file, err := config.OpenSettings(root); err == nil {
		for _, pair := range variant.PairsOf(file.Value("importer_defaults/" + kind.Name)) {
			if name := variant.TextOf(pair.Key); known.Find(name) != nil {
				params.Set(name, pair.Value)
			}
		}
	}
}

// Companions plans what must go with new content for a file of any kind. An asset gets the sidecar
// with its UID, so that a scene can refer to it before Godot has seen it.
func Companions(ctx context.Context, view workspace.View, p project.Path) ([]journal.Change, error) {
	root, kinds := view.Root, options.ImportersOf(p.Ext())
	if hasExtension(p, loadedDirectly) && !root.Ignores(p) {
		if _, err := root.Stat(p + ".uid"); project.IsMissing(err) {
			return []journal.Change{{Path: p + ".uid", Data: []byte(root.NewUID() + "\n")}}, nil
		}
	}
	if len(kinds) == 0 || root.Ignores(p) {
		return nil, nil
	}
	s, err := readSidecar(root, p)
	switch {
	case err != nil:
		return nil, err
	case s.isBlank():
		catalog, err := view.Engine.Options(ctx)
		if err != nil {
			return nil, err
		}
		s.start(root, catalog, kinds[0])
	case s.hasFailed():
		s.section(remapSection).Delete(validKey)
	default:
		return nil, nil
	}
	return []journal.Change{s.change()}, nil
}
