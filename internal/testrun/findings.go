package testrun

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/enginelog"
	"godot-mcp/internal/paging"
)

const (
	longestMessage = 1500
	mostKept       = 10_000
	// failureRoom leaves the rest of a result to the errors, the output and the notes.
	failureRoom  = contract.MaxResultChars / 2
	failureFrame = 60
)

var errNoReport = errors.New("it wrote no report")

// findings gather what a run shows, from its output and then from its report.
type findings struct {
	enginelog.Digest
	suites  map[string]bool
	console func(line string)
	report  func(test string)

	// suite and test are those that started last, and lastError is the first since then with a place.
	suite, test string
	lastError   *enginelog.Message

	failures                []*failure
	dropped                 int
	passed, failed, skipped int
}

type failure struct {
	api.TestFailure
	suite string
}

func (found *findings) take(m *enginelog.Message) {
	found.Add(m)
	switch {
	case m.Level == enginelog.Output:
		found.console(m.Text)
	case m.Level != enginelog.Error:
	case found.suites[m.File] && m.IsCompileError():
		// Both frameworks pass over a suite that does not load, and may then report success.
		broken := found.fail("The script does not load, so its tests did not run. "+m.Text, m.Line)
		broken.File, broken.Test = m.File, api.OptString{}
	case m.InProject() && found.lastError == nil:
		found.lastError = m
	}
}

func (found *findings) start(suite, test string) {
	found.suite, found.test, found.lastError = suite, test, nil
	found.report(suite + " " + test)
}

// fail adds a failure of the present test, which the caller may go on to fill in.
func (found *findings) fail(message string, line int) *api.TestFailure {
	f := &failure{suite: found.suite, TestFailure: api.TestFailure{
		Test: api.NonEmpty(found.test), File: found.suite, Line: api.OptInt{Value: line, Set: line > 0}, Message: message,
	}}
	if len(found.failures) < mostKept {
		found.failures = append(found.failures, f)
	} else {
		found.dropped++
	}
	return &f.TestFailure
}

// ending is how the runner ended.
type ending struct {
	exit              engine.Exit
	timedOut, passing bool
	// unreported says why there are no counts, or is nil.
	unreported error
}

func (found *findings) judge(result *api.TestRunResult, end ending) {
	result.Passed, result.Failed, result.Skipped, result.Errors = found.passed, found.failed, found.skipped, found.Errors
	found.listFailures(result)
	during := "before any test"
	if found.test != "" {
		during = fmt.Sprintf("during or after %.200s of %.300s", found.test, found.suite)
	}
	notef := func(format string, args ...any) { result.Notes = append(result.Notes, fmt.Sprintf(format, args...)) }
	// With nothing to run, a runner leaves without a report, and with no error.
	idle := found.test == "" && errors.Is(end.unreported, errNoReport) && end.passing
	switch {
	case end.timedOut:
		result.Outcome = api.TestRunResultOutcomeTimedOut
		notef("The run was stopped %s. Give more timeoutSeconds, or fewer tests.", during)
	case idle && len(found.failures) > 0:
		result.Outcome = api.TestRunResultOutcomeFailed
	case idle && len(found.Errors) == 0:
		result.Outcome = api.TestRunResultOutcomeNoTests
	case end.unreported != nil || end.exit.Code < 0:
		result.Outcome = api.TestRunResultOutcomeCrashed
		notef("The runner ended %s with %s, and %v.", during, end.exit.Status, cmp.Or(end.unreported, errors.New("had written its report")))
	case len(found.failures) > 0:
		result.Outcome = api.TestRunResultOutcomeFailed
	case !end.passing:
		result.Outcome = api.TestRunResultOutcomeFailed
		notef("No test failed, but the runner ended with %s.", end.exit.Status)
	case found.passed == 0:
		result.Outcome = api.TestRunResultOutcomeNoTests
	default:
		result.Outcome = api.TestRunResultOutcomePassed
		if end.exit.Code == gdUnitOrphansExit {
			notef("Some tests leave orphan nodes.")
		}
	}
	if result.Outcome != api.TestRunResultOutcomePassed && (result.Outcome != api.TestRunResultOutcomeFailed || len(found.failures) == 0) {
		result.Output.SetTo(found.Tail())
	}
}

func (found *findings) listFailures(result *api.TestRunResult) {
	room, omitted := failureRoom, found.dropped
	seen := map[api.TestFailure]bool{}
	for _, f := range found.failures {
		f.Message = enginelog.Clip(cmp.Or(strings.TrimSpace(f.Message), "An assertion failed."), longestMessage)
		// A suite that does not load is tried more than once.
		if seen[f.TestFailure] {
			continue
		}
		seen[f.TestFailure] = true
		if room -= paging.Chars(f.Message+f.File+f.Test.Value) + failureFrame; room >= 0 {
			result.Failures = append(result.Failures, f.TestFailure)
		} else {
			omitted++
		}
	}
	result.OmittedFailures = api.OptInt{Value: omitted, Set: omitted > 0}
}
