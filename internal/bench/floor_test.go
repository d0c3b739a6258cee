package bench_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/dgraph-io/badger/v4"

	"godot-mcp/gen/api"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
)

// chore is a part of a floor: work that a job needs, done with nothing around it.
type chore func() time.Duration

func timed(work func()) chore {
	return func() time.Duration {
		start := time.Now()
		work()
		return time.Since(start)
	}
}

func total(chores []chore) (sum time.Duration) {
	for _, do := range chores {
		sum += do()
	}
	return sum
}

func (g *ground) at(name string) string {
	return filepath.Join(g.Dir, strings.TrimPrefix(name, "res://"))
}

// hashing reads and hashes the files that match a pattern.
func hashing(pattern string) chore {
	return func() time.Duration {
		names := must(filepath.Glob(pattern))
		return timed(func() {
			for _, name := range names {
				data, _ := os.ReadFile(name) // It may be a folder, or a table that a compaction has just taken.
				sha256.Sum256(data)
			}
		})()
	}
}

func (g *ground) hashing(pattern string) chore {
	return func() time.Duration { return hashing(g.at(pattern))() }
}

var loadedText = regexp.MustCompile(`path="(res://[^"]*\.(?:tscn|gd))"`)

// opening reads a scene, with the scenes and scripts that it names.
func (g *ground) opening(scene string) chore {
	return func() time.Duration {
		var took time.Duration
		for names := []string{scene}; len(names) > 0; names = names[1:] {
			took += g.hashing(names[0])()
			for _, named := range loadedText.FindAllStringSubmatch(string(must(os.ReadFile(g.at(names[0])))), -1) {
				names = append(names, named[1])
			}
		}
		return took
	}
}

// The models of the engine that a new process reads.
var (
	classModel  = hashing(filepath.Join(testkit.Repo(), "internal/classdb/snapshot.txt"))
	optionModel = hashing(filepath.Join(testkit.Repo(), "internal/options/snapshot.json"))
)

// classReference reads the largest class reference in the user's cache.
func classReference() time.Duration {
	var longest time.Duration
	for _, name := range must(filepath.Glob(filepath.Join(must(os.UserCacheDir()), "godot-mcp", "docs-*"))) {
		longest = max(longest, hashing(name)())
	}
	return longest
}

// analyzing has Godot's language server start among the project's scripts, and check one. It returns
// the time of the first check, and of a later one.
func (g *ground) analyzing() (first, later time.Duration) {
	mirror := engine.Mirror{Files: map[string]string{"project.godot": "config_version=5\n"}}
	check(fs.WalkDir(os.DirFS(g.Dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && path.Ext(name) == ".gd" {
			mirror.Files[name] = strings.ReplaceAll(g.Read(name), "@tool", "")
		}
		return err
	}))
	e := engine.New(testkit.Godot(g.b))
	defer e.Close()
	ask := timed(func() {
		must(e.Diagnose(g.b.Context(), mirror, []engine.Script{{Path: g.script, Text: mirror.Files[g.script]}}))
	})
	return ask(), medians(15, ask)[0]
}

// scanning lists the project, and reads the files that have one of the extensions.
func (g *ground) scanning(extensions ...string) chore {
	return timed(func() {
		check(filepath.WalkDir(g.Dir, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err == nil && entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
				return fs.SkipDir
			case err == nil && slices.Contains(extensions, filepath.Ext(name)):
				_, err = os.ReadFile(name)
			}
			return err
		}))
	})
}

// writing repeats in a scratch folder what a write had to do: hash each file's old and new bytes, sync
// the new ones and a copy to revert to, rename, sync the folders, and sync the intent and the outcome.
func (g *ground) writing(dir string, written *api.WriteResult, deletesKept bool) time.Duration {
	var took time.Duration
	folders, log := map[string]bool{}, must(os.OpenFile(filepath.Join(g.scratch, "log"), os.O_CREATE|os.O_WRONLY, 0o600))
	defer log.Close()
	for i, file := range written.Files {
		staged, kept, target := filepath.Join(g.scratch, "staged"), filepath.Join(g.scratch, "kept"), filepath.Join(g.scratch, strconv.Itoa(i))
		folders[path.Dir(file.Path)] = true
		if file.Change == api.FileChangeChangeMoved || file.Change == api.FileChangeChangeDeleted {
			if writeSynced(staged, nil); deletesKept {
				writeSynced(target, []byte("the kept copy"))
			}
			took += timed(func() { check(os.Rename(staged, target)) })()
			continue
		}
		name := filepath.Join(dir, strings.TrimPrefix(file.Path, "res://"))
		data := must(os.ReadFile(name))
		if file.Change == api.FileChangeChangeModified {
			took += hashing(name)()
		}
		took += timed(func() {
			sha256.Sum256(data)
			writeSynced(staged, data)
			writeSynced(kept, data)
			check(os.Rename(staged, target))
		})()
		check(os.Remove(kept))
	}
	return took + timed(func() {
		for range len(folders) + 1 {
			folder := must(os.Open(g.scratch))
			check(folder.Sync())
			check(folder.Close())
		}
		for range 2 {
			must(log.WriteString("record"))
			check(log.Sync())
		}
	})()
}

func writeSynced(name string, data []byte) {
	file := must(os.Create(name))
	must(file.Write(data))
	check(file.Sync())
	check(file.Close())
}

// bareJournal opens a copy of the project's database in Badger alone, and closes it after a record.
func (g *ground) bareJournal() (opening, closing time.Duration) {
	dir := filepath.Join(g.scratch, "journal")
	if _, err := os.Stat(dir); err != nil {
		check(os.CopyFS(dir, os.DirFS(filepath.Join(g.Dir, project.StateFolder, "journal"))))
	}
	var db *badger.DB
	opening = timed(func() { db = must(badger.Open(journal.DatabaseOptions(dir))) })()
	check(db.Update(func(tx *badger.Txn) error { return tx.Set([]byte("l"), []byte("record")) }))
	return opening, timed(func() { check(db.Close()) })()
}

// running starts the bare engine on the project, and waits for its exit.
func (g *ground) running(arguments ...string) chore {
	return timed(func() { g.Godot(arguments...) })
}

// starting runs the bare engine on a script that does nothing.
func (g *ground) starting() chore {
	return timed(func() { g.blank.Script("func run() -> void:\n\tpass\n") })
}

// inEngine is what lines of GDScript take in an engine that has just run them.
func (g *ground) inEngine(lines ...string) chore {
	var took time.Duration
	return func() time.Duration {
		if took == 0 {
			printed := g.Script(fmt.Sprintf(`func run() -> void:
	var times := []
	for turn in 9:
		var start := Time.get_ticks_usec()
		%s
		times.append(Time.get_ticks_usec() - start)
	times.sort()
	print("@took ", times[4], "us")
`, strings.Join(lines, "\n\t\t")))
			_, figure, _ := strings.Cut(printed, "@took ")
			took = must(time.ParseDuration(strings.Fields(figure)[0]))
		}
		return took
	}
}

// inEditor is what lines of GDScript take in the open editor.
func (g *ground) inEditor(lines ...string) chore {
	return func() time.Duration {
		return must(time.ParseDuration(g.editor().Do("var start := Time.get_ticks_usec()\n%s\nreturn str(Time.get_ticks_usec() - start, \"us\")", strings.Join(lines, "\n"))))
	}
}

// once is for a chore that is too slow to repeat beside each call, or that would disturb it.
func once(do chore) chore { return sync.OnceValue(do) }

// creatingJournal makes a new database in Badger alone.
func (g *ground) creatingJournal() chore {
	return timed(func() {
		check(must(badger.Open(journal.DatabaseOptions(filepath.Join(g.scratch, fmt.Sprint("journal", next()))))).Close())
	})
}
