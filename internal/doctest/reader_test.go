package doctest_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

var keepPicture = flag.Bool("picture", false, "write the tutorial's screenshot to docs/tutorial.png")

type args = mcptest.Args

// reader follows a page, with a scratch home and a copy of the example game.
type reader struct {
	*mcptest.Project
	t    *testing.T
	home string
	env  []string

	// These start when an example first needs them.
	client *mcptest.Client
	editor *mcptest.Editor
	talk   *conversation

	// expected is what the page shows for the example under way.
	expected string
	job      string
	picture  []byte
}

// newReader shares only the cache, so that Godot's class reference is extracted once.
func newReader(t *testing.T, cache string) *reader {
	r := &reader{Project: mcptest.Example(t), t: t, home: t.TempDir()}
	r.env = append(r.shellEnv(), "HOME="+r.home, "XDG_CONFIG_HOME="+r.home, "XDG_DATA_HOME="+r.home, "XDG_CACHE_HOME="+cache,
		"GODOT="+testkit.Godot(t), "GODOT_SILENCE_ROOT_WARNING=1")
	// Go's telemetry would still be writing to the home folder while the test removes it.
	testkit.Plant(t, r.home, map[string]string{"go/telemetry/mode": "off"})
	return r
}

// follow stops at the first example that fails, since the later ones build on it.
func (r *reader) follow(examples []example) {
	r.t.Helper()
	for _, e := range examples {
		r.expected = e.shown
		got := e.do(r)
		if err := e.judge(got); err != nil && got.trouble && e.shown == "" {
			r.t.Fatal(err)
		} else if err != nil {
			r.t.Error(err)
		}
	}
}

func (r *reader) serveCommand(flags ...string) *exec.Cmd {
	command := r.Command(append([]string{"serve", "--profile", string(contract.ProfileFull)}, flags...)...)
	command.Env = r.env
	return command
}

func (r *reader) server() *mcptest.Client {
	if r.client == nil {
		r.client = r.StartCommand(r.serveCommand()).Client
	}
	return r.client
}

var jobID = regexp.MustCompile(`job-\w+`)

func (r *reader) call(tool, arguments string) answer {
	r.prepare(tool)
	send := r.server().Await
	if strings.HasPrefix(r.expected, string(contract.CodeTimeout)) {
		send = r.server().Try
	}
	result := send(tool, r.filled(tool, arguments))
	r.job = cmp.Or(jobID.FindString(result.Text), r.job)
	if len(result.Images) > 0 {
		r.picture = result.Images[0]
	}
	noPicture := strings.HasSuffix(tool, "_screenshot") && len(result.Images) == 0
	return answer{result.Text, result.IsError || noPicture || reportsTrouble(result)}
}

// reportsTrouble catches what a tool reports in a result that is no error.
func reportsTrouble(result mcptest.Result) bool {
	var report struct {
		Errors, Problems, Diagnostics, Unread, Failed, Outcome any
		Until                                                  *struct{ Met bool }
	}
	_ = json.Unmarshal(result.JSON, &report)
	for _, count := range []any{report.Errors, report.Problems, report.Diagnostics, report.Unread, report.Failed} {
		if !strings.Contains("<nil> 0 [] map[]", fmt.Sprint(count)) {
			return true
		}
	}
	return report.Outcome != nil && report.Outcome != "passed"
}

// filled puts in the hashes and ids that a reader takes from earlier answers.
func (r *reader) filled(tool, arguments string) string {
	var fields args
	decoder := json.NewDecoder(strings.NewReader(arguments))
	decoder.UseNumber()
	testkit.Must(r.t, decoder.Decode(&fields))
	r.fill(tool, fields)
	text, err := json.Marshal(fields)
	testkit.Must(r.t, err)
	return string(text)
}

func (r *reader) fill(tool string, fields args) {
	for name, value := range fields {
		switch name {
		case "expectedSha256":
			fields[name] = r.Sum(hashedFile(tool, fields))
		case "expectedHistoryVersion":
			fields[name] = mcptest.As[api.EditorStatusGetResult](r.server().Call(contract.ToolEditorStatusGet, args{})).History.Value.Version
		case "transactionId":
			fields[name] = r.lastTransaction()
		case "jobId":
			fields[name] = r.job
		case "steps":
			for _, step := range value.([]any) {
				r.fill(step.(args)["tool"].(string), step.(args)["arguments"].(args))
			}
		}
	}
}

func hashedFile(tool string, fields args) string {
	path, _ := fields["path"].(string)
	switch path = strings.TrimPrefix(path, "res://"); tool {
	case contract.ToolProjectSettingsPatch:
		return "project.godot"
	case contract.ToolExportPresetPatch:
		return "export_presets.cfg"
	case contract.ToolAssetImportPatch:
		return path + ".import"
	}
	return path
}

func (r *reader) lastTransaction() string {
	return mcptest.As[api.JournalListResult](r.server().Call(contract.ToolJournalList, args{"limit": 1})).Transactions[0].TransactionId
}

func decoded(t *testing.T, text string) (value any) {
	testkit.Must(t, json.Unmarshal([]byte(text), &value))
	return value
}

func (r *reader) savePicture() {
	if *keepPicture {
		testkit.Must(r.t, os.WriteFile(filepath.Join(testkit.Repo(), "docs", "tutorial.png"), r.picture, 0o644))
	}
}
