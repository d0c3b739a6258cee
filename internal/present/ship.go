package present

import (
	"fmt"
	"strings"

	"godot-mcp/gen/api"
)

func (Text) ExportRunResult(r *api.ExportRunResult) string {
	var out lines
	out.addf("Exported %s (%s) to %s", r.Preset, r.Mode, r.Location)
	for _, file := range r.Files {
		out.addf("%s %d bytes sha256 %s", file.Path, file.Size, file.SHA256)
	}
	out.omitted(r.OmittedFiles, "files")
	out.printedErrors(r.Errors)
	out.notes("", r.Notes)
	return out.String()
}

var testOutcomes = map[api.TestRunResultOutcome]string{
	api.TestRunResultOutcomePassed:   "PASSED",
	api.TestRunResultOutcomeFailed:   "FAILED",
	api.TestRunResultOutcomeNoTests:  "NO TESTS ran, which is not a pass",
	api.TestRunResultOutcomeCrashed:  "CRASHED, which is not a pass",
	api.TestRunResultOutcomeTimedOut: "TIMED OUT, which is not a pass",
}

func (Text) TestRunResult(r *api.TestRunResult) string {
	var out lines
	out.addf("%s (%s): %d passed, %d failed, %d skipped", testOutcomes[r.Outcome], r.Framework, r.Passed, r.Failed, r.Skipped)
	for _, failure := range r.Failures {
		place := failure.File
		if failure.Line.Set {
			place += fmt.Sprint(":", failure.Line.Value)
		}
		out.addf("%s%s: %s", place, remark(failure.Test.Set, failure.Test.Value), strings.ReplaceAll(failure.Message, "\n", "\n "))
	}
	out.omitted(r.OmittedFailures, "failures")
	out.printedErrors(r.Errors)
	out.notes("", r.Notes)
	if r.Output.Value != "" {
		out.addf("The output ends with:\n%s", r.Output.Value)
	}
	return out.String()
}

func (l *lines) printedErrors(errors []string) {
	for _, text := range errors {
		l.addf("Godot printed: %s", text)
	}
}
