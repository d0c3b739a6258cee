package relay

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

const (
	shortestPause = 2 * time.Millisecond
	longestPause  = time.Second
	// exitGrace is how long an owner that is leaving lets the others' calls run.
	exitGrace = 2 * time.Second
	// deletionTime is how long an idle owner leaves a state folder that has begun to vanish. A file made
	// in it meanwhile would fail the `git clean` or `rm -r` that is at work.
	deletionTime = 3 * time.Second
)

// ErrUnreachable is wrapped by the error for a lock whose holder cannot be reached. That is normal
// for a moment while an owner starts or stops.
var ErrUnreachable = errors.New("another godot-mcp process owns this project, and does not answer")

// Seat is one process's place among those that serve a project.
type Seat struct {
	workspace *workspace.Workspace
	handle    Handler
	standing  sync.WaitGroup
	life      context.Context
	end       context.CancelFunc
	deaf      sync.Once

	mu   sync.Mutex
	self Owner
	root *project.Root
	host *host // while this process is the owner
	link *Link // once it has reached another that is
}

// NewSeat touches nothing. version is that of the binary.
func NewSeat(w *workspace.Workspace, version string, handle Handler) *Seat {
	s := &Seat{workspace: w, handle: handle}
	s.self = Owner{Protocol: protocolVersion, Contract: contract.Version, Version: version, PID: os.Getpid(), Passing: true}
	s.life, s.end = context.WithCancel(context.Background())
	return s
}

// Greeting is the time after a start in which a client lists the tools. Opening the journal would slow
// that down, so it waits unless a call needs it.
const Greeting = 25 * time.Millisecond

// StandBy makes this process the owner, in the background, whenever there is none. So the editor has
// a server to connect to before any call comes.
func (s *Seat) StandBy() {
	s.mu.Lock()
	s.self.Passing = false
	s.mu.Unlock()
	s.standing.Go(func() {
		pause(s.life, Greeting)
		for backoff := new(Backoff); s.life.Err() == nil; {
			s.holdPlace()
			link, _ := s.Find(s.life, true)
			if link == nil {
				backoff.Pause(s.life)
				continue
			}
			select {
			case <-link.lost:
				backoff = new(Backoff)
			case <-s.life.Done():
			}
		}
	})
}

// Take makes this process the owner now, if there is none. It never waits for one that there is.
func (s *Seat) Take(ctx context.Context) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.findProject() && s.workspace.Own(ctx) == nil {
		s.open()
	}
}

// holdPlace waits for as long as this process is the owner, with nothing to put right.
func (s *Seat) holdPlace() {
	for s.life.Err() == nil {
		s.mu.Lock()
		owns := s.host != nil
		kept, moved := owns && s.keepsItsPlace(), owns && s.root.CheckPlace() != nil
		s.mu.Unlock()
		switch {
		case kept:
			pause(s.life, longestPause)
		case owns && !moved:
			pause(s.life, deletionTime)
			return
		default:
			return
		}
	}
}

// Find returns the link to the owner, or nil if a call is to run in this process. With claim, this
// process becomes the owner if there is none. Where that fails for another reason than the lock, such
// as a missing project, the call runs here too, and says what is wrong if it matters.
func (s *Seat) Find(ctx context.Context, claim bool) (*Link, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.life.Err() != nil, s.host != nil && s.keepsItsPlace():
		return nil, nil
	case s.link != nil && s.link.alive():
		return s.link, nil
	case !s.findProject():
		return nil, nil
	}
	if claim || s.host != nil {
		if err := s.workspace.Own(ctx); !journal.IsBusy(err) {
			if err == nil {
				s.open()
			}
			return nil, nil
		}
	} else if !journal.IsOwned(s.root) {
		return nil, nil
	}
	if s.host != nil {
		// The lock went with .godot-mcp/, and another process has made a new one.
		go s.host.close(0)
		s.host = nil
	}
	return s.connect(ctx)
}

// keepsItsPlace is false once the state folder is deleted or the project moved. Owning it again then
// gives up the old lock, which a server at the new path would wait for.
func (s *Seat) keepsItsPlace() bool {
	return s.host.self.isPublished(s.root) && s.root.CheckPlace() == nil
}

func (s *Seat) findProject() bool {
	if s.root == nil {
		view, _ := s.workspace.View()
		s.root = view.Root
	}
	return s.root != nil
}

// open tells the others where to find this process. It can serve its own client without that.
func (s *Seat) open() {
	var err error
	if s.host == nil {
		s.host, err = listen(s.self, s.root, s.handle)
	}
	if err == nil {
		err = s.host.self.publish(s.root)
	}
	if err != nil {
		s.deaf.Do(func() { slog.Warn("other godot-mcp processes cannot reach this one", "cause", err) })
	}
}

func (s *Seat) connect(ctx context.Context) (*Link, error) {
	who := "the process that holds " + project.StateFolder + "/lock"
	owner, err := readOwner(s.root)
	if err == nil {
		if err := owner.suits(s.self); err != nil {
			return nil, err
		}
		who = fmt.Sprintf("process %d", owner.PID)
		s.link, err = dial(ctx, owner, s.root.Dir())
	}
	if err != nil {
		return nil, fault.Unavailable("project: %w: %w", ErrUnreachable, err).
			Next("Resume or stop %s, then repeat the call. Reads and dry runs work meanwhile.", who)
	}
	return s.link, nil
}

// Close stops serving the others. The lock goes when the workspace closes.
func (s *Seat) Close() {
	s.end()
	s.standing.Wait()
	s.mu.Lock()
	host, link := s.host, s.link
	s.mu.Unlock()
	if link != nil {
		link.close()
	}
	if host != nil {
		if host.self.isPublished(s.root) {
			_ = s.root.Disk().Remove(rendezvousFile) // Without the lock it means nothing.
		}
		host.close(exitGrace)
	}
}

// Backoff spaces the attempts to find an owner.
type Backoff struct{ last time.Duration }

// Pause waits a little longer each time, or until ctx is done.
func (b *Backoff) Pause(ctx context.Context) {
	b.last = min(max(b.last*3/2, shortestPause), longestPause)
	pause(ctx, b.last)
}

func pause(ctx context.Context, duration time.Duration) {
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
}
