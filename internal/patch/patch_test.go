package patch_test

import (
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/patch"
)

const bom = "\ufeff"

func wantText(t *testing.T, got []byte, err error, want string) {
	t.Helper()
	if err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func wantRefusal(t *testing.T, got []byte, err error, mention string) {
	t.Helper()
	if got != nil || !fault.Is(err, contract.CodeInvalidInput) || !strings.Contains(err.Error(), mention) {
		t.Errorf("got %q, %v; want a refusal with %q", got, err, mention)
	}
}

func TestReplace(t *testing.T) {
	for name, c := range map[string]struct{ old, content, want string }{
		"plain":                       {"a\n", "b\nc\n", "b\nc\n"},
		"CRLF and BOM stay":           {bom + "a\r\n", "b\nc\n", bom + "b\r\nc\r\n"},
		"CRLF and BOM are not added":  {"a\n", bom + "b\r\n", "b\n"},
		"no final newline stays":      {"a\r\nb", "a\nc\n", "a\r\nc"},
		"only a final newline":        {"a\r\nb", "a\nb\n", "a\r\nb\r\n"},
		"final newline left out":      {"a\n", "b", "b"},
		"an empty last line survives": {"a", "b\n\n", "b\n\n"},
		"mixed":                       {"a\r\nb\nc\r\nd\n", "new\na\nb\nC\nd\n", "new\r\na\r\nb\nC\r\nd\n"},
		"converted twice":             {"a\r\r\nb\r\r\n", "a\r\r\nc\n", "a\r\r\nc\r\r\n"},
		"a lone CR is text":           {"a\rb\n", "a\rc\n", "a\rc\n"},
		"emptied":                     {bom + "a\r\nb", "", bom},
		"an empty file has no form":   {"", "a\r\n", "a\r\n"},
	} {
		t.Run(name, func(t *testing.T) { wantText(t, patch.Replace([]byte(c.old), c.content), nil, c.want) })
	}
}

func TestEdit(t *testing.T) {
	type edits = []patch.LineEdit
	edit := func(start, end int, text string) patch.LineEdit {
		return patch.LineEdit{StartLine: start, EndLine: end, Text: text}
	}
	for name, c := range map[string]struct {
		old           string
		edits         edits
		want, refusal string
	}{
		"any order":              {old: "a\nb\nc\n", edits: edits{edit(3, 3, "C"), edit(1, 1, "A\nA\n")}, want: "A\nA\nb\nC\n"},
		"delete and blank":       {old: "a\nb\nc\n", edits: edits{edit(1, 1, ""), edit(2, 2, "\n")}, want: "\nc\n"},
		"around a replacement":   {old: "a\nb\n", edits: edits{edit(2, 1, "y"), edit(1, 1, "A"), edit(1, 0, "x")}, want: "x\nA\ny\nb\n"},
		"insertions keep order":  {old: "a\n", edits: edits{edit(2, 1, "x"), edit(2, 1, "y")}, want: "a\nx\ny\n"},
		"append, no newline":     {old: "a\r\nb", edits: edits{edit(3, 2, "c\n")}, want: "a\r\nb\r\nc"},
		"delete the open line":   {old: "a\nb", edits: edits{edit(2, 2, "")}, want: "a"},
		"before the BOM's line":  {old: bom + "a\r\n", edits: edits{edit(1, 0, "x")}, want: bom + "x\r\na\r\n"},
		"into an empty file":     {old: "", edits: edits{edit(1, 0, "x")}, want: "x\n"},
		"mixed within one edit":  {old: "a\r\nb\nc\r\n", edits: edits{edit(1, 3, "A\nb\nc")}, want: "A\r\nb\nc\r\n"},
		"overlap":                {old: "a\nb\nc\n", edits: edits{edit(2, 3, ""), edit(1, 2, "")}, refusal: "edits[1] and edits[0] overlap at line 2"},
		"insertion into a range": {old: "a\nb\n", edits: edits{edit(1, 2, ""), edit(2, 1, "x")}, refusal: "overlap"},
		"past the end":           {old: "a\n", edits: edits{edit(2, 2, "x")}, refusal: "startLine 2 and endLine 1"},
		"backwards":              {old: "a\nb\nc\n", edits: edits{edit(3, 1, "x")}, refusal: "edits[0]: startLine 3 to endLine 1"},
	} {
		t.Run(name, func(t *testing.T) {
			if got, err := patch.Edit([]byte(c.old), c.edits); c.refusal != "" {
				wantRefusal(t, got, err, c.refusal)
			} else {
				wantText(t, got, err, c.want)
			}
		})
	}
}

func TestDiffAsModelsWriteIt(t *testing.T) {
	const old, want = "a\n\nb\nc\n", "a\n\nB\nc\n"
	for name, diff := range map[string]string{
		"git":               "diff --git a/f b/f\nindex 1..2 100644\n--- a/f\n+++ b/f\n@@ -1,4 +1,4 @@ func\n a\n \n-b\n+B\n c\n",
		"wrong counts":      "@@ -3,9 +3,1 @@\n-b\n+B\n c\n",
		"shifted":           "@@ -30,2 +30,2 @@\n-b\n+B\n c\n",
		"huge numbers":      "@@ -99999999999999999999,2 +3,2 @@\n-b\n+B\n c\n",
		"bare":              "@@\n-b\n+B",
		"dots":              "@@ ... @@\n-b\n+B\n",
		"no header at all":  "-b\n+B\n c\n",
		"half a header":     "--- f\n@@\n-b\n+B\n",
		"fence and prose":   "Here it is:\n```diff\n--- f\n+++ f\n@@\n-b\n+B\n```\nDone.\n",
		"blank lost space":  "@@\n a\n\n-b\n+B\n",
		"trailing blanks":   "@@\n-b\n+B\n c\n\n\n",
		"CRLF":              "@@ -3 +3 @@\r\n-b\r\n+B\r\n",
		"shared context":    "@@\n-b\n c\n@@\n a\n\n+B\n b\n",
		"header repeated":   "--- f\n+++ f\n@@\n a\n--- f\n+++ f\n@@\n-b\n+B\n",
		"an envelope":       "*** Begin Patch\n*** Update File: f\n@@\n-b\n+B\n*** End Patch\n",
		"a needless marker": "@@\n-b\n+B\n c\n\\ No newline at end of file\n",
	} {
		t.Run(name, func(t *testing.T) {
			got, err := patch.Diff([]byte(old), diff)
			wantText(t, got, err, want)
		})
	}
}

func TestDiffEdges(t *testing.T) {
	const marker = "\\ No newline at end of file\n"
	for name, c := range map[string]struct{ old, diff, want string }{
		"exact where context repeats": {"x\nx\nx\n", "@@ -2 +2 @@\n-x\n+y\n", "x\ny\nx\n"},
		"counted trailing blank":      {"x\n\nx\n\n", "@@ -3,2 +3,2 @@\n-x\n+y\n\n\n", "x\n\ny\n\n"},
		"no context, exact":           {"a\nb\n", "@@ -1,0 +2 @@\n+x\n", "a\nx\nb\n"},
		"dashes":                      {"a\n-- b\nc\n", "@@\n a\n--- b\n+++ B\n c\n", "a\n++ B\nc\n"},
		"dashes before a hunk":        {"-- b\nc\nd\n", "@@ -1 +1 @@\n--- b\n+++ B\n@@ -3 +3 @@\n-d\n+D\n", "++ B\nc\nD\n"},
		"a fence as context":          {"```\na\n", "```\n@@\n ```\n-a\n+b\n```\n", "```\nb\n"},
		"newline added":               {"a\r\nb", "@@\n-b\n" + marker + "+b\n", "a\r\nb\r\n"},
		"newline removed":             {"a\n", "@@\n-a\n+a\n" + marker, "a"},
		"marker forgotten":            {"a\nb", "@@\n b\n+c\n", "a\nb\nc"},
		"marker picks the end":        {"x\nx", "@@\n-x\n" + marker + "+y\n" + marker, "x\ny"},
		"BOM unseen":                  {bom + "a\r\n", "@@\n-a\n+b\n", bom + "b\r\n"},
		"BOM as git shows it":         {bom + "a\r\n", "@@ -1 +1 @@\n-" + bom + "a\r\n+" + bom + "b\r\n", bom + "b\r\n"},
		"empty file":                  {"", "--- /dev/null\n+++ b/f\n@@\n+a\n", "a\n"},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := patch.Diff([]byte(c.old), c.diff)
			wantText(t, got, err, c.want)
		})
	}
}

func TestDiffRefusals(t *testing.T) {
	const old = "func a():\n\tpass\n\nfunc b():\n\tpass\n"
	for name, c := range map[string]struct{ diff, mention string }{
		"ambiguous":              {"@@\n-\tpass\n+\treturn\n", "2 places, at lines 2, 5"},
		"right line, bad counts": {"@@ -2,1 +2,2 @@\n-\tpass\n+\treturn\n", "2 places"},
		"another hunk is off":    {"@@ -2 +2 @@\n-\tpass\n+\treturn\n@@ -9 +9 @@\n-func b():\n+func c():\n", "hunk 1 matches in 2"},
		"spaces":                 {"@@\n func b():\n-    pass\n+    return\n", `line 5 is "\tpass" where the hunk has "    pass": the file indents with tabs`},
		"trailing space":         {"@@\n-func b(): \n", "trailing white space"},
		"second hunk misses":     {"@@\n-func a():\n+func c():\n@@\n func b():\n-\treturn\n", `hunk 2 matches nowhere: it fits best at line 4, but line 5`},
		"nothing alike":          {"@@\n-x\n", "none of its lines"},
		"before the start":       {"@@\n x\n-func a():\n", "start of the file"},
		"past the end":           {"@@\n func b():\n \tpass\n-x\n", `ends before "x"`},
		"applied already":        {"@@\n func b():\n-\treturn\n+\tpass\n", "applied already"},
		"no context":             {"@@\n+x\n", "no context"},
		"no context, unclear":    {"@@ -2,0 +2,1 @@\n+x\n", "no context"},
		"sent twice":             {"@@\n func b():\n+x\n@@\n func b():\n+x\n", "hunks 1 and 2 both change line 5"},
		"overlap":                {"@@\n-func b():\n@@\n-func b():\n+x\n", "both change line 4"},
		"context without space":  {"@@\n-func a():\n\tpass\n", "line 3 of the diff"},
		"two files":              {"--- a\n+++ a\n@@\n-func a():\n--- b\n+++ b\n@@\n-func b():\n", "several files"},
		"two files from git":     {"diff --git a/a b/a\n@@\n-func a():\ndiff --git a/b b/b\n@@\n-func b():\n", "several files"},
		"two fences":             {"```\n@@\n-func a():\n```\n```\n@@\n-func b():\n```\n", "line 4 of the diff"},
		"a deletion":             {"--- a\n+++ /dev/null\n@@\n-func a():\n", contract.ToolFileDelete},
		"no change":              {"@@\n func a():\n", "adds and removes no line"},
		"empty":                  {"", "adds and removes no line"},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := patch.Diff([]byte(old), c.diff)
			wantRefusal(t, got, err, c.mention)
		})
	}
}
