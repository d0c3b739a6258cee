//go:build unix

package engine

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/fault"
)

// bareMachine has no Godot and an empty cache. It returns the folder that is its PATH.
func bareMachine(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	t.Setenv("GODOT", "")
	t.Setenv("HOME", dir)
	t.Setenv("XDG_CACHE_HOME", "")
	usual := installPlaces
	installPlaces = func() []string { return []string{"$HOME/installed/Godot_v4*"} }
	t.Cleanup(func() { installPlaces = usual })
	return dir
}

// fakeGodot prints a version, and adds a line to path.runs each time that it is run.
func fakeGodot(t *testing.T, path, version string) string {
	t.Helper()
	script := "#!/bin/sh\necho >> \"$0.runs\"\necho 'A warning comes first.'\necho '" + version + "'\n"
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(script), 0o755)); err != nil {
		t.Fatal(err)
	}
	return path
}

func engineOf(t *testing.T, godotFlag string) *Engine {
	t.Helper()
	e := New(godotFlag)
	t.Cleanup(e.Close)
	return e
}

func TestFindPrefersWhatWasNamed(t *testing.T) {
	dir := bareMachine(t)
	expect := func(godotFlag string, minor int) {
		t.Helper()
		if godot, err := engineOf(t, godotFlag).Godot(t.Context()); err != nil || godot.Minor != minor {
			t.Fatalf("found %+v, %v; want 4.%d", godot, err, minor)
		}
	}
	fakeGodot(t, filepath.Join(dir, "godot"), "3.6.stable.official.de2f0f147")
	fakeGodot(t, filepath.Join(dir, "installed", "Godot_v4.3"), "4.3.stable.official.77dcf97d8")
	fakeGodot(t, filepath.Join(dir, "installed", "Godot_v4.4"), "4.4.1.stable.mono.official.49a5bc7b6")
	expect("", 4)
	fakeGodot(t, filepath.Join(dir, "godot4"), "4.5.beta2.official.e1b4101e3")
	expect("", 5)
	t.Setenv("GODOT", fakeGodot(t, filepath.Join(dir, "my é", "godot"), "4.6.stable.custom_build"))
	expect("", 6)
	fakeGodot(t, filepath.Join(dir, "Godot.app", "Contents", "MacOS", "Godot"), "4.7.dev.custom_build")
	t.Chdir(dir)
	expect("Godot.app", 7)
}

func TestFindPrefersTheProjectsVersion(t *testing.T) {
	dir := bareMachine(t)
	fakeGodot(t, filepath.Join(dir, "godot"), "4.2.stable.official")
	fakeGodot(t, filepath.Join(dir, "Godot_v4.9-stable_linux.x86_64"), "4.9.stable.official")
	fakeGodot(t, filepath.Join(dir, "Godot_v4.10-stable_linux.x86_64"), "4.10.stable.official")
	fakeGodot(t, filepath.Join(dir, "installed", "Godot_v4.4"), "4.4.1.stable.official")
	for wanted, want := range map[int]int{AnyVersion: 2, 1: 2, 4: 4, 9: 9, 5: 10, 11: 2} {
		e := engineOf(t, "")
		e.Prefer(func() int { return wanted })
		if godot, err := e.Godot(t.Context()); err != nil || godot.Minor != want {
			t.Errorf("for 4.%d: found %+v, %v; want 4.%d", wanted, godot, err, want)
		}
	}
}

func TestFindKnowsEachSystemsPlaces(t *testing.T) {
	for _, test := range [][2]string{
		{"linux", ".local/share/flatpak/app/org.godotengine.Godot/current/active/files/bin/godot-bin"},
		{"linux", ".local/share/Steam/steamapps/common/Godot Engine/godot.x11.opt.tools.64"},
		{"linux", "second disk/steamapps/common/Godot Engine/godot.x11.opt.tools.64"},
		{"linux", "Godot/4.5/Godot_v4.5-stable_linux.x86_64"},
		{"darwin", "Applications/Godot_mono.app/Contents/MacOS/Godot"},
		{"darwin", "Library/Application Support/Steam/steamapps/common/Godot Engine/Godot.app/Contents/MacOS/Godot"},
		{"windows", "Microsoft/WinGet/Packages/GodotEngine.GodotEngine_x/Godot_v4.5-stable_win64.exe"},
		{"windows", "Desktop/Godot_v4.5-stable_win64.exe/Godot_v4.5-stable_win64.exe"},
	} {
		home := filepath.Join(bareMachine(t), "[me]")
		for _, variable := range []string{"HOME", "USERPROFILE", "LOCALAPPDATA"} {
			t.Setenv(variable, home)
		}
		installPlaces = func() []string {
			return slices.DeleteFunc(placesOn(test[0]), func(place string) bool { return place[0] == '/' && !strings.Contains(place, "second disk") })
		}
		libraries := filepath.Join(home, ".local/share/Steam/steamapps/libraryfolders.vdf")
		if err := errors.Join(os.MkdirAll(filepath.Dir(libraries), 0o755),
			os.WriteFile(libraries, []byte("\"1\"\n{\n\t\"path\"\t\t\""+home+"/second disk\"\n}\n"), 0o644)); err != nil {
			t.Fatal(err)
		}
		want := fakeGodot(t, filepath.Join(home, test[1]), "4.5.stable.official")
		if godot, err := engineOf(t, "").Godot(t.Context()); godot.Path != want {
			t.Errorf("%s: found %+v, %v", test, godot, err)
		}
	}
}

func TestNamedGodotNeverFallsBack(t *testing.T) {
	dir := bareMachine(t)
	fakeGodot(t, filepath.Join(dir, "godot"), classdb.Embedded().Version())
	for name, says := range map[string]string{
		filepath.Join(dir, "missing"): "cannot be run",
		dir:                           "cannot be run",
		fakeGodot(t, filepath.Join(dir, "three"), "3.6.stable.official"): "is Godot 3.6",
		fakeGodot(t, filepath.Join(dir, "other"), "Python 3.11.7"):       "did not answer --version",
		fakeGodot(t, filepath.Join(dir, "mute"), "4.5.stable.official"):  "did not describe its classes",
	} {
		_, err := engineOf(t, name).Classes(t.Context())
		if !fault.Is(err, contract.CodeUnavailable) || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestWithoutGodot(t *testing.T) {
	dir := bareMachine(t)
	t.Setenv("HOME", "")
	e := engineOf(t, "")
	if _, err := e.Godot(t.Context()); !fault.Is(err, contract.CodeUnavailable) || !errors.Is(err, ErrNoGodot) {
		t.Errorf("Godot: %v", err)
	}
	if db, err := e.Classes(t.Context()); db != classdb.Embedded() {
		t.Errorf("Classes: %v", err)
	}
	fakeGodot(t, filepath.Join(dir, "godot"), "4.5.stable.official")
	if _, err := e.Godot(t.Context()); err != nil {
		t.Errorf("one installed since is not found: %v", err)
	}
}

func TestGodotIsRunOncePerExecutable(t *testing.T) {
	path := fakeGodot(t, filepath.Join(bareMachine(t), "godot"), classdb.Embedded().Version())
	for range 3 {
		if db, err := engineOf(t, "").Classes(t.Context()); db != classdb.Embedded() {
			t.Fatalf("the snapshot does not stand for its own build: %v", err)
		}
	}
	if runs, _ := os.ReadFile(path + ".runs"); len(runs) != 1 {
		t.Errorf("Godot was run %d times", len(runs))
	}
	fakeGodot(t, path, "4.7.stable.official")
	if godot, err := engineOf(t, "").Godot(t.Context()); godot.Minor != 7 {
		t.Errorf("after an upgrade: %+v, %v", godot, err)
	}
}
