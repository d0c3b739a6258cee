package testrun

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/project"
)

const (
	gdUnitOrphansExit = 101
	// Past this many suites the command line names their top folders, to stay within Windows' limit.
	mostSuitesNamed = 200
)

var gdUnit = &framework{
	name: api.TestRunInputFrameworkGdunit4, runner: "addons/gdUnit4/bin/GdUnitCmdTool.gd", base: "addons/gdUnit4/src/GdUnitTestSuite.gd", baseClass: "GdUnitTestSuite",
	arguments: gdUnitArguments, report: "*/results.xml", newConsole: newGdUnitConsole, passing: []int{0, gdUnitOrphansExit},
}

var (
	gdUnitTest = regexp.MustCompile(`^\s*(res://.*) > (.*) STARTED$`)
	// gdUnit4 spells it without the i.
	gdUnitSuiteEnd = regexp.MustCompile(`^\S.*:finali?ze$`)
	gdUnitLine     = regexp.MustCompile(`^\s*line (\d+): (.*)`)
)

func gdUnitArguments(_ *project.Root, s selection, scratch string) ([]string, error) {
	arguments := []string{"--ignoreHeadlessMode", "-c", "-rd", inProject(scratch, "")}
	var added []string
	for _, suite := range s.suites {
		p := suite.Path
		for len(s.suites) > mostSuitesNamed && p.Dir() != project.Top && !slices.Contains(s.given, p) {
			p = p.Dir()
		}
		if !slices.Contains(added, p.String()) {
			added, arguments = append(added, p.String()), append(arguments, "-a", p.String())
		}
		// It can leave tests out by name, but not pick them.
		for _, method := range suite.Methods {
			if strings.HasPrefix(method, "test_") && !strings.Contains(method, s.name) {
				arguments = append(arguments, "-i", suite.Path.String()+":"+method)
			}
		}
	}
	return arguments, nil
}

// newGdUnitConsole takes the failures of before() and after() from the output, as the report lacks them.
func newGdUnitConsole(found *findings) func(string) {
	var inHooks bool
	var open *api.TestFailure
	return func(line string) {
		test, report := gdUnitTest.FindStringSubmatch(line), gdUnitLine.FindStringSubmatch(line)
		switch {
		case test != nil:
			found.start(test[1], test[2])
			inHooks, open = false, nil
		case gdUnitSuiteEnd.MatchString(line):
			found.start(found.suite, "before or after")
			inHooks = true
		case inHooks && report != nil:
			at, _ := strconv.Atoi(report[1])
			open = found.fail(report[2], at)
		case strings.HasPrefix(line, "Statistics:"):
			inHooks, open = false, nil
		case open != nil && strings.HasPrefix(line, "    ") && len(open.Message) < longestMessage:
			open.Message += "\n" + strings.TrimSpace(line)
		}
	}
}
