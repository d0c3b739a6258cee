package engine

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/semver"
)

// installPlaces is a variable so that tests can keep away from the machine's own Godot.
var installPlaces = func() []string { return placesOn(runtime.GOOS) }

// placesOn lists patterns, which may begin with a variable. Downloads is not among them, since every
// match gets run and a web page can put a file there.
func placesOn(system string) []string {
	switch system {
	case "windows":
		return slices.Concat([]string{
			"$LOCALAPPDATA/Microsoft/WinGet/Packages/GodotEngine.GodotEngine*/Godot_v4*.exe",
			"$LOCALAPPDATA/Microsoft/WinGet/Packages/GodotEngine.GodotEngine*/*/Godot_v4*.exe",
			"$USERPROFILE/scoop/apps/godot*/current/godot*.exe",
			"$ProgramData/chocolatey/lib/godot*/tools/Godot_v4*.exe",
			"$ProgramFiles/Godot*/Godot*.exe",
			"$LOCALAPPDATA/Programs/Godot*/Godot*.exe",
			"$USERPROFILE/Godot*/Godot_v4*.exe",
			"$USERPROFILE/Desktop/Godot_v4*.exe",
			"$USERPROFILE/Desktop/Godot*/Godot_v4*.exe",
		}, inSteam("godot.windows.*.exe", "${ProgramFiles(x86)}/Steam"))
	case "darwin":
		return slices.Concat([]string{
			"/Applications/Godot*.app",
			"$HOME/Applications/Godot*.app",
			"/opt/homebrew/bin/godot",
			"/usr/local/bin/godot",
		}, inSteam("Godot.app", "$HOME/Library/Application Support/Steam"))
	}
	// `flatpak run` would hide the private folders from Godot, so its binary is run directly.
	const flatpak = "/flatpak/app/org.godotengine.Godot*/current/active/files/bin/godot-bin"
	return slices.Concat([]string{
		"$HOME/.local/bin/godot",
		"$HOME/.local/bin/Godot_v4*",
		"$HOME/Applications/Godot_v4*",
		"$HOME/[Gg]odot*/Godot_v4*",
		"$HOME/[Gg]odot*/*/Godot_v4*",
		"/usr/local/bin/godot",
		"/usr/bin/godot",
		"/opt/[Gg]odot*/[Gg]odot*",
		"$HOME/.local/share" + flatpak,
		"/var/lib" + flatpak,
	}, inSteam("godot.*.tools.*", "$HOME/.local/share/Steam", "$HOME/.steam/steam", "$HOME/.var/app/com.valvesoftware.Steam/.local/share/Steam"))
}

var steamLibrary = regexp.MustCompile(`"path"\s+(".*")`)

// inSteam looks in each of Steam's own folders, and in the other libraries that they list.
func inSteam(file string, steams ...string) (places []string) {
	inLibrary := "/steamapps/common/Godot Engine/" + file
	for _, steam := range steams {
		places = append(places, steam+inLibrary)
		for _, index := range glob(steam + "/steamapps/libraryfolders.vdf") {
			text, _ := os.ReadFile(index)
			for _, match := range steamLibrary.FindAllSubmatch(text, -1) {
				if library, err := strconv.Unquote(string(match[1])); err == nil {
					places = append(places, literal(library)+inLibrary)
				}
			}
		}
	}
	return places
}

// candidates lists the executables that may be Godot 4, the likeliest first.
func candidates() []string {
	names := []string{"godot", "godot4", "godot-4", "godot-mono"}
	var places []string
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		places = append(places, literal(dir)+"/[Gg]odot*4.[0-9]*")
	}
	for _, place := range append(places, installPlaces()...) {
		names = append(names, newestFirst(glob(place))...)
	}
	var paths []string
	for _, name := range names {
		if path, err := executable(name); err == nil && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// glob matches nothing under a variable that is not set, or relative to the working folder, which may
// be someone else's project.
func glob(place string) []string {
	if variable, rest, _ := strings.Cut(place, "/"); strings.HasPrefix(variable, "$") {
		dir := os.ExpandEnv(variable)
		if dir == "" {
			return nil
		}
		place = literal(dir) + "/" + rest
	}
	matches, _ := filepath.Glob(filepath.FromSlash(place))
	return slices.DeleteFunc(matches, func(match string) bool { return !filepath.IsAbs(match) })
}

// literal quotes a folder's name for a pattern, without the backslash that Windows cannot use.
var literal = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]").Replace

var versionInName = regexp.MustCompile(`4\.\d+(\.\d+)?`)

// newestFirst goes by the version that a download carries in its name.
func newestFirst(paths []string) []string {
	version := func(path string) string { return "v" + versionInName.FindString(filepath.Base(path)) }
	slices.Reverse(paths) // stable, then rc, beta
	slices.SortStableFunc(paths, func(a, b string) int { return semver.Compare(version(b), version(a)) })
	return paths
}
