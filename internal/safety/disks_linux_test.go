package safety_test

import (
	"bufio"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

// smallDisk is a tmpfs with a project on it. A shell holds it in a namespace of its own, so it needs no
// privilege and cannot outlive the test.
type smallDisk struct {
	*mcptest.Project
	t      *testing.T
	filler string
	mount  func(options string) bool
}

func newSmallDisk(t *testing.T) smallDisk {
	source, point := mcptest.NewProject(t, three), t.TempDir()
	shell := exec.Command("sh", "-c", `while read -r options; do mount -n -t tmpfs -o "$options" tmpfs "$0"; echo $?; done`, point)
	shell.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	in, _ := shell.StdinPipe()
	out, _ := shell.StdoutPipe()
	statuses := bufio.NewScanner(out)
	d := smallDisk{t: t, mount: func(options string) bool {
		fmt.Fprintln(in, options)
		return statuses.Scan() && statuses.Text() == "0"
	}}
	t.Cleanup(func() { _, _ = in.Close(), shell.Wait() }) // after the servers have closed their journals
	if shell.Start() != nil || !d.mount("size=24m") {
		t.Skip("this system lets no user mount a tmpfs") // TestRollbackThatFailsIsUncertain, in journal, still fills a disk.
	}
	top := fmt.Sprintf("/proc/%d/root%s", shell.Process.Pid, point)
	d.Project, d.filler = at(t, source, top+"/game"), top+"/filler"
	testkit.Must(t, os.CopyFS(d.Dir, os.DirFS(source.Dir)))
	return d
}

// leave fills the disk up to so many free bytes.
func (d smallDisk) leave(free int64) {
	filler, err := os.Create(d.filler)
	testkit.Must(d.t, err)
	defer filler.Close()
	var disk syscall.Statfs_t
	testkit.Must(d.t, syscall.Statfs(d.Dir, &disk))
	if surplus := int64(disk.Bavail)*disk.Bsize - free; surplus > 0 {
		testkit.Must(d.t, syscall.Fallocate(int(filler.Fd()), 0, 0, surplus))
	}
}

// leaveNoFiles lets the disk have 64 files, and uses them up.
func (d smallDisk) leaveNoFiles() {
	d.mount("remount,nr_inodes=64")
	for i := 0; os.WriteFile(fmt.Sprint(d.filler, i), nil, 0o600) == nil; i++ {
		continue
	}
}

const plenty = 1 << 40

func TestAFullDisk(t *testing.T) {
	t.Parallel()
	d := newSmallDisk(t)
	large := strings.Repeat("large\n", 20_000)
	write := rewriteThree(d.Project, "large", large)
	refuses := func(c *mcptest.Process) {
		t.Helper()
		c.Refused("transaction_apply", write, contract.CodeUnavailable, "disk is full", "Free some space")
		c.Call("file_get", args{"path": "a/a.txt"})
	}
	d.leave(0)
	c := d.Start()
	refuses(c) // with no journal yet
	d.leave(plenty)
	c.Call("file_create", args{"path": "first.txt", "content": ""})
	for _, free := range []int64{0, 4 << 10, 200 << 10, 8 << 20} { // up to where only the journal's reserve is missing
		d.leave(free)
		refuses(c)
	}
	d.leave(0)
	c.Stop()
	c = d.Start()
	refuses(c)
	c.Call("journal_list", args{}).Says("first.txt")

	d.leaveNoFiles()
	d.leave(plenty) // only now, or the server would be opening its journal while the files run out
	refuses(c)
	d.mount("remount,nr_inodes=79") // enough for the write, but not for the journal's reserve
	refuses(c)
	d.mount("remount,nr_inodes=1000")
	c.Call("transaction_apply", write)
	holdsThree(t, d.Project, large)
	c.Call("journal_list", args{}).Says("first.txt")
}

func TestADiskThatFillsInMidTransaction(t *testing.T) {
	t.Parallel()
	d := newSmallDisk(t)
	var fill sync.Once
	c := launch(t, d.Project, func(e event, _ func()) func() {
		if e.publishes() {
			fill.Do(func() { d.leave(0) })
		}
		return nil
	}).client()
	write := rewriteThree(d.Project, "id", "new\n")
	c.Try("transaction_apply", write).Says("uncertain: ", "the files were written", `"id"`)
	c.Refused("transaction_apply", write, contract.CodeUnavailable, "disk is full")
	d.leave(plenty)
	if !c.Write("transaction_apply", write).Replayed.Value {
		t.Error("the repeat was applied afresh")
	}
	holdsThree(t, d.Project, "new\n")
}

func TestADiskThatFillsWhileTheJournalOpens(t *testing.T) {
	t.Parallel()
	d := newSmallDisk(t)
	killed := d.Start()
	killed.Call("file_create", args{"path": "first.txt", "content": ""})
	killed.Kill()

	// Badger starts a second log, and then needs a table for the records of the first.
	var fill sync.Once
	c := launch(t, d.Project, func(e event, _ func()) func() {
		if e.act != actOpen || !strings.HasSuffix(e.path, "/00002.mem") {
			return nil
		}
		return func() { fill.Do(d.leaveNoFiles) }
	}).client()
	write := rewriteThree(d.Project, "id", "new\n")
	c.Refused("transaction_apply", write, contract.CodeUnavailable, "disk is full")
	c.Call("file_get", args{"path": "a/a.txt"})
	d.mount("remount,nr_inodes=1000")
	c.Call("transaction_apply", write)
	c.Call("journal_list", args{}).Says("first.txt")
}

func TestAReadOnlyDisk(t *testing.T) {
	t.Parallel()
	d := newSmallDisk(t)
	first := d.Start()
	first.Call("file_create", args{"path": "first.txt", "content": ""})
	first.Stop()
	d.mount("remount,ro")
	c, write := d.Start(), rewriteThree(d.Project, "id", "new\n")
	c.Refused("transaction_apply", write, contract.CodePermissionDenied, "read-only file system", "nothing was changed")
	c.Call("journal_list", args{}).Says("first.txt")
	d.mount("remount,rw")
	c.Call("transaction_apply", write)
}

// startAsUser starts a server that permissions bind. Root gives the project to nobody for that.
func startAsUser(t *testing.T, p *mcptest.Project) *mcptest.Process {
	const nobody = 65534
	command := p.Command("serve")
	if os.Geteuid() != 0 {
		return p.StartCommand(command)
	}
	testkit.Must(t, os.Chmod(filepath.Dir(filepath.Dir(p.Dir)), 0o755))
	run(t, "chown", "-R", fmt.Sprintf("%d:%[1]d", nobody), filepath.Dir(p.Dir))
	binary, err := os.Open(testkit.Binary(t)) // Its folder may be closed to that user.
	testkit.Must(t, err)
	defer binary.Close()
	command.Path, command.ExtraFiles = "/proc/self/fd/3", []*os.File{binary}
	command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	return p.StartCommand(command)
}

func TestWhatAnOrdinaryUserMayNotWrite(t *testing.T) {
	t.Parallel()
	p := mcptest.NewProject(t, three)
	c := startAsUser(t, p)
	c.Call("file_create", args{"path": "first.txt", "content": ""})
	whileReadOnly := func(name string, calls func()) {
		name = filepath.Join(p.Dir, name)
		info, err := os.Stat(name)
		testkit.Must(t, err)
		testkit.Must(t, os.Chmod(name, info.Mode()&^fs.FileMode(0o222)))
		defer func() { testkit.Must(t, os.Chmod(name, info.Mode())) }()
		calls()
	}
	write := rewriteThree(p, "id", "new\n")
	for _, name := range []string{"c/c.txt", "c"} { // the last of the three, so that two are taken back
		whileReadOnly(name, func() {
			c.Refused("transaction_apply", write, contract.CodePermissionDenied, "c/c.txt", "writable")
			c.Refused("file_delete", args{"path": "c/c.txt", "expectedSha256": p.Sum("c/c.txt"), "confirm": true}, contract.CodePermissionDenied, "c/c.txt", "writable")
			c.Refused("file_move", args{"path": "c/c.txt", "to": "new/c.txt", "expectedSha256": p.Sum("c/c.txt")}, contract.CodePermissionDenied, "c/c.txt", "writable")
		})
	}
	whileReadOnly("c", func() {
		c.Refused("file_create", args{"path": "c/deep/new.txt", "content": ""}, contract.CodePermissionDenied, "c/deep", "writable")
	})
	for _, name := range []string{staging, state + "contents"} {
		whileReadOnly(name, func() {
			c.Refused("transaction_apply", rewriteThree(p, "id", "other\n"), contract.CodePermissionDenied, state, "writable")
		})
	}
	c.Stop()
	whileReadOnly(database, func() {
		c = startAsUser(t, p)
		c.Refused("transaction_apply", write, contract.CodePermissionDenied, state, "writable")
	})
	c.Call("transaction_apply", write)
	c.Call("journal_list", args{}).Says("first.txt")
	if files := treeOf(t, p.Dir); len(files) != 5 {
		t.Errorf("the project holds %q", files.below(""))
	}
}
