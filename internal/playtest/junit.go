package playtest

import (
	"encoding/xml"
	"fmt"

	"godot-mcp/gen/api"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Seconds float64       `xml:"time,attr"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Details string `xml:",chardata"`
}

// JUnit writes outcomes in the XML that CI systems read.
func JUnit(outcomes []api.PlaytestOutcome) []byte {
	suite := junitSuite{Name: "playtests", Tests: len(outcomes)}
	for _, outcome := range outcomes {
		entry := junitCase{Name: outcome.Path, Class: suite.Name, Seconds: outcome.Seconds}
		if f, failed := outcome.Failure.Get(); failed {
			suite.Failures++
			entry.Line, entry.Failure = f.Line.Value, &junitFailure{Message: f.Message}
			if f.Frame.Set {
				entry.Failure.Details = fmt.Sprintf("frame: %d", f.Frame.Value)
			}
			if f.Expected.Set {
				entry.Failure.Details += fmt.Sprintf("\nexpected: %s\nactual: %s", f.Expected.Value, f.Actual.Value)
			}
		}
		suite.Cases = append(suite.Cases, entry)
	}
	// These types always marshal.
	text, _ := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   junitSuite
	}{Suite: suite}, "", "  ")
	return append([]byte(xml.Header), append(text, '\n')...)
}
