package project

import (
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"godot-mcp/internal/testkit"
)

// contents derives every file's text, and tells read of each that it reads.
func contents(read func(Path)) *Derivation[string, map[Path]string] {
	return &Derivation[string, map[Path]string]{
		Wants: func(Path) bool { return true },
		Read: func(r *Root, p Path, buffer *[]byte) string {
			read(p)
			data, _ := r.ReadInto(p, buffer)
			return string(data)
		},
		Combine: func(_ map[Path]string, _ *Snapshot, files iter.Seq2[Path, string]) map[Path]string {
			return maps.Collect(files)
		},
	}
}

func watchedAndNot(t *testing.T, files tree, test func(*testing.T, *Root)) {
	t.Run("watched", func(t *testing.T) { test(t, newRoot(t, files)) })
	t.Run("by times", func(t *testing.T) {
		root := newRoot(t, files)
		root.catalog.newWatcher = func() *watcher { return nil }
		test(t, root)
	})
}

// walked is what the catalog must agree with.
func walked(t *testing.T, root *Root) map[Path]string {
	files := map[Path]string{}
	testkit.Must(t, root.Walk(Top, func(p Path, entry fs.DirEntry) error {
		if entry.IsDir() || root.Ignores(p) {
			return nil
		}
		file, err := root.Read(p)
		files[p] = string(file.Data)
		return err
	}))
	return files
}

func TestSnapshotFollowsAnyChange(t *testing.T) {
	watchedAndNot(t, nil, func(t *testing.T, root *Root) {
		random, all := rand.New(rand.NewPCG(1, 2)), contents(func(Path) {})
		somewhere := func() string {
			p := root.Dir()
			for range 1 + random.IntN(3) {
				p = filepath.Join(p, []string{"a", "b", "c", "a", "b", "c", ".gdignore"}[random.IntN(7)])
			}
			return p
		}
		for step := range 1500 {
			// Many of these fail, as when a file is in the way of a folder.
			switch p := somewhere(); random.IntN(5) {
			case 0:
				_ = os.RemoveAll(p)
			case 1, 2:
				_ = os.Rename(p, somewhere())
			default:
				_ = os.MkdirAll(filepath.Dir(p), 0o755)
				_ = os.WriteFile(p, fmt.Appendf(nil, "%04d", step), 0o644)
			}
			if random.IntN(3) > 0 {
				continue
			}
			if got, want := all.Of(root), walked(t, root); !maps.Equal(got, want) {
				t.Fatalf("after step %d: got %v, want %v", step, got, want)
			}
		}
	})
}

func TestOnlyChangedFilesAreReadAgain(t *testing.T) {
	watchedAndNot(t, tree{"a.gd": "a", "sub/b.gd": "b", "sub/c.gd": "c"}, func(t *testing.T, root *Root) {
		root.catalog.tick = -time.Hour // no file is too fresh
		var read []Path
		var mu sync.Mutex
		all := contents(func(p Path) {
			mu.Lock()
			defer mu.Unlock()
			read = append(read, p)
		})
		all.Of(root)
		if first := root.Snapshot(); first != root.Snapshot() {
			t.Error("an unchanged project gave another snapshot")
		}
		read = nil
		testkit.Plant(t, root.Dir(), tree{"sub/b.gd": "longer"})
		if got := all.Of(root); got["sub/b.gd"] != "longer" || !slices.Equal(read, []Path{"sub/b.gd"}) {
			t.Errorf("found %q by reading %q", got, read)
		}
	})
}

func TestMoreChangesThanTheSystemQueues(t *testing.T) {
	root, all := newRoot(t, tree{"a": "", "b": "", "c": "old"}), contents(func(Path) {})
	all.Of(root)
	for i := range 17000 {
		testkit.Must(t, os.Chmod(filepath.Join(root.Dir(), "ab"[i%2:][:1]), 0o644))
	}
	testkit.Plant(t, root.Dir(), tree{"c": "new"})
	if got := all.Of(root)["c"]; got != "new" {
		t.Errorf("c holds %q", got)
	}
}

func TestOverlayShowsWhatTheDiskWould(t *testing.T) {
	root := newRoot(t, tree{"old/a.gd": "class_name A", "keep/b.tscn": sceneWith("uid://b1"), "off/.gdignore": "", "off/c.gd": "class_name C"})
	before, all := walked(t, root), contents(func(Path) {})
	root.ClassNames()
	overlay := root.Overlay()
	overlay.Stage(map[Path]Content{
		"old/a.gd": {}, "new/deep/a.gd": Holding([]byte("class_name A")), "off/.gdignore": {},
		"keep/b.tscn": Holding([]byte(sceneWith("uid://b2"))),
	})
	view := overlay.Root()
	want := map[Path]string{"new/deep/a.gd": "class_name A", "keep/b.tscn": sceneWith("uid://b2"), "off/c.gd": "class_name C"}
	if !maps.Equal(walked(t, view), want) || !maps.Equal(all.Of(view), want) {
		t.Errorf("walked %q, and derived %q", walked(t, view), all.Of(view))
	}
	script, _ := view.ByClassName("A")
	scene, _ := view.ByUID("uid://b2")
	if _, err := view.Stat("old"); script != "new/deep/a.gd" || scene != "keep/b.tscn" || !IsMissing(err) {
		t.Errorf("A is %s, the scene is %s, and old/ gives %v", script, scene, err)
	}
	if script, _ := root.ByClassName("A"); script != "old/a.gd" || !maps.Equal(all.Of(root), before) {
		t.Errorf("the overlay shows on the disk: %s, %q", script, all.Of(root))
	}
}

func TestPlainPathsBreakNoRule(t *testing.T) {
	for _, text := range []string{"", "a//b", "/a", "a/", "a./b", ".git/x", "a/../b", "NUL", "a/com1.txt", "a.b/aux", "git~1", "a b ", "a:b"} {
		if isPlain(text) {
			t.Errorf("%q passes", text)
		}
	}
}
