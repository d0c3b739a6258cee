package install_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/project"
)

type args = mcptest.Args

const (
	folder   = "addons/godot_mcp/"
	manifest = folder + "install-manifest.json"
	plugin   = folder + "plugin.gd"
	dock     = folder + "editor/dock.gd"
)

func installed(t *testing.T) *mcptest.Client {
	c := mcptest.NewProject(t, "").Serve()
	c.Call("editor_addon_install", args{"enable": true})
	return c
}

// record makes it look as if an older server had written a file.
func record(t *testing.T, c *mcptest.Client, name, content string) {
	var recorded map[string]any
	if err := json.Unmarshal([]byte(c.Read(manifest)), &recorded); err != nil {
		t.Fatal(err)
	}
	recorded["files"].(map[string]any)[name] = project.Sum([]byte(content))
	text, _ := json.Marshal(recorded)
	c.Put(manifest, string(text))
	c.Put(folder+name, content)
}

func TestRemovingUndoesInstalling(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	before := c.Files()
	c.Call("editor_addon_status", args{}).Says("absent", "An install would create", "An update would refuse")
	c.Refused("editor_addon_update", args{}, contract.CodeNotFound, "editor_addon_install")
	c.Call("editor_addon_install", args{"enable": true})
	c.Call("editor_addon_status", args{}).Says("current, enabled: true", "An update would change nothing")
	c.Refused("editor_addon_install", args{}, contract.CodeConflict, "editor_addon_update")
	c.Put(plugin+".uid", "uid://b\n")
	c.Refused("editor_addon_remove", args{}, contract.CodePermissionDenied)
	c.Call("editor_addon_remove", args{"confirm": true})
	c.Holds(before)
}

func TestInstallRefusesAnOccupiedPath(t *testing.T) {
	c := mcptest.NewProject(t, "-- "+plugin+" --\nmine\n").Serve()
	c.Refused("editor_addon_install", args{"enable": true}, contract.CodeConflict)
	c.Refused("editor_addon_update", args{}, contract.CodeConflict, "not written by godot-mcp")
	c.Refused("editor_addon_remove", args{"confirm": true}, contract.CodeNotFound)
}

func TestCRLFIsNoEdit(t *testing.T) {
	c := installed(t)
	for name, content := range c.Files() {
		c.Put(name, strings.ReplaceAll(content, "\n", "\r\n"))
	}
	c.Call("editor_addon_update", args{}).Says("No file changed")
	c.Call("editor_addon_remove", args{"confirm": true})
	if files := c.Files(); len(files) != 1 {
		t.Errorf("%d files are left", len(files))
	}
}

func TestUpdate(t *testing.T) {
	c := installed(t)
	c.Put(folder+"mine.txt", "mine")
	want := c.Files()
	record(t, c, "editor/link.gd", "older")
	record(t, c, "gone.gd", "older")
	c.Put(folder+"gone.gd.uid", "uid://b\n")
	c.Put(plugin, "edited")
	if err := os.Remove(filepath.Join(c.Dir, dock)); err != nil {
		t.Fatal(err)
	}
	c.Call("editor_addon_status", args{}).Says("differs", "outdated res://"+folder+"editor/link.gd", "obsolete res://"+folder+"gone.gd",
		"edited res://"+plugin, "missing res://"+dock, "foreign res://"+folder+"mine.txt")
	c.Call("editor_addon_update", args{})
	c.Put(plugin, "edited again")
	c.Call("editor_addon_update", args{})
	want[plugin+".godot-mcp-backup"], want[plugin+".godot-mcp-backup-2"] = "edited", "edited again"
	c.Holds(want)
}

func TestRemoveKeepsWhatIsNotOurs(t *testing.T) {
	c := mcptest.NewProject(t, "-- "+folder+"mine.txt --\nmine\n").Serve()
	want := c.Files()
	c.Call("editor_addon_install", args{"enable": true})
	c.Put(plugin, "edited")
	c.Call("editor_addon_remove", args{"confirm": true}).Says("has been edited")
	want[plugin] = "edited"
	c.Holds(want)
}

func TestADamagedManifestRemovesNothing(t *testing.T) {
	c := installed(t)
	record(t, c, "../../mine.txt", "mine")
	c.Refused("editor_addon_remove", args{"confirm": true}, contract.CodeInvalidInput, "damaged")
	c.Put(manifest, `{"version": 99}`)
	c.Refused("editor_addon_update", args{}, contract.CodeUnsupported, "newer")
}

func TestAManifestOfVersion1IsRead(t *testing.T) {
	archive, err := os.ReadFile("testdata/manifest-1.txtar")
	if err != nil {
		t.Fatal(err)
	}
	c := mcptest.NewProject(t, string(archive)).Serve()
	c.Put(plugin, "edited")
	c.Call("editor_addon_status", args{}).Says("edited res://" + plugin)
	c.Call("editor_addon_remove", args{"confirm": true, "dryRun": true}).Says("deleted res://"+folder+"plugin.cfg", "has been edited")
	c.Call("editor_addon_update", args{}).Says("is kept as")
	c.Call("editor_addon_status", args{}).Says("current, enabled: false")
}
