package engine

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"godot-mcp/internal/fault"
)

// ErrNoGodot is wrapped by the error of a search in which no Godot was named and none was found.
var ErrNoGodot = errors.New("no Godot 4 was found")

// None is the name that turns the search for a Godot off.
const None = "none"

const howToName = "Pass --godot PATH or set GODOT to the executable of Godot 4."

func find(ctx context.Context, godotFlag string) (Godot, error) {
	if godotFlag != "" {
		return named(ctx, "--godot", godotFlag)
	}
	if name := os.Getenv("GODOT"); name != "" {
		return named(ctx, "GODOT", name)
	}
	var passedOver []string
	for _, path := range candidates() {
		godot, err := identify(ctx, path)
		if err == nil || ctx.Err() != nil {
			return godot, err
		}
		passedOver = append(passedOver, "; "+err.Error())
	}
	return Godot{}, fault.Unavailable("engine: %w on PATH or in the usual places%s", ErrNoGodot, strings.Join(passedOver, "")).
		Next(howToName)
}

// named never falls back: another Godot than the one that the user chose would give other results.
func named(ctx context.Context, source, name string) (Godot, error) {
	if name == None {
		return Godot{}, fault.Unavailable("engine: %w, since %s is %q", ErrNoGodot, source, None).Next(howToName)
	}
	path, err := executable(name)
	if err != nil {
		return Godot{}, fault.Unavailable("engine: %s names %q, which cannot be run: %w", source, name, err).Next(howToName)
	}
	godot, err := identify(ctx, path)
	if err != nil && ctx.Err() == nil {
		return Godot{}, fault.Unavailable("engine: %s names the wrong program: %w", source, err).Next(howToName)
	}
	return godot, err
}

// executable gives an absolute path, since a private Godot runs in a folder of its own.
func executable(name string) (string, error) {
	if strings.HasSuffix(filepath.Clean(name), ".app") {
		name = filepath.Join(name, "Contents", "MacOS", "Godot")
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", errors.Unwrap(err)
	}
	return filepath.Abs(path)
}

// candidates lists the executables that may be Godot 4, the likeliest first.
func candidates() []string {
	names := []string{"godot", "godot4", "godot-4", "godot-mono"}
	for _, place := range installPlaces() {
		// A place under a variable that is not set would be taken from the root or the working folder.
		unset := false
		pattern := os.Expand(place, func(variable string) string {
			value := os.Getenv(variable)
			unset = unset || value == ""
			return value
		})
		if unset {
			continue
		}
		matches, _ := filepath.Glob(filepath.FromSlash(pattern))
		slices.Reverse(matches) // Downloads carry their version in their name: the newest first.
		names = append(names, matches...)
	}
	var paths []string
	for _, name := range names {
		if path, err := executable(name); err == nil && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// installPlaces is a variable so that tests can keep away from the machine's own Godot.
var installPlaces = func() []string {
	switch runtime.GOOS {
	case "windows":
		return []string{
			"$LOCALAPPDATA/Microsoft/WinGet/Packages/GodotEngine.GodotEngine*/Godot_v4*.exe",
			"$USERPROFILE/scoop/apps/godot/current/godot.exe",
			"$ProgramFiles/Godot*/Godot*.exe",
			"$LOCALAPPDATA/Programs/Godot*/Godot*.exe",
			"${ProgramFiles(x86)}/Steam/steamapps/common/Godot Engine/godot.windows.*.exe",
		}
	case "darwin":
		return []string{
			"/Applications/Godot*.app",
			"$HOME/Applications/Godot*.app",
			"/opt/homebrew/bin/godot",
			"/usr/local/bin/godot",
			"$HOME/Library/Application Support/Steam/steamapps/common/Godot Engine/Godot.app",
		}
	}
	return []string{
		"$HOME/.local/bin/godot",
		"$HOME/.local/bin/Godot_v4*",
		"$HOME/Applications/Godot_v4*",
		"/usr/local/bin/godot",
		"/usr/bin/godot",
		"/opt/[Gg]odot*/[Gg]odot*",
		"$HOME/.local/share/Steam/steamapps/common/Godot Engine/godot.*.tools.*",
	}
}
