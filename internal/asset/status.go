package asset

import (
	"context"
	"fmt"
	"slices"
	"time"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/importer"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/options"
	"godot-mcp/internal/paging"
	"godot-mcp/internal/picture"
	"godot-mcp/internal/project"
	"godot-mcp/internal/variant"
	"godot-mcp/internal/workspace"
)

// Status describes a file, or the upload that is to become one.
func Status(ctx context.Context, view workspace.View, in *api.AssetStatusInput) (*api.AssetStatusResult, error) {
	root := view.Root
	p, err := root.Resolve(in.Path)
	if err != nil {
		return nil, err
	}
	result := &api.AssetStatusResult{Path: p.String()}
	if upload, ok := journal.UploadTo(root, p); ok {
		result.Upload.SetTo(api.UploadProgress{
			SHA256: upload.SHA256, Size: upload.Size, Received: upload.Received(), NextOffset: upload.Next(), Expires: upload.Expires().Format(time.RFC3339),
		})
	}
	switch err := describeFile(root, p, result); {
	case project.IsMissing(err) && result.Upload.Set:
		return result, nil
	case project.IsMissing(err):
		return nil, root.Missing(p)
	case err != nil:
		return nil, err
	}
	s, err := readSidecar(root, p)
	if err != nil {
		damage := fault.From(err)
		result.Notes = append(result.Notes, damage.Message+". "+damage.Advice)
		return result, nil
	}
	if root.Ignores(p) || s.isBlank() && len(options.ImportersOf(p.Ext())) == 0 {
		return result, nil
	}
	catalog, err := view.Engine.Options(ctx)
	if err != nil {
		return nil, err
	}
	result.Import.SetTo(s.status(root, catalog, in.Options.Value))
	if name, own := result.Import.Value.Importer, options.ImportersOf(p.Ext()); len(own) > 0 && !slices.Contains(importerNames(p), name) {
		result.Notes = append(result.Notes, fmt.Sprintf("Godot itself has no importer %.100q for this file. Unless a plugin has, it uses %s.", name, own[0].Name))
	}
	return result, nil
}

func describeFile(root *project.Root, p project.Path, result *api.AssetStatusResult) error {
	file, err := root.Stream(p)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	hash, err := root.Hash(p)
	if err != nil {
		return err
	}
	result.Exists, result.SHA256, result.Size = true, api.NewOptString(hash), api.NewOptInt64(info.Size())
	if uid := root.UIDOf(p); uid != "" {
		result.UID.SetTo(uid)
	}
	if size, err := picture.SizeIn(p, file); err != nil {
		result.Notes = append(result.Notes, unreadable(p, err))
	} else if size.X > 0 && size.Y > 0 {
		result.Width, result.Height = api.NewOptInt(size.X), api.NewOptInt(size.Y)
	}
	return nil
}

func (s *sidecar) status(root *project.Root, catalog *options.Catalog, allOptions bool) api.ImportStatus {
	status := api.ImportStatus{State: api.ImportStatusStatePending, SHA256: api.NonEmpty(s.expected)}
	switch {
	case s.isBlank():
		s.start(root, catalog, options.ImportersOf(s.asset.Ext())[0])
	case s.hasFailed():
		status.State = api.ImportStatusStateFailed
	case importer.IsCurrent(root, s.asset):
		status.State = api.ImportStatusStateImported
	}
	status.Importer = s.remap(importerKey)
	if class := s.remap("type"); class != "" {
		status.Type.SetTo(class)
	}
	if allOptions {
		status.OtherImporters = slices.DeleteFunc(importerNames(s.asset), func(name string) bool { return name == status.Importer })
	}
	known, params := optionsOf(catalog, status.Importer, s.asset), s.section(paramsSection)
	names := known.Names()
	for _, entry := range params.Entries() {
		if known.Find(entry.Key()) == nil {
			names = append(names, entry.Key())
		}
	}
	room := paging.Single()
	for _, name := range names {
		option, value := known.Find(name), variant.Value(nil)
		if entry := params.Get(name); entry != nil && (option == nil || !variant.Equal(entry.Value(), option.Default())) {
			value = entry.Value()
		}
		if value == nil && !allOptions {
			continue
		}
		if item := options.Describe(name, value, option); room.Fits(&item) {
			status.Options = append(status.Options, item)
		} else {
			status.OmittedOptions.SetTo(status.OmittedOptions.Value + 1)
		}
	}
	return status
}
