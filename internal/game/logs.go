package game

import (
	"context"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/enginelog"
	"godot-mcp/internal/workspace"
)

// errorChars is the part of a result that errors may fill.
const errorChars = contract.MaxResultChars / 5

var gravity = []api.GameLogLevel{api.GameLogLevelOutput, api.GameLogLevelWarning, api.GameLogLevelError}

// Logs gives a page of what a game has printed.
func Logs(_ context.Context, view workspace.View, in *api.GameLogsGetInput) (*api.GameLogsGetResult, error) {
	from, err := readCursor(in.Cursor)
	if err != nil {
		return nil, err
	}
	g, err := Find(view, in.GameId)
	if err != nil {
		return nil, err
	}
	exit := g.exit()
	if exit.Set {
		g.Close()
	}
	result := g.log.page(from, in.Level.Or(api.GameLogLevelOutput))
	result.Exit = exit
	return result, nil
}

func (l *log) page(from int, least api.GameLogLevel) *api.GameLogsGetResult {
	l.mu.Lock()
	defer l.mu.Unlock()
	result := &api.GameLogsGetResult{Cursor: strconv.Itoa(l.printed)}
	if len(l.records) > 0 && l.records[0].at > from {
		result.Dropped.SetTo(l.records[0].at - from)
	}
	var page folder
	first := sort.Search(len(l.records), func(i int) bool { return l.records[i].at+l.records[i].count > from })
	for _, r := range l.records[first:] {
		r.count -= max(0, from-r.at)
		if slices.Index(gravity, api.GameLogLevel(r.Level)) >= slices.Index(gravity, least) && !page.add(r, contract.MaxResultChars-500) {
			result.Cursor = strconv.Itoa(r.at)
			result.More.SetTo(true)
			break
		}
	}
	result.Entries = page.entries
	return result
}

func (l *log) takeErrors() []api.GameLogEntry {
	l.mu.Lock()
	defer l.mu.Unlock()
	taken := l.fresh
	l.fresh = folder{}
	if taken.refused > 0 {
		text := fmt.Sprintf("other errors, which %s gives", contract.ToolGameLogsGet)
		taken.entries = append(taken.entries, api.GameLogEntry{Level: api.GameLogLevelError, Message: text, Count: taken.refused})
	}
	return taken.entries
}

// lastWords gives the errors that no result has reported, for the end of a sentence.
func (l *log) lastWords() string {
	var words strings.Builder
	for _, entry := range l.takeErrors() {
		words.WriteString("\n" + Describe(entry))
	}
	return words.String()
}

// Describe puts an error and its place on one line.
func Describe(entry api.GameLogEntry) string {
	if !entry.File.Set {
		return entry.Message
	}
	return fmt.Sprintf("%s (%s:%d)", entry.Message, entry.File.Value, entry.Line.Value)
}

// folder lists messages with their repeats folded: all those of an error or a warning, and the
// immediate ones of output, whose order matters.
type folder struct {
	entries        []api.GameLogEntry
	index          map[messageKey]int
	chars, refused int
}

type messageKey struct {
	level      enginelog.Level
	text, file string
	line       int
}

func keyOf(m *enginelog.Message) messageKey { return messageKey{m.Level, m.Text, m.File, m.Line} }

// add reports whether the message was within room characters.
func (f *folder) add(r record, room int) bool {
	if at, seen := f.index[keyOf(r.Message)]; seen && (r.Level != enginelog.Output || at == len(f.entries)-1) {
		f.entries[at].Count += r.count
		return true
	}
	entry := api.GameLogEntry{Level: api.GameLogLevel(r.Level), Message: r.Text, Stack: r.Stack, Count: r.count}
	if r.File != "" {
		entry.File.SetTo(r.File)
		entry.Line.SetTo(r.Line)
	}
	if r.frame != unstamped {
		entry.Frame.SetTo(r.frame)
	}
	// The count and the frame may yet grow.
	const slack = 25
	chars := f.chars + size(&entry) + slack
	if chars > room && len(f.entries) > 0 {
		f.refused += r.count
		return false
	}
	if f.index == nil {
		f.index = map[messageKey]int{}
	}
	f.chars, f.index[keyOf(r.Message)], f.entries = chars, len(f.entries), append(f.entries, entry)
	return true
}

func (f *folder) stamp(frame int) {
	for i := len(f.entries) - 1; i >= 0 && !f.entries[i].Frame.Set; i-- {
		f.entries[i].Frame.SetTo(frame)
	}
}
