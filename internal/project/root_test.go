package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/testkit"
)

func TestResolveAcceptsEachForm(t *testing.T) {
	root := newRoot(t, tree{"a/b.tscn": `[gd_scene format=3 uid="uid://b1"]`})
	for given, want := range map[string]Path{
		"res://a/b.tscn": "a/b.tscn", "a/b.tscn": "a/b.tscn", "uid://b1": "a/b.tscn", "./a//c/../b.tscn": "a/b.tscn",
		"res://": Top, ".": Top, "res://a/": "a", "new/é ü.gd": "new/é ü.gd", "a/b.tscn/below": "a/b.tscn/below",
		".gitignore": ".gitignore", ".github/x": ".github/x", "save~1.txt": "save~1.txt", "console.gd": "console.gd", "com10": "com10", "..a": "..a",
	} {
		if got, err := root.Resolve(given); got != want || err != nil {
			t.Errorf("%q gives %q, %v", given, string(got), err)
		}
	}
	for _, given := range []string{"", "a\x00b", "a\nb", "\xff", strings.Repeat("n", 256), strings.Repeat("n/", 600)} {
		_, err := root.Resolve(given)
		testkit.WantFault(t, err, contract.CodeInvalidInput)
	}
	_, err := root.Resolve("uid://b2")
	testkit.WantFault(t, err, contract.CodeNotFound)
	_, err = root.Resolve(filepath.Join(root.Dir(), "a/b.tscn"))
	testkit.WantFault(t, err, contract.CodePermissionDenied, "Use res://a/b.tscn")
}

func TestEveryMethodConfines(t *testing.T) {
	const scene = `[gd_scene format=3 uid="uid://b1"]`
	root := newRoot(t, tree{"real/a.tscn": scene, ".git/a.tscn": scene, "sub/.godot-mcp/a.tscn": scene, "../a.tscn": scene})
	for link, target := range map[string]string{"inside": "real", "outside": "..", "file.tscn": "real/a.tscn", "dangling": "absent"} {
		testkit.Must(t, os.Symlink(target, filepath.Join(root.Dir(), link)))
	}
	for _, given := range []string{
		"..", "../a.tscn", "real/../../a.tscn", "../my gäme/real/a.tscn", "/real/a.tscn", "//host/share", "user://a", "file:///a",
		"inside", "inside/a.tscn", "inside/new/a.tscn", "outside/a.tscn", "file.tscn", "dangling",
		".git", ".git/a.tscn", ".GIT/a.tscn", "real/.Git/x", ".godot-mcp", "sub/.godot-mcp/a.tscn", ".GODOT-MCP/lock",
		".g\u200cit/config", "\ufeff.godot-mcp/x", ".gıt/config", ".git./config", ".git /config", "a.gd.", "a.gd ", ".../a",
		`real\a.tscn`, `..\a`, `\\host\share`, `\\?\C:\a`, "C:/a", "C:a", "a.gd:stream", ".git::$INDEX_ALLOCATION/config",
		"GIT~1/config", "godot-~1/lock", "GO3F2A~1/lock", "NUL", "real/con.gd", "aux .tar.gz", "COM1", "lpt².txt", "CONIN$",
	} {
		t.Run(given, func(t *testing.T) {
			p := Path(given)
			_, resolved := root.Resolve(given)
			_, prefixed := root.Resolve("res://" + given)
			_, stat := root.Stat(p)
			_, read := root.Read(p)
			_, hash := root.Hash(p)
			_, stream := root.Stream(p)
			_, names := root.Names(p)
			for _, err := range []error{resolved, prefixed, stat, read, hash, stream, names, root.Walk(p, nil)} {
				testkit.WantFault(t, err, contract.CodePermissionDenied)
			}
			if uid := root.UIDOf(p); uid != "" {
				t.Errorf("its UID %s was read", uid)
			}
		})
	}
}

func TestReadExplainsItsFailures(t *testing.T) {
	root := newRoot(t, tree{"actors/player.gd": "x", "actors/player.gd.uid": "", "huge.tscn": ""})
	file, err := root.Read("actors/player.gd")
	if hash, _ := root.Hash(file.Path); err != nil || string(file.Data) != "x" || hash != file.SHA256() {
		t.Errorf("%+v, %v", file, err)
	}
	for _, typo := range []Path{"actors/playr.gd", "player.gd", "actor/Player.gd"} {
		_, err := root.Read(typo)
		if testkit.WantFault(t, err, contract.CodeNotFound, "Did you mean res://actors/player.gd?"); !IsMissing(err) {
			t.Errorf("IsMissing denies %v", err)
		}
	}
	_, err = root.Read("actors")
	testkit.WantFault(t, err, contract.CodeInvalidInput, "folder")
	testkit.Must(t, os.Truncate(filepath.Join(root.Dir(), "huge.tscn"), contract.MaxTextFileBytes+1))
	_, err = root.Read("huge.tscn")
	testkit.WantFault(t, err, contract.CodeInvalidInput, "limit")
}

func TestWalk(t *testing.T) {
	root := newRoot(t, tree{"b.gd": "", "a/z.gd": "", "a/.git/x": "", ".godot/x": "", ".godot-mcp/x": "", ".hidden": "", "skip/x": "", "z": "", "zz": ""})
	testkit.Must(t, os.Symlink("a", filepath.Join(root.Dir(), "link")))
	for dir, want := range map[Path]string{Top: ".hidden a a/z.gd b.gd skip z", "a": "a/z.gd", "b.gd": "b.gd"} {
		var seen []string
		testkit.Must(t, root.Walk(dir, func(p Path, _ fs.DirEntry) error {
			seen = append(seen, string(p))
			return map[Path]error{"skip": fs.SkipDir, "z": fs.SkipAll}[p]
		}))
		if got := strings.Join(seen, " "); got != want {
			t.Errorf("%s: %s", dir, got)
		}
	}
}
