package present

import (
	"fmt"
	"strings"

	"godot-mcp/gen/api"
)

func (Text) ProjectInfoGetResult(r *api.ProjectInfoGetResult) string {
	var out lines
	out.addf("Project %q in %s", r.Name, r.Root)
	out.addf("Made for Godot %s, renderer %s, window %dx%d", r.GodotVersion.Or("4 (no version declared)"), r.Renderer, r.WindowWidth, r.WindowHeight)
	out.addf("Main scene: %s", r.MainScene.Or("none"))
	var autoloads []string
	for _, autoload := range r.Autoloads {
		autoloads = append(autoloads, autoload.Name+" = "+autoload.Path)
	}
	out.list("Autoloads", autoloads, r.OmittedAutoloads)
	out.list("Input actions", r.InputActions, r.OmittedInputActions)
	out.list("Plugins", r.Plugins, r.OmittedPlugins)
	out.list("Classes", r.ClassNames, r.OmittedClassNames)
	out.list("Scenes", r.Scenes, r.OmittedScenes)
	out.list("Files", fileCounts("%s %d", r.Kinds), api.OptInt{})
	out.list("Folders", fileCounts("%s/ %d", r.Folders), r.OmittedFolders)
	if godot, found := r.Godot.Get(); found {
		out.addf("Godot %s at %s", godot.Version, godot.Path)
	}
	out.notes("", r.Notes)
	return out.String()
}

func fileCounts(format string, counts []api.FileCount) []string {
	var items []string
	for _, count := range counts {
		items = append(items, fmt.Sprintf(format, count.Name, count.Files))
	}
	return items
}

func (l *lines) list(title string, items []string, omitted api.OptInt) {
	switch {
	case len(items) == 0:
		l.addf("%s: none", title)
	case omitted.Set:
		l.addf("%s: %s and %d more", title, strings.Join(items, ", "), omitted.Value)
	default:
		l.addf("%s: %s", title, strings.Join(items, ", "))
	}
}

func (Text) ProjectFilesListResult(r *api.ProjectFilesListResult) string {
	var out lines
	if r.SHA256.Set {
		out.addf("Folder %s sha256 %s", r.Path, r.SHA256.Value)
	}
	if r.Total == 0 {
		out.addf("No file in %s matches.", r.Path)
	} else {
		out.addf("%d of %d files in %s, each with its size in bytes and its sha256:", len(r.Files), r.Total, r.Path)
	}
	for _, file := range r.Files {
		out.addf("%s %d %s", file.Path, file.Size, file.SHA256)
	}
	out.notes("", r.Notes)
	out.nextPage(r.NextCursor)
	return out.String()
}
