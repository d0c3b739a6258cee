package files_test

import (
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

type args = mcptest.Args

func TestGetNumbersARange(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	c.Put("a b/é.gd", "\ufeffone\r\n\ttwo\r\nthree")
	result := c.Call(contract.ToolFileGet, args{"path": "a b/é.gd", "startLine": 2, "endLine": 99})
	result.Says(c.Sum("a b/é.gd"), "a BOM and CRLF", "Lines 2-3 of 3", "\n2|\ttwo\n3|three\n\\ No newline")
	got := mcptest.As[api.FileGetResult](c.Call(contract.ToolFileGet, args{"path": "a b/é.gd", "endLine": 1}))
	if got.Content != "one\r\n" || !got.Bom.Value || got.EndLine != 1 || got.TotalLines != 3 || got.NextLine.Set {
		t.Errorf("got %+v", got)
	}
	c.Put("empty", "")
	c.Call(contract.ToolFileGet, args{"path": "empty"}).Says("is empty")
}

func TestGetPagesAddUpToTheFile(t *testing.T) {
	for name, content := range map[string]string{
		"short lines":   strings.Repeat("\n", 9000),
		"escapes":       strings.Repeat("\"\\\t\x01<\u2028\r\n", 4000),
		"one huge line": "a\n" + strings.Repeat("é😀\"", 20_000) + "\nb",
	} {
		t.Run(name, func(t *testing.T) {
			c := mcptest.NewProject(t, "").Serve()
			c.Put("f.txt", content)
			var whole strings.Builder
			for next := (args{"path": "f.txt"}); ; {
				page := mcptest.As[api.FileGetResult](c.Call(contract.ToolFileGet, next))
				if whole.WriteString(page.Content); !page.NextLine.Set {
					break
				}
				next["startLine"], next["startColumn"] = page.NextLine.Value, page.NextColumn.Or(1)
			}
			if whole.String() != content {
				t.Errorf("the pages hold %d bytes of %d", whole.Len(), len(content))
			}
		})
	}
}

func TestGetRefusals(t *testing.T) {
	c := mcptest.NewProject(t, "-- dir/player.gd --\nextends Node\n").Serve()
	c.Refused(contract.ToolFileGet, args{"path": "dir"}, contract.CodeInvalidInput, contract.ToolProjectFilesList)
	c.Refused(contract.ToolFileGet, args{"path": "player.gd"}, contract.CodeNotFound, "res://dir/player.gd")
	c.Refused(contract.ToolFileGet, args{"path": "../x"}, contract.CodePermissionDenied)
	c.Refused(contract.ToolFileGet, args{"path": "dir/player.gd", "startLine": 2}, contract.CodeInvalidInput, "has 1 lines")
	c.Refused(contract.ToolFileGet, args{"path": "dir/player.gd", "startLine": 3, "endLine": 2}, contract.CodeInvalidInput, "before")
	c.Refused(contract.ToolFileGet, args{"path": "dir/player.gd", "startColumn": 14}, contract.CodeInvalidInput, "12 characters")
}

func TestOnlyUTF8IsReadOrPatched(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	for content, mention := range map[string]string{"a\x00": "binary", "\xff\xfea\x00": "UTF-16", "a\ncaf\xe9\n": "not UTF-8 at line 2"} {
		c.Put("f", content)
		c.Refused(contract.ToolFileGet, args{"path": "f"}, contract.CodeUnsupported, mention, c.Sum("f"))
		c.Refused(contract.ToolFilePatch, change(c, "f", replacing(1, "b")), contract.CodeUnsupported, mention)
	}
}
