package importer

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"godot-mcp/internal/config"
	"godot-mcp/internal/options"
	"godot-mcp/internal/project"
	"godot-mcp/internal/variant"
)

// gap is one thing that Godot's cache lacks.
type gap struct {
	file   project.Path
	reason string
	// newUID is set if all that Godot lacks is a UID that it does not need before the main loop starts.
	newUID string
	// modified tells one state of the file behind it from the next.
	modified int64
	// rival tells the same of the file to which the cache gives its class_name or UID. Without that
	// file, an import cures the gap.
	rival string
}

// gaps compares the project with the cache. It reads only files that are newer than their records.
func (inv *inventory) gaps() []gap {
	cache, _ := fs.Sub(inv.root.Disk().FS(), string(inv.cacheFolder()))
	classes, err := fs.ReadFile(cache, "global_script_class_cache.cfg")
	inv.hasCache = err == nil
	return slices.Concat(inv.assetGaps(cache), inv.classGaps(classes), inv.uidGaps(cache), inv.extensionGaps(cache))
}

func (inv *inventory) extensionGaps(cache fs.FS) (gaps []gap) {
	listed := strings.Split(string(inv.record(cache, "extension_list.cfg")), "\n")
	for _, p := range inv.order {
		if p.Ext() == ".gdextension" && !slices.Contains(listed, p.String()) {
			gaps = append(gaps, inv.gapAt(p, "%s is new"))
		}
	}
	return gaps
}

func (inv *inventory) gapAt(p project.Path, format string) gap {
	g := gap{file: p, reason: fmt.Sprintf(format, p)}
	for _, file := range []project.Path{p, p + ".import"} {
		if info := inv.files[file]; info != nil {
			g.modified += info.ModTime().UnixNano()
		}
	}
	return g
}

func (inv *inventory) assetGaps(cache fs.FS) (gaps []gap) {
	for _, p := range inv.order {
		switch settings := inv.files[p+".import"]; {
		case settings == nil && len(options.ImportersOf(p.Ext())) > 0: // A plugin's assets are known only by their .import files.
			gaps = append(gaps, inv.gapAt(p, "%s is new"))
		case settings != nil && !inv.isImported(cache, p):
			gaps = append(gaps, inv.gapAt(p, "%s or its import settings changed"))
		}
	}
	return gaps
}

func (inv *inventory) isImported(cache fs.FS, asset project.Path) bool {
	record := "imported/" + asset.ImportedStem().Base() + ".md5"
	info, err := fs.Stat(cache, record)
	if err != nil {
		sidecar, _ := config.Open(inv.root, asset+".import")
		importer := variant.TextOf(config.Value(sidecar, "remap", "importer"))
		return importer == options.KeepImporter || importer == options.SkipImporter
	}
	if inv.newer(asset, info.ModTime()) && !inv.isRecorded(cache, asset, record) {
		return false
	}
	return !inv.newer(asset+".import", info.ModTime()) || inv.isRecorded(cache, asset+".import", "editor/filesystem_cache*")
}

func (inv *inventory) newer(p project.Path, than time.Time) bool {
	return inv.files[p].ModTime().After(than)
}

func (inv *inventory) classGaps(text []byte) (gaps []gap) {
	cached := cachedClasses(text)
	for _, name := range inv.root.ClassNames() {
		if p, _ := inv.root.ByClassName(name); inv.files[p] != nil && cached[name] != p.String() {
			g := inv.gapAt(p, "Godot does not know the class_name of %s")
			if rival, _ := inv.root.Resolve(cached[name]); inv.files[rival] != nil {
				g.rival = fmt.Sprint(inv.files[rival].ModTime().UnixNano())
			}
			gaps = append(gaps, g)
		}
		delete(cached, name)
	}
	for _, name := range slices.Sorted(maps.Keys(cached)) {
		// A class of another language is not in the project's index.
		if p, err := inv.root.Resolve(cached[name]); err == nil && (p.Ext() == ".gd" || inv.files[p] == nil) {
			gaps = append(gaps, inv.gapAt(p, "%s no longer has its class_name"))
		}
	}
	return gaps
}

// uidGaps finds the files that are new, moved or given another UID. Godot trusts a cached UID over
// the path beside it.
func (inv *inventory) uidGaps(cache fs.FS) (gaps []gap) {
	const name = "uid_cache.bin"
	var written time.Time
	if info, err := fs.Stat(cache, name); err == nil {
		written = info.ModTime()
	}
	pathOf := cachedUIDs(inv.record(cache, name))
	settings, _ := inv.root.Read(project.Settings)
	known := map[string]bool{}
	for _, path := range pathOf {
		known[path] = true
	}
	for _, carrier := range inv.order {
		p := project.Path(strings.TrimSuffix(string(carrier), ".uid"))
		carries := p != carrier || slices.Contains([]string{".tscn", ".tres", ".scn", ".res"}, p.Ext())
		if !carries || inv.files[p] == nil || known[p.String()] && !inv.newer(carrier, written) {
			continue
		}
		if uid := inv.root.UIDOf(p); uid != "" && pathOf[uid] != p.String() {
			g := inv.gapAt(p, "Godot does not know the UID of %s")
			loadsLate := bytes.Count(settings.Data, []byte(uid)) == bytes.Count(settings.Data, []byte(`main_scene="`+uid))
			if pathOf[uid] == "" && loadsLate {
				g.newUID = uid
			}
			if rival, _ := inv.root.Resolve(pathOf[uid]); inv.files[rival] != nil {
				g.rival = inv.root.UIDOf(rival)
			}
			gaps = append(gaps, g)
		}
	}
	return gaps
}
