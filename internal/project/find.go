package project

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"godot-mcp/internal/fault"
)

const (
	// EnvDir names the project where the command line does not.
	EnvDir = "GODOT_MCP_PROJECT"

	findAdvice          = "Start godot-mcp with --project DIR, or set " + EnvDir + ", to name the folder that holds project.godot."
	levelsBelow         = 2
	mostCandidates      = 10
	godot4ConfigVersion = 5
)

// Find returns the absolute folder of the project: the explicit one, else the one that EnvDir names,
// else the nearest at or above workDir, else the only one up to two levels below it.
func Find(explicit, workDir string) (dir string, err error) {
	dir = cmp.Or(explicit, os.Getenv(EnvDir))
	if workDir, err = filepath.Abs(workDir); err != nil && !filepath.IsAbs(dir) {
		return "", fault.Unavailable("project: %w", err).Next(findAdvice)
	}
	if dir != "" {
		dir, err = findNamed(dir, workDir)
	} else {
		dir, err = findNear(workDir)
	}
	if err == nil {
		err = requireGodot4(dir)
	}
	if err != nil {
		return "", err
	}
	return dir, nil
}

func findNamed(dir, workDir string) (string, error) {
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(workDir, dir)
	}
	if dir = filepath.Clean(dir); filepath.Base(dir) == string(Settings) {
		dir = filepath.Dir(dir)
	}
	if isProject(dir) {
		return dir, nil
	}
	missing := fault.Unavailable("project: there is no project.godot in %s", dir)
	if below := projectsBelow(dir, levelsBelow); len(below) > 0 {
		return "", missing.Next("Did you mean %s? %s", listCandidates(below), findAdvice)
	}
	return "", missing.Next(findAdvice)
}

func findNear(workDir string) (string, error) {
	for dir := workDir; ; dir = filepath.Dir(dir) {
		if isProject(dir) {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			break
		}
	}
	switch below := projectsBelow(workDir, levelsBelow); len(below) {
	case 0:
		return "", fault.Unavailable("project: there is no project.godot in %s, above it, or up to %d levels below it", workDir, levelsBelow).Next(findAdvice)
	case 1:
		return below[0], nil
	default:
		return "", fault.Unavailable("project: there are %d projects below %s: %s", len(below), workDir, listCandidates(below)).Next(findAdvice)
	}
}

// projectsBelow does not look inside a project: one that is nested there is its fixture or its add-on's demo.
func projectsBelow(dir string, levels int) []string {
	var found []string
	entries, _ := os.ReadDir(dir) // a folder that cannot be read holds no candidate
	for _, entry := range entries {
		switch sub := filepath.Join(dir, entry.Name()); {
		case !entry.IsDir() || isHidden(entry.Name()):
		case isProject(sub):
			found = append(found, sub)
		case levels > 1:
			found = append(found, projectsBelow(sub, levels-1)...)
		}
	}
	return found
}

func listCandidates(dirs []string) string {
	if len(dirs) <= mostCandidates {
		return strings.Join(dirs, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(dirs[:mostCandidates], ", "), len(dirs)-mostCandidates)
}

func isProject(dir string) bool {
	info, err := os.Stat(filepath.Join(dir, string(Settings)))
	return err == nil && info.Mode().IsRegular()
}

func requireGodot4(dir string) error {
	file, err := os.Open(filepath.Join(dir, string(Settings)))
	if err != nil {
		return fault.Unavailable("project: %w", err).Next("Fix the file's permissions.")
	}
	defer file.Close()
	// Godot 4 opens a project.godot that has no version.
	if version, err := strconv.Atoi(settingIn(linesOf(file), "", "config_version")); err == nil && version < godot4ConfigVersion {
		return fault.Unsupported("%s is a Godot 3 project (config_version=%d), and godot-mcp works only with Godot 4", dir, version).
			Next("Open a copy in Godot 4's Project Manager to convert it.")
	}
	return nil
}

// GodotVersion returns the version that last saved the project, from config/features.
func (r *Root) GodotVersion() (major, minor int, ok bool) {
	for feature := range strings.SplitSeq(r.setting(Settings, "application", "config/features"), `"`) {
		if _, err := fmt.Sscanf(feature, "%d.%d", &major, &minor); err == nil {
			return major, minor, true
		}
	}
	return 0, 0, false
}
