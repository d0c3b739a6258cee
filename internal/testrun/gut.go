package testrun

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

const (
	gutConfig = project.Path(".gutconfig.json")
	gutReport = "results.xml"
)

var gut = &framework{
	name: api.TestRunInputFrameworkGut, runner: "addons/gut/gut_cmdln.gd", base: "addons/gut/test.gd", baseClass: "GutTest",
	arguments: gutArguments, report: gutReport, newConsole: newGutConsole, passing: []int{0},
}

var (
	gutSuite   = regexp.MustCompile(`^(res://.*\.gd)(?:\.(\w+))?$`)
	gutTest    = regexp.MustCompile(`^\* (\w+)`)
	gutFailure = regexp.MustCompile(`^\s*\[Failed\]:?\s*(.*)`)
	gutLine    = regexp.MustCompile(`^\s*at line (-?\d+)$`)
)

func hasGutConfig(root *project.Root) bool {
	_, err := root.Stat(gutConfig)
	return err == nil
}

// gutArguments names a copy of the project's configuration. A flag could not take a path with a comma.
func gutArguments(root *project.Root, s selection, scratch string) ([]string, error) {
	config := map[string]any{}
	if hasGutConfig(root) {
		file, err := root.Read(gutConfig)
		if err != nil {
			return nil, err
		}
		if err := json.Unmarshal(bytes.TrimPrefix(file.Data, []byte("\uFEFF")), &config); err != nil || config == nil {
			return nil, fault.Invalid("%s is not a JSON object: %v", gutConfig, err).Next("Repair it with %s.", contract.ToolFilePatch)
		}
	}
	dirs, _ := config["dirs"].([]any)
	tests, _ := config["tests"].([]any)
	if len(s.given) > 0 || len(dirs)+len(tests) == 0 {
		paths := []string{}
		for _, suite := range s.suites {
			paths = append(paths, suite.Path.String())
		}
		config["dirs"], config["tests"] = []string{}, paths
	}
	// What a person last picked in the file would silently narrow the run.
	config["selected"], config["inner_class"], config["unit_test_name"] = "", "", s.name
	config["should_exit"], config["ignore_pause"], config["disable_colors"], config["log_level"] = true, true, true, 1
	config["junit_xml_file"], config["junit_xml_timestamp"] = inProject(scratch, gutReport), false
	data, err := json.Marshal(config)
	if err != nil {
		return nil, err
	}
	return []string{"-gconfig=" + inProject(scratch, "config.json")}, os.WriteFile(filepath.Join(scratch, "config.json"), data, 0o600)
}

// newGutConsole takes the failures from the output. The report has only each test's first, and none
// from before_all or after_all.
func newGutConsole(found *findings) func(string) {
	var inner string
	var open *api.TestFailure
	var summing bool
	return func(line string) {
		suite, test, failure := gutSuite.FindStringSubmatch(line), gutTest.FindStringSubmatch(line), gutFailure.FindStringSubmatch(line)
		switch number := gutLine.FindStringSubmatch(line); {
		case summing || line == "= Run Summary":
			summing = true
		case suite != nil:
			found.suite, inner, open = suite[1], suite[2], nil
		case test != nil:
			found.start(found.suite, qualified(inner, test[1]))
			open = nil
		case failure != nil && found.suite != "":
			open = found.fail(failure[1], 0)
		case open != nil && number != nil:
			if at, _ := strconv.Atoi(number[1]); at > 0 {
				open.Line.SetTo(at)
			} else if cause := found.lastError; cause != nil {
				open.File, open.Line = cause.File, api.NewOptInt(cause.Line)
			}
			open = nil
		case open != nil && len(open.Message) < longestMessage:
			open.Message += "\n" + strings.TrimSpace(line)
		}
	}
}

func qualified(inner, test string) string { return strings.TrimPrefix(inner+"."+test, ".") }
