package journal

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
)

func TestOneWriterAtATime(t *testing.T) {
	t.Parallel()
	first := newFixture(t, nil)
	result := first.mustWrite("id", create("a.gd", "a"))
	second := openFixture(t, first.dir)
	second.journal.patience = 0
	_, err := second.write("", create("b.gd", ""))
	testkit.WantFault(t, err, contract.CodeUnavailable, "another godot-mcp")

	testkit.Must(t, second.journal.Settle(t.Context()))
	dry, err := second.journal.Revert(t.Context(), Request{DryRun: true}, &api.JournalRevertInput{TransactionId: result.TransactionId.Value})
	if err != nil || !strings.Contains(dry.Diff, "-a") || second.latest().IdempotencyId != "id" {
		t.Errorf("beside the writer: %+v, %v", dry, err)
	}

	first.restart()
	testkit.Must(t, first.journal.Settle(t.Context()))
	first.latest()
	if !second.mustWrite("id", create("a.gd", "a")).Replayed.Value {
		t.Error("the second process did not take over the history")
	}
}

func TestGitIgnoresTheFolder(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("git"); err != nil {
		testkit.Lacks(t, "git")
	}
	f := newFixture(t, nil)
	f.mustWrite("", create("a.gd", ""))
	testkit.Must(t, exec.CommandContext(t.Context(), "git", "init", "-q", f.dir).Run())
	if status, err := exec.CommandContext(t.Context(), "git", "-C", f.dir, "status", "--porcelain").Output(); string(status) != "?? a.gd\n" {
		t.Errorf("%q, %v", status, err)
	}
}

func TestNewerFormatIsLeftAlone(t *testing.T) {
	t.Parallel()
	f := newFixture(t, tree{formatFile: "2\n"})
	_, err := f.write("", create("a.gd", ""))
	testkit.WantFault(t, err, contract.CodeUnsupported, "format 2")
	_, err = f.journal.List(t.Context(), &api.JournalListInput{})
	testkit.WantFault(t, err, contract.CodeUnsupported)
	if entries, _ := os.ReadDir(f.path(project.StateFolder)); len(entries) != 1 {
		t.Errorf("the folder now holds %v", entries)
	}
}

func TestDeletedUnderARunningServer(t *testing.T) {
	t.Parallel()
	f := newFixture(t, nil)
	for _, name := range []string{project.StateFolder, databaseFolder, contentsFolder, stagingFolder, lockFile} {
		earlier := f.mustWrite("", create("a.gd", ""))
		f.journal.pruning.Wait()
		testkit.Must(t, os.RemoveAll(f.path(name)))
		f.mustWrite(name, remove("a.gd", ""))
		f.restart()
		if !f.mustWrite(name, remove("a.gd", "")).Replayed.Value {
			t.Errorf("without %s, the next write was not recorded", name)
		}
		if _, err := f.revert(earlier); name == project.StateFolder {
			testkit.WantFault(t, err, contract.CodeNotFound)
		}
	}
}

func TestDamagedDatabaseGivesAWayForward(t *testing.T) {
	t.Parallel()
	sound := newFixture(t, nil)
	sound.mustWrite("id", create("a.gd", "a"))
	sound.restart()
	flip := func(at func(size int) int) func([]byte) []byte {
		return func(data []byte) []byte { data[at(len(data))] ^= 0xff; return data }
	}
	noise := func([]byte) []byte { return bytes.Repeat([]byte("noise"), 100) }
	empty := func([]byte) []byte { return nil }
	for name, c := range map[string]struct {
		file     string
		harm     func([]byte) []byte
		survives bool
	}{
		"manifest of noise": {"MANIFEST", noise, false},
		"empty manifest":    {"MANIFEST", empty, false},
		"registry of noise": {"KEYREGISTRY", noise, false},
		"table cut off":     {"*.sst", func(data []byte) []byte { return data[:len(data)/2] }, false},
		"empty table":       {"*.sst", empty, false},
		"bit in an index":   {"*.sst", flip(func(size int) int { return size - 30 }), false},
		"bit in a block":    {"*.sst", flip(func(int) int { return 100 }), false},
		"empty memtable":    {"00009.mem", empty, true},
		"empty value log":   {"000009.vlog", empty, true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			copyProject(t, sound.root, dir, ".")
			f := openFixture(t, dir)
			file := f.path(databaseFolder + "/" + c.file)
			if matches, _ := filepath.Glob(file); len(matches) > 0 {
				file = matches[0]
			}
			data, _ := os.ReadFile(file)
			testkit.Must(t, os.WriteFile(file, c.harm(data), 0o600))
			result := f.mustWrite("", create("b.gd", "b"))
			told, history := len(result.Notes) == 1, len(f.list(api.JournalListInput{}).Transactions)
			if told == c.survives || (history == 2) != c.survives {
				t.Errorf("notes %q, %d transactions", result.Notes, history)
			}
			if notes := f.mustRevert(result).Notes; len(notes) > 0 {
				t.Errorf("told again: %q", notes)
			}
		})
	}
}

func TestAFolderThatIsALinkIsRefused(t *testing.T) {
	t.Parallel()
	f, outside := newFixture(t, nil), newFixture(t, tree{"keep": "mine"})
	testkit.Must(t, os.Symlink(outside.dir, f.path(project.StateFolder)))
	_, err := f.write("", create("a.gd", "a"))
	testkit.WantFault(t, err, contract.CodePermissionDenied, "Delete it")
	outside.wantFiles(tree{"keep": "mine"})
}

func TestForeignRecordsCannotReachOutside(t *testing.T) {
	t.Parallel()
	payload := version{Hash: project.Sum([]byte("a"))}
	done, secret := slot{Path: "a.gd", New: payload}, version{Hash: project.Sum([]byte("secret"))}
	for name, c := range map[string]struct {
		effect  effect
		blocked bool
	}{
		"file above the root": {effect{Files: []slot{done, {Path: "../out", New: payload}}}, true},
		"git hook":            {effect{Files: []slot{done, {Path: ".git/hook", New: payload}}}, true},
		"through a link":      {effect{Files: []slot{done, {Path: "link/hook", New: payload}}}, true},
		"move out of .git":    {effect{Files: []slot{done, {Path: "b.gd", Twin: ".git/config", New: secret}, {Path: ".git/config", Twin: "b.gd", Old: secret}}}, true},
		"path as a hash":      {effect{Files: []slot{done, {Path: "b.gd", New: version{Hash: "../../.git/config"}}}}, false},
		"folders":             {effect{Files: []slot{done}, Made: []folder{{Path: "../out"}, {Path: "link/new"}}, Emptied: []folder{{Path: ".git/refs"}}}, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, tree{".git/config": "secret", ".git/refs/": ""})
			testkit.Must(t, os.Symlink(".git", f.path("link")))
			f.mustWrite("", create("a.gd", "a"))
			f.journal.pruning.Wait()
			forged := &transaction{header: header{Serial: 2, ID: "tx-2-0000"}, effect: c.effect}
			testkit.Must(t, f.journal.home.recordIntent(forged, &api.WriteResult{}))
			f.restart()
			testkit.Must(t, f.journal.Settle(t.Context()))
			if c.blocked {
				for _, resolution := range []api.JournalResolveInputResolution{"complete", "rollback"} {
					_, err := f.journal.Resolve(t.Context(), request(""), &api.JournalResolveInput{TransactionId: forged.ID, Resolution: resolution})
					testkit.WantFault(t, err, contract.CodePermissionDenied)
				}
			}
			f.wantFiles(tree{".git/config": "secret", ".git/refs/": "", "a.gd": "a"})
			if _, err := os.Lstat(f.path("../out")); err == nil {
				t.Error("something was written above the root")
			}
		})
	}
}
