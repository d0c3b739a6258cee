package inspect_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

const search = contract.ToolProjectSearch

func TestSearchText(t *testing.T) {
	c := mcptest.NewProject(t, game).Serve()
	c.Put("notes.text", "\ufeffFoe\r\n"+strings.Repeat("é", 500)+"Foe"+strings.Repeat("x", 500))
	c.Put("save.dat", "Foe\x00")
	want(t, c.Call(search, args{"text": "Foe"}), `
4 of 4 matches in 3 files:
res://foes/bat.gd
2|extends Foe
res://foes/foe.gd
1|class_name Foe
res://notes.text
1|Foe
2|...`+strings.Repeat("é", 30)+"Foe"+strings.Repeat("x", 177)+"...")
	c.Call(search, args{"text": "Foe", "path": "raw"}).Says("res://raw/old.gd")
	c.Call(search, args{"text": "uid://bs", "glob": "*.uid"}).Says("1 of 1", "res://score.gd.uid")
	c.Call(search, args{"text": "add(1"}).Says("1 of 1")
	c.Refused(search, args{"text": "add(1", "regex": true}, contract.CodeInvalidInput, "missing closing )")
	c.Refused(search, args{"text": "a\nb"}, contract.CodeInvalidInput, "line break")
	c.Refused(search, args{"text": "a", "type": "Node"}, contract.CodeInvalidInput, "either")
	c.Refused(search, args{"text": "a", "path": "nowhere"}, contract.CodeNotFound)
}

func TestSearchAgreesWithAPlainRegexp(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	random := rand.New(rand.NewPCG(5, 6))
	some := func(most int, parts ...string) string {
		var text string
		for range 1 + random.IntN(most) {
			text += parts[random.IntN(len(parts))]
		}
		return text
	}
	texts := make([]string, 3)
	for i := range texts {
		texts[i] = some(400, "a", "b", "A", "Z", "z", "@", "[", "é", "É", "ab", " ", "\n", "\r\n")
		c.Put(fmt.Sprintf("t/%d.txt", i), texts[i])
	}
	for range 150 {
		expression, ignoreCase := some(4, "a", "B", "z", "ab", "é", "@", `\[`, ".", "^", "$", "|", "(a|Zb)", "b*", "a+", "(?i:z)", `\s`), random.IntN(2) == 0
		plain := regexp.MustCompile(map[bool]string{true: "(?i)"}[ignoreCase] + expression)
		var expected, got []string
		for i, text := range texts {
			for number, line := range slices.Collect(strings.Lines(text)) {
				if line = strings.TrimRight(line, "\r\n"); plain.MatchString(line) {
					expected = append(expected, fmt.Sprintf("res://t/%d.txt:%d:%s", i, number+1, line))
				}
			}
		}
		for call := (args{"text": expression, "regex": true, "ignoreCase": ignoreCase, "path": "t", "limit": 25}); ; {
			page := mcptest.As[api.ProjectSearchResult](c.Call(search, call))
			for _, match := range page.Matches {
				got = append(got, fmt.Sprintf("%s:%d:%s", match.Path, match.Line.Value, match.Text.Value))
			}
			if call["cursor"] = page.NextCursor.Value; !page.NextCursor.Set {
				break
			}
		}
		if !slices.Equal(got, expected) {
			t.Fatalf("%q, ignoring case %v: got %q, want %q", expression, ignoreCase, got, expected)
		}
	}
}

func TestSearchNodes(t *testing.T) {
	c := mcptest.NewProject(t, game).Serve()
	c.Put("torn.tscn", "[gd_scene format=3]\n<<<<<<<")
	for query, nodes := range map[string]string{
		`{"type": "Node2D"}`:                      ". Wings Bat1 Spike",
		`{"type": "Foe"}`:                         ". Bat1 Spike",
		`{"type": "Bat", "path": "main.tscn"}`:    "Bat1",
		`{"group": "foes"}`:                       ". Bat1",
		`{"script": "uid://bf", "name": "sp*"}`:   "Spike",
		`{"type": "Sprite2D", "group": "foes"}`:   "",
		`{"type": "Node", "glob": "foes/*.tscn"}`: ". Wings",
	} {
		var got []string
		for _, match := range mcptest.As[api.ProjectSearchResult](c.Call(search, query)).Matches {
			got = append(got, match.Node.Value)
		}
		if strings.Join(got, " ") != nodes {
			t.Errorf("%s finds %q", query, got)
		}
	}
	c.Call(search, args{"name": "Bat1"}).Says("Bat1 (Area2D) instance res://foes/bat.tscn script res://foes/bat.gd line 8", "Not searched: res://torn.tscn is damaged")
	c.Refused(search, args{"type": "Sprit2D"}, contract.CodeInvalidInput, "Sprite2D")
	c.Refused(search, args{"script": "foes/bta.gd"}, contract.CodeNotFound, "bat.gd")
}
