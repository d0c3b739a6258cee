package safety_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

// A harm damages a file, of which the first used bytes are more than zeros.
type harm func(file *os.File, used int64) error

func harms() map[string]harm {
	all := map[string]harm{
		"deleted":   func(file *os.File, _ int64) error { return os.RemoveAll(file.Name()) },
		"emptied":   func(file *os.File, _ int64) error { return file.Truncate(0) },
		"halved":    func(file *os.File, used int64) error { return file.Truncate(used / 2) },
		"shortened": func(file *os.File, used int64) error { return file.Truncate(max(used-1, 0)) },
		"zeroed": func(file *os.File, used int64) error {
			_, err := file.WriteAt(make([]byte, used), 0)
			return err
		},
	}
	const places = 16
	for place := range int64(places + 1) {
		all[fmt.Sprintf("flipped at %d/%d", place, places)] = func(file *os.File, used int64) error {
			at, one := max(used-1, 0)*place/places, []byte{0}
			_, _ = file.ReadAt(one, at)
			_, err := file.WriteAt([]byte{one[0] ^ 1<<(place%8)}, at)
			return err
		}
	}
	return all
}

type damage struct {
	ending     string
	source     *mcptest.Project
	file, harm string
}

const writesBeforeDamage = 3

// ended returns a project with a history in tables, in a log and in the value log.
func ended(t *testing.T, ending string) *mcptest.Project {
	m, p := newModel(t, *seed)
	s := launch(t, p, nil)
	for i, kind := range [writesBeforeDamage]string{"folder move", "patch", "move"} {
		w, err := m.next(s, kind)
		testkit.Must(t, err)
		_, err = w.send(s, false)
		if testkit.Must(t, err); i == 0 {
			s.stop()
			s = launch(t, p, nil)
		}
	}
	if ending == "killed" {
		s.kill()
	}
	s.stop()
	return p
}

// Whatever is damaged, no project file changes, a history that is not whole is said to be so, a revert
// is right or refused, and writing goes on.
func TestDamage(t *testing.T) {
	t.Parallel()
	var damages []damage
	for _, ending := range []string{"stopped", "killed"} {
		source := ended(t, ending)
		testkit.Must(t, fs.WalkDir(os.DirFS(source.Dir), filepath.Clean(state), func(name string, entry fs.DirEntry, err error) error {
			for _, harm := range slices.Sorted(maps.Keys(harms())) {
				if !entry.IsDir() || harm == "deleted" && name+"/" != state {
					damages = append(damages, damage{ending, source, name, harm})
				}
			}
			return err
		}))
	}
	outcomes := map[string]int{}
	for _, d := range sample(damages) {
		t.Run(fmt.Sprintf("%s/%.40s/%s", d.ending, strings.TrimPrefix(d.file, state), d.harm), func(t *testing.T) { outcomes[d.try(t)]++ })
	}
	t.Logf("of %d damages: %v", len(damages), outcomes)
}

func (d damage) try(t *testing.T) (outcome string) {
	p := at(t, d.source, filepath.Join(t.TempDir(), "game"))
	run(t, "cp", "-R", d.source.Dir, p.Dir)
	name := filepath.Join(p.Dir, d.file)
	file, err := os.OpenFile(name, os.O_RDWR, 0)
	if err != nil {
		file, err = os.Open(name)
	}
	testkit.Must(t, err)
	defer file.Close()
	var used int64
	for at, page := range contentOf(file).pages {
		used = max(used, at+int64(len(page)))
	}
	testkit.Must(t, harms()[d.harm](file, used))

	before, c := treeOf(t, p.Dir), p.Start()
	defer c.Stop()
	first := c.Try("journal_list", args{})
	if differences := treeOf(t, p.Dir).against(before); len(differences) > 0 {
		t.Fatalf("the start changed the project:%s", differences)
	}
	if d.file == state+"format" && strings.HasPrefix(first.Text, "unsupported: ") {
		first.Says("delete that folder")
		return "taken for a newer format"
	}
	outcome = "whole"
	if first.IsError || len(mcptest.As[api.JournalListResult](first).Transactions) != writesBeforeDamage {
		outcome = "said to be damaged"
		first.Says("damaged")
	} else if revert := c.Try("journal_revert", args{"transactionId": mcptest.As[api.JournalListResult](first).Transactions[0].TransactionId}); revert.IsError {
		outcome = "a revert refused"
		revert.Says(string(contract.CodeNotFound), "version control")
	} else if !strings.Contains(p.Read("user.gd"), "code/0/tool.gd") || !strings.Contains(p.Read("main.tscn"), "code/0/tool.gd") {
		t.Errorf("the revert left:\n%s%s", p.Read("user.gd"), p.Read("main.tscn"))
	}
	if outcome != "whole" {
		if differences := treeOf(t, p.Dir).against(before); len(differences) > 0 {
			t.Errorf("a refusal changed the project:%s", differences)
		}
	}
	made := c.Write("file_patch", rewrite(p, "ledger/0.txt", "after the damage\n"))
	undone := c.Write("journal_revert", args{"transactionId": made.TransactionId.Value})
	c.Call("journal_list", args{"limit": 1}).Says(undone.TransactionId.Value)
	return outcome
}
