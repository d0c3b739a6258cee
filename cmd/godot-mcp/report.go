package main

import (
	"fmt"
	"strings"

	"github.com/fatih/color"

	"godot-mcp/internal/fault"
)

// report prints one line for each thing checked or done, with the fix under a problem.
type report struct{ failures int }

func (r *report) line(mark, subject, text string) {
	fmt.Fprintf(color.Output, "%s %-14s %s\n", mark, subject, text)
}

func (r *report) ok(subject, format string, args ...any) {
	r.line(color.GreenString("ok  "), subject, fmt.Sprintf(format, args...))
}

func (r *report) warn(subject string, err error) { r.problem(color.YellowString("warn"), subject, err) }

func (r *report) fail(subject string, err error) {
	r.failures++
	r.problem(color.RedString("FAIL"), subject, err)
}

func (r *report) problem(mark, subject string, err error) {
	r.line(mark, subject, fault.From(err).Message)
	r.detail(fault.From(err).Advice)
}

func (r *report) detail(text string) {
	for line := range strings.Lines(text) {
		r.line("    ", "", strings.TrimRight(line, "\r\n"))
	}
}

func (r *report) err() error {
	if r.failures == 0 {
		return nil
	}
	return fmt.Errorf("%d failed", r.failures)
}
