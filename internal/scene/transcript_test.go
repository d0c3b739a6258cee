package scene_test

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"godot-mcp/internal/mcptest"
)

var update = flag.Bool("update", false, "rewrite the answers in testdata/transcripts")

// What differs from run to run, or says nothing about scenes.
var noise = regexp.MustCompile(`(?m)^(Saved as|modified|created|---|\+\+\+) .*\n| sha256 [0-9a-f]{64}`)

var freshID = regexp.MustCompile(`(unique_id=|Array\()\d{5,}|("[0-9A-Za-z]+_|Source_)[a-y0-8]{5}\b|(put @)\w+`)

var anyUID = regexp.MustCompile(`uid://\w+`)

// A transcript's comment is a list of calls, each "> tool arguments" with its answer below. They
// run on tangle.txtar and the transcript's own files. A write is taken back unless it starts with ">>".
func TestTranscripts(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob("testdata/transcripts/*.txtar")
	if len(files) == 0 {
		t.Fatal("there are no transcripts")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			c := tangle(t).Serve()
			for _, extra := range archive.Files {
				c.Put(extra.Name, string(extra.Data))
			}
			want := string(archive.Comment)
			got := replay(t, c, want)
			if *update {
				archive.Comment = []byte(got)
				if err := os.WriteFile(file, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			} else if got != want {
				t.Error(udiff.Unified("want", "got", want, got))
			}
		})
	}
}

func replay(t *testing.T, c *mcptest.Client, transcript string) string {
	var out strings.Builder
	for line := range strings.Lines(transcript) {
		if strings.HasPrefix(line, "# ") {
			out.WriteString(line)
		} else if strings.HasPrefix(line, ">") {
			out.WriteString(line + strings.TrimRight(answer(t, c, line), "\n") + "\n\n")
		}
	}
	return out.String()
}

func answer(t *testing.T, c *mcptest.Client, line string) string {
	words := strings.SplitN(line, " ", 3)
	var arguments args
	if err := json.Unmarshal([]byte(words[2]), &arguments); err != nil {
		t.Fatalf("%v in %s", err, line)
	}
	if strings.HasSuffix(words[1], "_apply") {
		arguments["expectedSha256"] = c.Sum(arguments["path"].(string))
	}
	before := c.Files()
	result := c.Try(words[1], arguments)
	if written := mcptest.As[struct{ TransactionID string }]; !result.IsError && words[0] == ">" && written(result).TransactionID != "" {
		c.Write("journal_revert", args{"transactionId": written(result).TransactionID})
	}
	if result.IsError || words[0] == ">" {
		c.Holds(before)
	}
	text := regexp.MustCompile(`idempotencyId \w+`).ReplaceAllString(result.Text, "idempotencyId …")
	text = anyUID.ReplaceAllStringFunc(text, func(uid string) string {
		if strings.Contains(uid, "0000") {
			return uid
		}
		return "uid://…"
	})
	return freshID.ReplaceAllString(noise.ReplaceAllString(text, ""), "$1$2$3…")
}
