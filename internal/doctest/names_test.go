package doctest_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"godot-mcp/internal/testkit"
)

func TestLinksLeadSomewhere(t *testing.T) {
	pages, linked := manual(t), map[string]bool{}
	for _, from := range pages {
		for _, link := range from.links {
			file, anchor, _ := strings.Cut(link, "#")
			target := path.Join(path.Dir(from.path), file)
			if file == "" {
				target = from.path
			}
			linked[target] = linked[target] || from.path == "README.md"
			hasAnchor := slices.ContainsFunc(pages, func(p *page) bool { return p.path == target && p.anchors[anchor] })
			if _, err := os.Stat(filepath.Join(testkit.Repo(), target)); err != nil || anchor != "" && !hasAnchor {
				t.Errorf("%s links to %s, which is not there", from.path, link)
			}
		}
	}
	for _, page := range pages[1:] {
		if !linked[page.path] {
			t.Errorf("the README does not link to %s", page.path)
		}
	}
}

var (
	word       = regexp.MustCompile(`--[a-z][a-z-]+|\w+`)
	identifier = regexp.MustCompile(`^(\w+_\w+|[a-z]+[A-Z]\w+|(Test|Benchmark)[A-Z]\w+|--[a-z][a-z-]+)\b`)
	ownFile    = regexp.MustCompile(`^(\.ci|addon|cmd|docs|gen|internal|spec)/\S*`)
	ownCommand = regexp.MustCompile(`^godot-mcp [a-z-]`)
)

// othersNames belong to MCP, to Godot or to a convention, so the source need not have them.
var othersNames = []string{
	"progressToken", "structuredContent", "get_global_mouse_position", "custom_features", "ANDROID_HOME", "JAVA_HOME", "NO_COLOR",
}

// A name of several words, such as a tool, a field, a variable or a flag, must occur in the source.
func TestNamesInProseExist(t *testing.T) {
	known := sourceWords(t)
	for _, command := range commands(t) {
		for _, name := range word.FindAllString(help(t, command), -1) {
			known[name] = true
		}
	}
	for _, page := range manual(t) {
		for _, span := range page.pieces {
			if span.fenced {
				continue
			}
			if name := identifier.FindString(span.text); name != "" && !known[name] && !slices.Contains(othersNames, name) {
				t.Errorf("%s: the source has no %s", span.where, name)
			}
			if files, _ := filepath.Glob(filepath.Join(testkit.Repo(), ownFile.FindString(span.text))); files == nil {
				t.Errorf("%s: there is no %s", span.where, span.text)
			}
			if ownCommand.MatchString(span.text) {
				help(t, strings.Fields(span.text)[1:]...)
			}
		}
	}
}

// help fails the test if the binary does not know a command or a flag.
func help(t *testing.T, arguments ...string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), testkit.Binary(t), append(arguments, "--help")...).CombinedOutput()
	if err != nil {
		t.Errorf("godot-mcp %s: %v\n%s", arguments, err, output)
	}
	return string(output)
}

func commands(t *testing.T) (names []string) {
	_, list, _ := strings.Cut(help(t), "Commands:")
	for _, line := range regexp.MustCompile(`(?m)^  ([a-z]+)`).FindAllStringSubmatch(list, -1) {
		names = append(names, line[1])
	}
	return names
}

func sourceWords(t *testing.T) map[string]bool {
	words := map[string]bool{}
	for _, folder := range []string{".ci", "addon", "cmd", "docs/example", "internal", "spec"} {
		testkit.Must(t, filepath.WalkDir(filepath.Join(testkit.Repo(), folder), func(file string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.Name() == "node_modules", entry.Name() == "doctest":
				return fs.SkipDir
			case entry.Type().IsRegular() && slices.Contains([]string{"", ".go", ".gd", ".yaml"}, filepath.Ext(file)):
				for _, name := range word.FindAllString(string(testkit.Read(t, file)), -1) {
					words[name] = true
				}
			}
			return nil
		}))
	}
	return words
}
