package doctest_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"godot-mcp/gen/contract"
)

// blank stands for what a reader fills in, and in an answer for what differs from run to run.
const blank = "…"

// example is one thing that a page has its reader do.
type example struct {
	where string
	do    func(*reader) answer
	// shown is the answer that the page gives, if it gives one.
	shown string
}

// answer is what came of an example. Trouble is a failure, also one that a result only reports.
type answer struct {
	text    string
	trouble bool
}

// columns makes a call of each code span in a table's column with such a head. So does a tool's name.
var columns = map[string]func(span string) (tool, arguments string){
	"Input":     within(contract.ToolGameStep, `{"inputs": [%s]}`),
	"Condition": within(contract.ToolGameStep, `{"frames": 1, "until": %s}`),
	"Value at":  within(contract.ToolGameStep, `{"frames": 0, "watch": [%q]}`),
	"Glob":      within(contract.ToolProjectFilesList, `{"glob": %q}`),
	"Event":     within(contract.ToolProjectSettingsPatch, `{"expectedSha256": "…", "operations": [{"op": "set_action", "name": "a", "events": [%q]}]}`),
}

func within(tool, frame string) func(string) (string, string) {
	return func(span string) (string, string) { return tool, fmt.Sprintf(frame, span) }
}

var (
	partHead = regexp.MustCompile(`(?m)^// (.*)\n`)
	fileHead = regexp.MustCompile(`^(?:#|<!--) (\w+) (res://\S+).*\n`)
)

// examples fails for a block, or a span of JSON, that it has no way to run.
func (p *page) examples() (all []example, err error) {
	awaitsAnswer := false
	for _, piece := range p.pieces {
		if piece.language == "text" && awaitsAnswer {
			all[len(all)-1].shown, awaitsAnswer = piece.text, false
			continue
		}
		actions := piece.actions()
		if actions == nil && (piece.fenced || isObject(piece.text)) {
			err = errors.Join(err, fmt.Errorf("%s: no test runs this: %.60q", piece.where, piece.text))
		}
		for _, do := range actions {
			all, awaitsAnswer = append(all, example{where: piece.where, do: do}), piece.fenced
		}
	}
	return all, err
}

type action = func(*reader) answer

func (p piece) actions() []action {
	one := func(do action) []action { return []action{do} }
	file := fileHead.FindStringSubmatch(p.text)
	switch {
	case p.language == "sh":
		return one(func(r *reader) answer { return r.shell(p.text) })
	case p.language == "js":
		return one(func(r *reader) answer { return r.node(p.text) })
	case p.language == "jsonc":
		return parts(p.text)
	case p.fenced && file != nil && isTool(file[1]):
		content, _ := json.Marshal(p.text[len(file[0]):])
		return one(calling(file[1], `{"path": `+strconv.Quote(file[2])+`, "content": `+string(content)+`}`))
	case p.language == "json" && isTool(p.heading):
		return one(calling(p.heading, p.text))
	case isTagged(p.text):
		return one(func(r *reader) answer { return r.storeAndRead(p.text) })
	case columns[p.column] != nil:
		return one(calling(columns[p.column](p.text)))
	case isTool(p.column) && isObject(p.text):
		return one(calling(p.column, p.text))
	}
	return nil
}

// parts splits a block in which a comment heads each piece of JSON.
func parts(block string) (actions []action) {
	bodies := partHead.Split(block, -1)
	if bodies[0] != "" {
		return nil
	}
	for i, head := range partHead.FindAllStringSubmatch(block, -1) {
		switch name, body := head[1], bodies[i+1]; {
		case !json.Valid([]byte(body)):
			return nil
		case isTool(name):
			actions = append(actions, calling(name, body))
		case name == string(theServer), name == string(theAddon):
			actions = append(actions, func(r *reader) answer { return r.bridge().say(side(name), body) })
		case name == rendezvousFile, name == signFile:
			actions = append(actions, func(r *reader) answer { return r.bridge().holds(name, body) })
		default:
			return nil
		}
	}
	return actions
}

func calling(tool, arguments string) action {
	return func(r *reader) answer { return r.call(tool, arguments) }
}

func isTool(name string) bool { return declared(name) != nil }

func isObject(text string) bool {
	var fields map[string]any
	return json.Unmarshal([]byte(text), &fields) == nil && len(fields) > 0
}

func isTagged(text string) bool {
	var tagged struct {
		Type  contract.ValueType
		Value json.RawMessage
	}
	return json.Unmarshal([]byte(text), &tagged) == nil && tagged.Type != "" && tagged.Value != nil
}

// judge holds an answer to what the page shows. A page that shows none promises a plain success.
func (e example) judge(got answer) error {
	switch {
	case e.shown == "" && got.trouble:
		return fmt.Errorf("%s fails:\n%s", e.where, got.text)
	case e.shown != "" && !reads(got.text, e.shown):
		return fmt.Errorf("%s shows:\n%sand the answer is:\n%s", e.where, e.shown, got.text)
	}
	return nil
}

// reads compares whole texts. A blank matches a part of a line, and on a line of its own any lines.
func reads(got, shown string) bool {
	pattern := regexp.QuoteMeta("\n" + strings.TrimSpace(shown) + "\n")
	pattern = strings.ReplaceAll(pattern, "\n"+blank+"\n", `\n(?:.*\n)*`)
	pattern = strings.ReplaceAll(pattern, blank, ".*")
	return regexp.MustCompile("^" + pattern + "$").MatchString("\n" + strings.TrimSpace(got) + "\n")
}
