package project

import (
	"path/filepath"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/testkit"
)

func TestFind(t *testing.T) {
	t.Setenv(EnvDir, "")
	top := t.TempDir()
	in := func(name string) string { return filepath.Join(top, name) }
	testkit.Plant(t, top, tree{
		"one/src/game/project.godot": "config_version=5\n", "one/src/game/demo/project.godot": "", "one/src/game/art/x": "", "one/.trash/project.godot": "",
		"two/a/project.godot": "", "two/b/c/project.godot": "",
		"deep/a/b/c/project.godot": "",
		"old/project.godot":        "\ufeff; comment\r\n\r\nconfig_version=4\r\n",
	})
	for _, c := range [][3]string{
		{"", "one", "one/src/game"}, {"", "one/src/game/art", "one/src/game"}, {"", "one/src/game/demo", "one/src/game/demo"},
		{"a", "two", "two/a"}, {in("two/a/project.godot"), "one", "two/a"},
	} {
		if got, err := Find(c[0], in(c[1])); got != in(c[2]) {
			t.Errorf("%q: %s, %v", c, got, err)
		}
	}
	_, err := Find("", in("two"))
	testkit.WantFault(t, err, contract.CodeUnavailable, in("two/a"), in("two/b/c"), "--project")
	_, err = Find("", in("deep"))
	testkit.WantFault(t, err, contract.CodeUnavailable, "no project.godot")
	_, err = Find(in("one"), in("two/a"))
	testkit.WantFault(t, err, contract.CodeUnavailable, in("one/src/game"))
	_, err = Find("", in("old"))
	testkit.WantFault(t, err, contract.CodeUnsupported, "Godot 3")

	t.Setenv(EnvDir, in("two/a"))
	byEnv, _ := Find("", in("one"))
	if byFlag, _ := Find(in("two/b/c"), in("one")); byEnv != in("two/a") || byFlag != in("two/b/c") {
		t.Errorf("by the variable: %s, by the flag: %s", byEnv, byFlag)
	}
}

func TestGodotVersion(t *testing.T) {
	root := newRoot(t, tree{"project.godot": "[other]\r\nconfig/features=PackedStringArray(\"1.0\")\r\n[application]\r\nconfig/features=PackedStringArray(\"C#\", \"4.10\")"})
	if major, minor, ok := root.GodotVersion(); major != 4 || minor != 10 || !ok {
		t.Error(major, minor, ok)
	}
}
