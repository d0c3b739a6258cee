package editor_test

import (
	"testing"

	"godot-mcp/internal/mcptest"
)

// Godot stops calling itself scanning when its thread ends, and imports only in the next frame.
func TestAScanIsNotDoneUntilItsFilesAreImported(t *testing.T) {
	t.Parallel()
	d := openDesk(t, mcptest.Example(t))
	for name, before := range map[string]string{"alone": "pass", "just after the editor's own": "files.scan()\noutwait.call()"} {
		got := d.person.Do(findPlugin+`var files := EditorInterface.get_resource_filesystem()
var outwait := func() -> void:
	while files.is_scanning():
		OS.delay_msec(1)
%s
var path := "res://%s.svg"
FileAccess.open(path, FileAccess.WRITE).store_string('<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>')
var commands = plugin._session._commands
commands._bridge_take_up({"files": [], "scan": true})
commands.catch_up()
outwait.call()
while commands._why_busy():
	await frames(1)
return FileAccess.file_exists(path + ".import")`, before, name)
		if got != "true" {
			t.Errorf("a scan %s: imported is %s", name, got)
		}
	}
}
