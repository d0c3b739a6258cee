package safety_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"godot-mcp/internal/testkit"
)

const pageBytes = 4 << 10

type inode = uint64

// content is a file's bytes, without the pages of zeros that most of the database is.
type content struct {
	size  int64
	pages map[int64]string
}

// entry is a name in a folder.
type entry struct {
	folder inode
	name   string
}

// naming is one change to an entry. With no target it removes it.
type naming struct {
	entry
	target inode
	// needs are the earlier changes that no file system could lose while it keeps this one.
	needs []int
}

// moment is the disk as the system shows it after one event.
type moment struct {
	event    event
	namings  int // how many there have been
	contents map[inode]*content
	synced   inode
	// answered counts the writes whose answers the server has begun to send.
	answered int
}

// recording is all that servers did to a project. It learns of it from their system calls alone.
type recording struct {
	t   *testing.T
	dir string
	top inode

	mu          sync.Mutex
	sent        int
	namings     []naming
	moments     []moment
	entries     map[entry]inode
	files       map[inode]*os.File // They stay open, so that no later file takes their numbers.
	isFolder    map[inode]bool
	synchronous map[inode]bool
}

// record starts from a project that is wholly on the disk.
func record(t *testing.T, dir string) *recording {
	dir, err := filepath.EvalSymlinks(dir)
	testkit.Must(t, err)
	r := &recording{t: t, dir: dir, top: inodeAt(dir), files: map[inode]*os.File{}, isFolder: map[inode]bool{}, synchronous: map[inode]bool{}}
	t.Cleanup(func() {
		for _, file := range r.files {
			file.Close()
		}
	})
	r.note(event{})
	return r
}

func inodeAt(name string) inode {
	var info unix.Stat_t
	_ = unix.Lstat(name, &info)
	return info.Ino
}

// sending is called before each write goes to the server.
func (r *recording) sending() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sent++
}

func (r *recording) observe(e event, _ func()) func() {
	if e.act == actAnswer {
		r.note(e)
	}
	if !strings.HasPrefix(e.path+"/", r.dir+"/") {
		return nil
	}
	return func() { r.note(e) }
}

func (r *recording) note(e event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now, touched := moment{event: e, contents: map[inode]*content{}}, inodeAt(e.path)
	if len(r.moments) > 0 {
		last := r.moments[len(r.moments)-1]
		now.answered, now.contents = last.answered, maps.Clone(last.contents)
	}
	if e.act == actAnswer {
		now.answered = r.sent
	}
	if r.synchronous[touched] = r.synchronous[touched] || e.synchronous; e.act == actSync || r.synchronous[touched] {
		now.synced = touched
	}
	entries := map[entry]inode{}
	var scan func(dir string, folder inode)
	scan = func(dir string, folder inode) {
		found, _ := os.ReadDir(dir)
		for _, item := range found {
			name := filepath.Join(dir, item.Name())
			id := inodeAt(name)
			if entries[entry{folder, item.Name()}] = id; r.files[id] == nil {
				r.files[id], _ = os.Open(name)
				r.isFolder[id] = item.IsDir()
			}
			if item.IsDir() {
				scan(name, id)
			} else if now.contents[id] == nil || id == touched || strings.HasSuffix(dir, database) { // It writes to mapped memory.
				now.contents[id] = contentOf(r.files[id])
			}
		}
	}
	scan(r.dir, r.top)
	r.rename(entries)
	now.namings = len(r.namings)
	now.event.path, now.event.to = strings.TrimPrefix(e.path, r.dir), strings.TrimPrefix(e.to, r.dir)
	r.moments = append(r.moments, now)
}

// rename records how the entries differ from the last ones. A rename is two changes, and a power cut
// may keep the new name without dropping the old, but never the other way round.
func (r *recording) rename(entries map[entry]inode) {
	add := func(change naming, needs func(naming) bool) {
		for i, earlier := range r.namings {
			if earlier.entry == change.entry || needs(earlier) {
				change.needs = append(change.needs, i)
			}
		}
		r.namings = append(r.namings, change)
	}
	for e, id := range entries {
		if r.entries[e] != id {
			add(naming{entry: e, target: id}, func(naming) bool { return false })
		}
	}
	for e, id := range r.entries {
		if entries[e] == 0 {
			add(naming{entry: e}, func(earlier naming) bool { return earlier.target == id || earlier.folder == id })
		}
	}
	r.entries = entries
}

func contentOf(file *os.File) *content {
	info, _ := file.Stat()
	c, page := &content{size: info.Size(), pages: map[int64]string{}}, make([]byte, pageBytes)
	for at := int64(0); ; at += pageBytes {
		var err error
		if at, err = syscall.Seek(int(file.Fd()), at, unix.SEEK_DATA); err != nil {
			return c
		}
		at -= at % pageBytes
		n, _ := file.ReadAt(page, at)
		if used := strings.TrimRight(string(page[:n]), "\x00"); used != "" {
			c.pages[at] = used
		}
	}
}

// image is what a power cut leaves: each file's content, and nil for each folder.
type image struct {
	files    map[string]*content
	answered int
	when     string
}

// luck says whether a cut happens to keep a name, or a page of a file, that was not synced.
type luck struct {
	name         string
	names, pages func() bool
}

// images returns each different disk that a cut at some moment could leave, by a digest of it. The syncs
// that skipped picks count for nothing.
func (r *recording) images(lucks []luck, skipped func(event) bool) map[[sha256.Size]byte]image {
	images := map[[sha256.Size]byte]image{}
	durable, stored := make([]bool, len(r.namings)), maps.Clone(r.moments[0].contents)
	for i, now := range r.moments {
		if skipped(now.event) {
			now.synced = 0
		}
		if c := now.contents[now.synced]; c != nil {
			stored[now.synced] = c
		}
		for j, change := range r.namings[:now.namings] {
			// Badger syncs a new log or table and not its folder. ext4, XFS and btrfs then keep its name too.
			named := change.target == now.synced && now.synced != 0 && path.Dir(now.event.path) == "/"+database
			durable[j] = durable[j] || i == 0 || change.folder == now.synced || named
		}
		for _, l := range lucks {
			cut := image{r.cut(now, slices.Clone(durable[:now.namings]), stored, l), now.answered, fmt.Sprintf("%d %s %.60s, keeping %s", i, now.event.act, now.event.path, l.name)}
			if digest := cut.digest(); images[digest].files == nil {
				images[digest] = cut
			}
		}
	}
	return images
}

func (r *recording) cut(now moment, kept []bool, stored map[inode]*content, l luck) map[string]*content {
	for i := range slices.Backward(kept) {
		if kept[i] = kept[i] || l.names(); kept[i] {
			for _, needed := range r.namings[i].needs {
				kept[needed] = true
			}
		}
	}
	folders := map[inode]map[string]inode{}
	for i, change := range r.namings[:len(kept)] {
		if folders[change.folder] == nil {
			folders[change.folder] = map[string]inode{}
		}
		if kept[i] {
			folders[change.folder][change.name] = change.target
		}
	}
	files := map[string]*content{}
	var walk func(dir string, folder inode)
	walk = func(dir string, folder inode) {
		for _, name := range slices.Sorted(maps.Keys(folders[folder])) {
			switch id := folders[folder][name]; {
			case r.isFolder[id]:
				files[path.Join(dir, name)] = nil
				walk(path.Join(dir, name), id)
			case id != 0:
				files[path.Join(dir, name)] = blend(stored[id], now.contents[id], l.pages)
			}
		}
	}
	walk(".", r.top)
	return files
}

// blend takes the size, and each page, from either what was synced or what was written since.
func blend(synced, latest *content, keeps func() bool) *content {
	if synced == latest {
		return synced
	}
	if synced == nil {
		synced = &content{}
	}
	mixed := &content{size: synced.size, pages: map[int64]string{}}
	if keeps() {
		mixed.size = latest.size
	}
	maps.Copy(mixed.pages, synced.pages)
	for _, at := range slices.Sorted(maps.Keys(latest.pages)) {
		if keeps() {
			mixed.pages[at] = latest.pages[at]
		}
	}
	return mixed
}

// digest passes over the files that a start deletes unread.
func (im image) digest() [sha256.Size]byte {
	sum := sha256.New()
	fmt.Fprint(sum, im.answered)
	for _, name := range slices.Sorted(maps.Keys(im.files)) {
		if path.Dir(name) != staging && !strings.Contains(name, ".rendezvous") {
			fmt.Fprintln(sum, name, im.files[name])
		}
	}
	return [sha256.Size]byte(sum.Sum(nil))
}

func (im image) layOut(t *testing.T, dir string) {
	for _, name := range slices.Sorted(maps.Keys(im.files)) {
		c := im.files[name]
		if c == nil {
			testkit.Must(t, os.Mkdir(filepath.Join(dir, name), fs.ModePerm))
			continue
		}
		file, err := os.Create(filepath.Join(dir, name))
		testkit.Must(t, err)
		for at, page := range c.pages {
			_, err := file.WriteAt([]byte(page), at)
			testkit.Must(t, err)
		}
		testkit.Must(t, file.Truncate(c.size))
		testkit.Must(t, file.Close())
	}
}
