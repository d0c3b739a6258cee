package engine

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"slices"
	"strings"

	"godot-mcp/addon"
)

// helperProcess is one run of addon/helper/main.gd.
type helperProcess struct {
	*private
	output *bufio.Reader
	// token begins each line that is the script's own and not Godot's.
	token []byte
}

func startHelper(life context.Context, godot Godot) (*helperProcess, error) {
	token := "@" + rand.Text()
	// Godot's crash handler can take seconds to print a backtrace.
	private, err := godot.launch(life, addon.Helper, true, "--disable-crash-handler", "--script", "res://helper/main.gd", "--", token)
	if err != nil {
		return nil, err
	}
	return &helperProcess{private, bufio.NewReaderSize(private.stdout, 64<<10), []byte(token)}, nil
}

// answer is all that the helper printed for one request.
type answer struct {
	// begun is whether the helper took the request.
	begun bool
	reply []byte
	// printed has Godot's errors and warnings, and bySet those of each set.
	printed []message
	bySet   [][]string
}

// message is one of Godot's. Its place is the line below it, as "function (file:line)".
type message struct{ kind, text, place string }

const (
	scriptError = "SCRIPT ERROR"
	shaderError = "SHADER ERROR"

	// A setter may complain about each item of a long list.
	mostMessagesOfSet = 8
	mostMessages      = 64
)

var messageKinds = []string{"ERROR", "WARNING", scriptError, shaderError}

// exchange fails only if the helper is gone.
func (p *helperProcess) exchange(request []byte) (answer, error) {
	// After a failed write, what is left to read says why.
	_, _ = p.stdin.Write(request)
	var got answer
	inSet := false
	for {
		line, err := p.output.ReadBytes('\n')
		if err != nil {
			return got, err
		}
		printed, ours, found := bytes.Cut(bytes.TrimRight(line, "\r\n"), p.token)
		if !found {
			got.note(string(printed), inSet)
			continue
		}
		step, data, _ := bytes.Cut(ours, []byte(" "))
		inSet = false
		switch string(step) {
		case "begin":
			got = answer{begun: true}
		case "set":
			got.bySet, inSet = append(got.bySet, nil), true
		case "part":
			got.reply = append(got.reply, data...)
		case "end":
			got.reply = append(got.reply, data...)
			return got, nil
		}
	}
}

// note keeps the first line of a message and its place, and drops its backtrace.
func (a *answer) note(line string, inSet bool) {
	kind, text, _ := strings.Cut(strings.ToValidUTF8(line, ""), ": ")
	if last := len(a.printed) - 1; strings.TrimSpace(kind) == "at" && last >= 0 && a.printed[last].place == "" {
		a.printed[last].place = text
	}
	if !slices.Contains(messageKinds, kind) {
		return
	}
	if len(a.printed) < mostMessages || a.first(kind) == "" {
		a.printed = append(a.printed, message{kind: kind, text: text})
	}
	if last := len(a.bySet) - 1; inSet && len(a.bySet[last]) < mostMessagesOfSet && !slices.Contains(a.bySet[last], text) {
		a.bySet[last] = append(a.bySet[last], text)
	}
}

// first gives the first message of a kind, or "".
func (a *answer) first(kind string) string {
	for _, m := range a.printed {
		if m.kind == kind {
			return m.text
		}
	}
	return ""
}

func (a *answer) lastWords() string {
	if len(a.printed) == 0 {
		return ""
	}
	return ". Godot printed: " + a.printed[len(a.printed)-1].text
}
