package testrun

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"godot-mcp/gen/api"
)

type junitReport struct {
	Cases []junitCase `xml:"testsuite>testcase"`
}

type junitCase struct {
	Name      string         `xml:"name,attr"`
	ClassName string         `xml:"classname,attr"`
	Status    string         `xml:"status,attr"`
	Failures  []junitProblem `xml:"failure"`
	Errors    []junitProblem `xml:"error"`
	Skipped   []junitProblem `xml:"skipped"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

var (
	// Neither framework escapes a message, which may hold "]]>" or control characters.
	rawMessage = regexp.MustCompile(`(?s)<!\[CDATA\[(.*?)\]\]>(\s*</(?:failure|error|skipped)>)`)
	// gdUnit4 gives a script error the line of the code under test, but the file of the suite.
	scriptErrorPlace = regexp.MustCompile(`at: .*?\((res://.*):(\d+)\)`)
	assertionPlace   = regexp.MustCompile(`(res://.*):(\d+)$`)
)

// readReport counts the tests, and adds the failures that the output did not show.
func (found *findings) readReport(scratch, pattern string) error {
	folder := os.DirFS(scratch)
	names, _ := fs.Glob(folder, pattern)
	if len(names) == 0 {
		return errNoReport
	}
	data, err := fs.ReadFile(folder, names[0])
	if err != nil {
		return err
	}
	decoder := xml.NewDecoder(bytes.NewReader(rawMessage.ReplaceAllFunc(data, func(section []byte) []byte {
		parts := rawMessage.FindSubmatch(section)
		var escaped bytes.Buffer
		_ = xml.EscapeText(&escaped, parts[1])
		return append(escaped.Bytes(), parts[2]...)
	})))
	decoder.Strict = false // GUT does not escape a path either.
	var report junitReport
	if err := decoder.Decode(&report); err != nil {
		return errors.New("its report cannot be read: " + err.Error())
	}
	shown := map[[2]string]bool{}
	for _, failure := range found.failures {
		shown[[2]string{failure.suite, failure.Test.Value}] = true
	}
	for _, test := range report.Cases {
		found.count(test, shown)
	}
	return nil
}

func (found *findings) count(test junitCase, shown map[[2]string]bool) {
	problems := slices.Concat(test.Failures, test.Errors)
	switch {
	case len(problems) > 0:
		found.failed++
	case len(test.Skipped) > 0 || test.Status != "" && test.Status != "pass":
		found.skipped++
	default:
		found.passed++
	}
	found.suite, found.test = test.ClassName, test.Name
	if suite := gutSuite.FindStringSubmatch("res://" + test.ClassName); suite != nil {
		found.suite, found.test = suite[1], qualified(suite[2], test.Name)
	}
	if shown[[2]string{found.suite, found.test}] {
		return
	}
	for _, problem := range problems {
		failure := found.fail(strings.TrimSpace(problem.Text), 0)
		place := scriptErrorPlace.FindStringSubmatch(problem.Text)
		if place == nil {
			place = assertionPlace.FindStringSubmatch(problem.Message)
		}
		if place != nil {
			line, _ := strconv.Atoi(place[2])
			failure.File, failure.Line = place[1], api.NewOptInt(line)
		}
	}
}
