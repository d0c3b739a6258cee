package importer

import (
	"fmt"
	"io/fs"
	"os"
	"strings"

	"godot-mcp/internal/project"
)

// enduredName is a file in Godot's cache, so that it goes when that does. It lists the gaps that were
// left after the last import: a .blend with no Blender, C# in a Godot without .NET, a shared UID.
// Importing again would not cure them.
const enduredName = "godot_mcp_endured.v1"

// line stands for a gap under one build of Godot.
func (g gap) line(build string) string { return project.Sum(fmt.Append(nil, build, g)) + "\n" }

func (inv *inventory) endured() map[string]bool {
	lines := map[string]bool{}
	file, _ := inv.root.Read(inv.cacheFolder().Join(enduredName))
	for line := range strings.Lines(file.Text()) {
		lines[line] = true
	}
	return lines
}

// endure records the gaps that an import has left, but for files that changed while it ran. If it
// cannot, the next start merely imports again.
func (inv *inventory) endure(before *inventory, build string) {
	var lines strings.Builder
	for _, g := range inv.gaps() {
		if sameStamp(before.files[g.file], inv.files[g.file]) {
			lines.WriteString(g.line(build))
		}
	}
	folder, disk := inv.cacheFolder(), inv.root.Disk()
	if _, err := inv.root.Stat(folder); err != nil || !inv.hasCache {
		return
	}
	name := string(folder.Join(enduredName))
	_ = disk.Remove(name) // It may be a link.
	if file, err := disk.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644); err == nil {
		defer file.Close()
		_, _ = file.WriteString(lines.String())
	}
}

func (inv *inventory) cacheFolder() project.Path {
	if _, err := fs.Stat(inv.root.Disk().FS(), "godot/global_script_class_cache.cfg"); err == nil {
		return "godot" // application/config/use_hidden_project_data_directory is off.
	}
	return project.EngineCache
}
