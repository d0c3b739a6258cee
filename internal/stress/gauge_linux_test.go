package stress_test

import (
	"bufio"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// gauge measures a server from outside: through /proc, and through what GODEBUG makes Go's runtime print.
type gauge struct {
	t    *testing.T
	name string
	cmd  *exec.Cmd
	temp string
	// url gives the address of a server that serves HTTP.
	url chan string

	mu          sync.Mutex
	collections int
	liveMiB     int
	censuses    int
	waiting     map[string]int // the goroutines of the last census, by what they wait for
}

// level is what a server holds while no call runs.
type level struct{ liveMiB, goroutines, descriptors, processes, temporary int }

func (l level) String() string {
	return fmt.Sprintf("%d MiB live, %d goroutines, %d descriptors, %d processes, %d temporary files",
		l.liveMiB, l.goroutines, l.descriptors, l.processes, l.temporary)
}

var (
	collected = regexp.MustCompile(`^gc \d+ @.*->(\d+) MB, `)
	goroutine = regexp.MustCompile(`^  G\d+: status=(\d+)\((.*)\) m=`)
	ofRuntime = regexp.MustCompile(`^(SCHED |  [PMG]\d+: |gc \d|GC forced)|status=|lockedg=| MB stacks|ms c`)
)

// newGauge prepares cmd, which the caller starts.
func newGauge(t *testing.T, name string, cmd *exec.Cmd, period time.Duration) *gauge {
	g := &gauge{t: t, name: name, cmd: cmd, temp: t.TempDir(), url: make(chan string, 1)}
	ours, theirs, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	cmd.Stderr = theirs
	cmd.Env = append(cmd.Env, "TMPDIR="+g.temp, fmt.Sprintf("GODEBUG=gctrace=1,scheddetail=1,schedtrace=%d", period.Milliseconds()))
	var reading sync.WaitGroup
	reading.Go(func() { g.read(bufio.NewScanner(ours)) })
	t.Cleanup(func() {
		_, _ = theirs.Close(), ours.Close()
		reading.Wait()
	})
	return g
}

func (g *gauge) read(lines *bufio.Scanner) {
	const dead = "6"
	census := map[string]int{}
	for lines.Scan() {
		line := lines.Text()
		// The runtime prints a line in pieces, so the server's own may begin in the middle of one.
		if _, url, found := strings.Cut(line, "Serving MCP at "); found {
			g.url <- url
		}
		g.mu.Lock()
		if match := goroutine.FindStringSubmatch(line); match != nil && match[1] != dead {
			census[match[2]]++
		} else if match := collected.FindStringSubmatch(line); match != nil {
			g.liveMiB, _ = strconv.Atoi(match[1])
			g.collections++
		} else if strings.HasPrefix(line, "SCHED ") {
			g.waiting, census = census, map[string]int{}
			g.censuses++
		} else if !ofRuntime.MatchString(line) {
			g.t.Logf("%s: %s", g.name, line)
		}
		g.mu.Unlock()
	}
}

func (g *gauge) count(counter *int) int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return *counter
}

// measure has the server make garbage until it has collected and counted afresh. The pools of Go's
// library are empty after two collections, and a census is whole when the next begins.
func (g *gauge) measure(litter func()) (now level) {
	for enough := g.count(&g.collections) + 3; g.count(&g.collections) < enough && !g.t.Failed(); {
		litter()
	}
	now.liveMiB = g.count(&g.liveMiB)
	enough := g.count(&g.censuses) + 2
	eventually(g.t, func() bool { return g.count(&g.censuses) >= enough })
	g.mu.Lock()
	for _, goroutines := range g.waiting {
		now.goroutines += goroutines
	}
	g.mu.Unlock()
	now.descriptors, now.processes, now.temporary = len(g.descriptors()), len(descendants(g.cmd.Process.Pid)), len(g.temporary())
	return now
}

// descriptors leaves out the journal's tables, which follow the history that it keeps.
func (g *gauge) descriptors() (open []string) {
	links, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", g.cmd.Process.Pid))
	for _, link := range links {
		if target, _ := os.Readlink(link); filepath.Ext(target) != ".sst" {
			open = append(open, target)
		}
	}
	return open
}

// temporary lists the top of the temporary folder, and what waits in the project to be published.
func (g *gauge) temporary() []string {
	found, _ := filepath.Glob(filepath.Join(g.temp, "*"))
	_ = filepath.WalkDir(filepath.Join(g.cmd.Dir, ".godot-mcp"), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && scratchFolder.MatchString(path) {
			found = append(found, path)
		}
		return nil
	})
	return found
}

var scratchFolder = regexp.MustCompile(`\.godot-mcp/(uploads|staging|yards)/`)

func (g *gauge) details() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return fmt.Sprintf("goroutines: %v\ndescriptors: %q\ntemporary: %q", g.waiting, g.descriptors(), g.temporary())
}

// stat gives the fields of /proc/PID/stat that follow the name, from the state on.
func stat(pid int) []string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return strings.Fields(string(text[strings.LastIndexByte(string(text), ')')+1:]))
}

func descendants(ancestor int) []int {
	children := map[int][]int{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, _ := strconv.Atoi(entry.Name())
		if fields := stat(pid); len(fields) > 1 {
			parent, _ := strconv.Atoi(fields[1])
			children[parent] = append(children[parent], pid)
		}
	}
	found := slices.Clone(children[ancestor])
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i]]...)
	}
	return found
}

// processorTime is that of the processes, and of the children that they have waited for.
func processorTime(pids ...int) (total time.Duration) {
	const userTime, tick = 11, 10 * time.Millisecond
	for _, pid := range pids {
		if fields := stat(pid); len(fields) > userTime+4 {
			for _, field := range fields[userTime : userTime+4] {
				ticks, _ := strconv.Atoi(field)
				total += time.Duration(ticks) * tick
			}
		}
	}
	return total
}

// eventually waits for a change in another process, which sends no word of it.
func eventually(t *testing.T, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Error("it did not happen within a minute")
			return
		}
	}
}
