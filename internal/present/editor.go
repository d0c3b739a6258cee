package present

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"godot-mcp/gen/api"
)

func (l *lines) receipt(r *api.EditorReceipt) {
	words := []string{"editor: " + cmp.Or(r.Scene, "no scene")}
	if r.Action.Set {
		words = append(words, fmt.Sprintf("action %q", r.Action.Value))
	}
	if r.HistoryVersion.Set {
		words = append(words, fmt.Sprintf("history version %d", r.HistoryVersion.Value))
	}
	if r.Digest.Set {
		words = append(words, "digest "+r.Digest.Value)
	}
	if r.Selected.Set {
		words = append(words, fmt.Sprintf("%d selected", r.Selected.Value))
	}
	l.addf("%s", strings.Join(words, ", "))
	if len(r.Tidied) > 0 {
		l.addf("Godot also tidied the white space of: %s", strings.Join(r.Tidied, ", "))
	}
}

func (Text) EditorStatusGetResult(r *api.EditorStatusGetResult) string {
	var out lines
	if !r.Connected {
		out.addf("No editor is connected.")
	} else {
		out.addf("Connected: Godot %s, add-on %s, %d open scenes.", r.GodotVersion.Value, r.PluginVersion.Value, len(r.OpenScenes))
	}
	for _, tab := range r.OpenScenes {
		state := "open"
		if r.EditedScene.Set && tab.Path == r.EditedScene.Value {
			state = "edited"
		}
		out.addf("%s %s%s", state, cmp.Or(tab.Path, "a new scene"), remark(tab.Unsaved.Value, "unsaved"))
	}
	if slices.ContainsFunc(r.OpenScenes, func(tab api.EditorTab) bool { return tab.Unsaved.Null }) {
		out.addf("This Godot does not tell which are unsaved.")
	}
	if len(r.Selection) > 0 {
		out.addf("selected %q", r.Selection)
	}
	if history, ok := r.History.Get(); ok {
		out.addf("history version %d, undo: %s, redo: %s", history.Version, history.Undo.Or("nothing"), history.Redo.Or("nothing"))
	}
	if r.NotReady.Set {
		out.addf("not ready: %s", r.NotReady.Value)
	}
	out.notes("", r.Notes)
	return out.String()
}

func (Text) EditorSceneTreeGetResult(r *api.EditorSceneTreeGetResult) string {
	var out lines
	state := "differs from its file"
	if r.MatchesFile {
		state = "matches its file"
	}
	out.addf("%s%s %s, digest %s", cmp.Or(r.Path, "A new scene"), remark(r.Unsaved.Value, "unsaved"), state, r.Digest)
	var files shortNames
	for _, n := range r.Nodes {
		entry := outlineEntry(n.Path, &api.SceneNode{
			Name: n.Name, Type: n.Type, Script: n.Script, Instance: n.Instance, Editable: n.Editable, Unique: n.Unique,
			Groups: n.Groups, HiddenChildren: n.HiddenChildren,
		}, &files)
		out.addf("%s", strings.Replace(entry, n.Type+" #", n.Type, 1)) // these nodes have no handles
		out.properties(" - ", n.Properties.Value, n.Summarized.Value)
	}
	for _, file := range files.order {
		out.addf("%s is %s", path.Base(file), file)
	}
	for _, c := range r.Connections {
		out.addf("connection %s", connection(&c))
	}
	out.nextPage(r.NextCursor)
	return out.String()
}

func (Text) EditorTypesGetResult(r *api.EditorTypesGetResult) string {
	var out lines
	out.addf("%s", strings.Join(append([]string{r.Class}, r.Inherits...), " < "))
	if r.Script.Set {
		out.addf("script %s", r.Script.Value)
	}
	if !r.Instantiable {
		out.addf("It cannot be instantiated.")
	}
	for _, property := range r.Properties {
		out.addf("var %s: %s%s", property.Name, property.Type, strings.TrimSuffix(" = "+string(property.Default), " = "))
	}
	for _, signal := range r.Signals {
		out.addf("signal %s(%s)", signal.Name, strings.Join(signal.Arguments, ", "))
	}
	for _, method := range r.Methods {
		out.addf("func %s(%s) -> %s", method.Name, strings.Join(method.Arguments, ", "), method.Returns.Value)
	}
	for _, enum := range r.Enums {
		names := slices.Sorted(maps.Keys(enum.Values))
		slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(enum.Values[a], enum.Values[b]) })
		for i, name := range names {
			names[i] = fmt.Sprintf("%s=%d", name, enum.Values[name])
		}
		out.addf("enum %s {%s}", enum.Name, strings.Join(names, ", "))
	}
	out.nextPage(r.NextCursor)
	return out.String()
}

func (Text) EditorLogsGetResult(r *api.EditorLogsGetResult) string {
	var out lines
	for _, entry := range r.Entries {
		place := ""
		if entry.File.Set {
			place = fmt.Sprintf(" (%s:%d)", entry.File.Value, entry.Line.Value)
		}
		out.addf("%s %s: %s%s", entry.Source, entry.Level, entry.Text, place)
	}
	out.notes("", r.Notes)
	if r.More.Value {
		out.nextPage(api.NewOptString(r.Cursor))
	} else {
		out.addf("%d entries. For later ones, pass cursor %q.", len(r.Entries), r.Cursor)
	}
	return out.String()
}

func (Text) EditorAddonStatusResult(r *api.EditorAddonStatusResult) string {
	var out lines
	out.addf("add-on: %s, enabled: %t, installed version: %s, bundled version: %s", r.State, r.Enabled, r.InstalledVersion.Or("none"), r.BundledVersion)
	usual := api.AddonFileStateCurrent
	if r.State == api.EditorAddonStatusResultStateAbsent {
		usual = api.AddonFileStateMissing
	}
	count := 0
	for _, file := range r.Files {
		if file.State == usual {
			count++
		} else {
			out.addf("%s %s", file.State, file.Path)
		}
	}
	out.addf("%d files are %s", count, usual)
	out.omitted(r.OmittedFiles, "files")
	out.addf("An install would %s.\nAn update would %s.\nA removal would %s.", r.Install, r.Update, r.Remove)
	return out.String()
}
