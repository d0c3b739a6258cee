package stress_test

import (
	"flag"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

var (
	soakTime  = flag.Duration("soak", 0, "how long the soak lasts after its warm-up; with 0 it is one round, and has no job")
	soakShare = flag.Float64("soak.share", 0.2, "the share of a core that a timed soak takes")
)

// slackMiB is what live memory may be over its first level. Go reports whole MiB, and the journal's newest
// records are in memory, in up to three tables of 4 MiB.
const slackMiB = 12

// soak is a server that owns a project, and one that serves HTTP and relays to it.
type soak struct {
	*testing.T
	project       *mcptest.Project
	godot, url    string
	owner, web    *gauge
	direct, byWeb caller
	rounds        int
	calls         atomic.Int64
}

func TestLongUseLeaksNothing(t *testing.T) {
	t.Parallel()
	s := newSoak(t)
	// Every store that has a bound is filled before the first levels are taken.
	for range contract.MaxIdleSessions {
		s.abandonSession()
	}
	s.stretch()
	first := s.levels()
	t.Logf("after the warm-up, the owner holds %v, and the HTTP server %v", first[0], first[1])
	for began := time.Now(); !t.Failed(); {
		s.stretch()
		now := s.holdTo(first)
		t.Logf("after %v, %d rounds and %d calls, the owner holds %v, and the HTTP server %v", time.Since(began).Round(time.Second), s.rounds, s.calls.Load(), now[0], now[1])
		if time.Since(began) >= *soakTime {
			break
		}
	}
	s.end()
}

func newSoak(t *testing.T) *soak {
	s := &soak{T: t, project: mcptest.Example(t), godot: testkit.Godot(t)}
	s.furnish()
	census := 200 * time.Millisecond
	if *soakTime > 0 {
		census = 2 * time.Second
	}
	s.owner = newGauge(t, "the owner", s.project.Command(s.serve()...), census)
	s.direct = s.counted(s.project.StartCommand(s.owner.cmd).Session)
	s.direct.call("file_create", args{"path": "owned.txt", "content": ""})
	s.web = newGauge(t, "the HTTP server", s.project.Command(s.serve("--http", "127.0.0.1:0", "--no-token")...), census)
	if err := s.web.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	s.url = <-s.web.url
	s.byWeb, _ = s.dial(sessionRevision)
	return s
}

func (s *soak) serve(flags ...string) []string {
	return append([]string{"serve", "--profile", "full", "--godot", s.godot}, flags...)
}

func (s *soak) counted(session *mcp.ClientSession) caller { return caller{s.T, session, &s.calls} }

// stretch is the work between two measurements: one round, or as many as a job outlasts.
func (s *soak) stretch() {
	if *soakTime == 0 {
		s.round()
		return
	}
	jobs, cancelled := make(chan struct{}), s.rounds%2
	go func() {
		defer close(jobs)
		atOnce(2, func(i int) { s.job([]caller{s.direct, s.byWeb}[i], i == cancelled) })
	}()
	defer func() { <-jobs }()
	for began := time.Now(); time.Since(began) < 2*time.Minute && !s.Failed(); {
		start, before := time.Now(), s.spent()
		s.round()
		time.Sleep(time.Duration(float64(s.spent()-before) / *soakShare) - time.Since(start))
	}
}

func (s *soak) spent() time.Duration {
	return processorTime(append(descendants(os.Getpid()), os.Getpid())...)
}

func (s *soak) levels() [2]level {
	litter := func(c caller) func() {
		return func() {
			c.refused("file_get", args{"litter": strings.Repeat("x", 100_000)}, contract.CodeInvalidInput)
		}
	}
	s.wakeEngine()
	return [2]level{s.owner.measure(litter(caller{t: s.T, session: s.direct.session})), s.web.measure(litter(caller{t: s.T, session: s.byWeb.session}))}
}

// holdTo measures again if a level is too high, since what has just ended may still be let go.
func (s *soak) holdTo(first [2]level) (now [2]level) {
	within := func(i int) bool {
		return now[i].liveMiB <= first[i].liveMiB+slackMiB && now[i].goroutines <= first[i].goroutines &&
			now[i].descriptors <= first[i].descriptors && now[i].processes <= first[i].processes && now[i].temporary <= first[i].temporary
	}
	for range 10 {
		if now = s.levels(); within(0) && within(1) {
			return now
		}
	}
	for i, g := range []*gauge{s.owner, s.web} {
		if !within(i) {
			s.Errorf("%s held %v, and now holds %v\n%s", g.name, first[i], now[i], g.details())
		}
	}
	return now
}

// end stops both servers, which must leave nothing behind.
func (s *soak) end() {
	started := descendants(s.owner.cmd.Process.Pid)
	_, _ = s.byWeb.session.Close(), s.web.cmd.Process.Signal(syscall.SIGTERM)
	for _, err := range []error{s.web.cmd.Wait(), s.direct.session.Close()} {
		if err != nil {
			s.Errorf("a server ended with: %v", err)
		}
	}
	if left := append(s.owner.temporary(), s.web.temporary()...); len(left) > 0 {
		s.Errorf("left behind: %q", left)
	}
	for _, pid := range started {
		eventually(s.T, func() bool { return gone(pid) })
	}
}

func gone(pid int) bool {
	fields := stat(pid)
	return len(fields) == 0 || fields[0] == "Z"
}
