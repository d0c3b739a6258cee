package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/progress"
	"godot-mcp/internal/relay"
	"godot-mcp/internal/workspace"
)

// ownerPatience is how long a call waits for the holder of the lock to answer.
const ownerPatience = 20 * time.Second

// Sharing has the server share the workspace's project with other processes: calls run in the one
// that owns it.
func Sharing(w *workspace.Workspace) Option {
	return func(s *Server) { s.workspace, s.seat = w, relay.NewSeat(w, Version(), s.runRelayed) }
}

// StandBy is for a process that will stay. It owns the project whenever no other does.
func (s *Server) StandBy() {
	if s.standingBy = s.seat != nil && s.gate.Profile != contract.ProfileRead; s.standingBy {
		s.seat.StandBy()
	}
}

// TakeSeat makes a server that stands by the owner now, if there is none.
func (s *Server) TakeSeat(ctx context.Context) {
	if s.standingBy {
		s.seat.Take(ctx)
	}
}

// Owner returns the other process that owns the project, or nil if there is none.
func (s *Server) Owner(ctx context.Context) (*relay.Owner, error) {
	link, err := s.seat.Find(ctx, false)
	if link == nil {
		return nil, err
	}
	return &link.Owner, nil
}

// Close ends the jobs, and stops serving other processes.
func (s *Server) Close() {
	s.jobs.cancelAll()
	if s.seat != nil {
		s.seat.Close()
	}
}

// needsOwner is false for a call that is only faster or better informed there.
func (c *call) needsOwner() bool { return c.tool.Profile != contract.ProfileRead && !c.request.DryRun }

// journaled is whether the call can be previewed, and the journal recognises a repeat of it.
func (c *call) journaled() bool {
	return slices.Contains(c.tool.Adds, contract.FieldDryRun) && slices.Contains(c.tool.Adds, contract.FieldIdempotencyId)
}

func (c *call) runsGame() bool { return c.tool.Safety == contract.SafetyRuntime }

// route runs a call in the owner, and follows the ownership if it moves meanwhile.
func (s *Server) route(ctx context.Context, c *call, arguments []byte) (registry.Result, error) {
	if s.seat == nil || c.tool.Runs == contract.PlaceCaller {
		return s.run(ctx, c)
	}
	if err := s.previewFirstWrite(ctx, c); err != nil {
		return registry.Result{}, err
	}
	c.request.IdempotencyID = cmp.Or(c.request.IdempotencyID, rand.Text())
	sent := false
	for backoff := new(relay.Backoff); ; backoff.Pause(ctx) {
		link, err := s.findOwner(ctx, c)
		switch {
		case err != nil && sent:
			return registry.Result{}, c.unanswered()
		case err != nil:
			return registry.Result{}, err
		}
		result, err := s.runAt(ctx, link, c, arguments)
		switch {
		case errors.Is(err, relay.ErrNotTaken), journal.IsBusy(err) && c.needsOwner():
		case errors.Is(err, relay.ErrLost) && (c.journaled() || !c.needsOwner() || c.tool.Safety == contract.SafetyRead):
			sent = c.journaled() && !c.request.DryRun
		case errors.Is(err, relay.ErrLost), sent && fault.Is(err, contract.CodeCancelled):
			return result, c.unanswered()
		default:
			return result, s.explainLostGames(c, link, err)
		}
	}
}

// previewFirstWrite keeps a command whose write is refused from leaving a first .godot-mcp/ behind.
func (s *Server) previewFirstWrite(ctx context.Context, c *call) error {
	if s.standingBy || !c.journaled() || c.request.DryRun {
		return nil
	}
	view, _ := s.workspace.View()
	if view.Root == nil || journal.Exists(view.Root) {
		return nil
	}
	// An editor may decide the outcome, and connects only to an owner.
	if alive, _ := view.Editor.Seen(); alive > 0 {
		return nil
	}
	preview := *c
	preview.request.DryRun = true
	_, err := s.run(ctx, &preview)
	return err
}

// gainsByOwning is whether a read is worth opening the journal for: it could otherwise meet a
// half-made write, or would have to copy the whole history.
func (s *Server) gainsByOwning(c *call) bool {
	listsHistory := c.tool.Name == contract.ToolJournalList && s.gate.Profile != contract.ProfileRead
	if !s.standingBy && !listsHistory {
		return false
	}
	view, _ := s.workspace.View()
	return view.Root != nil && (journal.LeftUnclean(view.Root) || listsHistory && journal.Exists(view.Root))
}

// findOwner returns nil for a call that is to run in this process.
func (s *Server) findOwner(ctx context.Context, c *call) (*relay.Link, error) {
	deadline := time.Now().Add(ownerPatience)
	for backoff := new(relay.Backoff); ctx.Err() == nil; backoff.Pause(ctx) {
		link, err := s.seat.Find(ctx, c.needsOwner() || s.gainsByOwning(c))
		switch {
		case !c.needsOwner():
			return link, nil
		case link != nil && link.Owner.Passing && c.runsGame():
			progress.Reportf(ctx, "waiting for the godot-mcp command in process %d, since a game would end with it", link.Owner.PID)
			deadline = time.Now().Add(ownerPatience)
		case !errors.Is(err, relay.ErrUnreachable) || time.Now().After(deadline):
			return link, err
		}
	}
	return nil, ctx.Err()
}

func (s *Server) runAt(ctx context.Context, link *relay.Link, c *call, arguments []byte) (registry.Result, error) {
	if link == nil {
		return s.run(ctx, c)
	}
	return link.Call(ctx, &relay.Call{
		Tool: c.tool.Name, Arguments: arguments, IdempotencyID: c.request.IdempotencyID,
		Profile: c.gate.Profile, Toolsets: c.gate.Toolsets,
	})
}

// runRelayed checks the call again, since the other process may be of another version.
func (s *Server) runRelayed(ctx context.Context, relayed *relay.Call) (result registry.Result, err error) {
	defer contain(relayed.Tool, &err)
	if link, err := s.seat.Find(ctx, true); link != nil || err != nil {
		return result, errNoLongerOwner
	}
	tool, err := Lookup(relayed.Tool)
	var c *call
	if err == nil {
		c, err = check(Gate{Profile: relayed.Profile, Toolsets: relayed.Toolsets}, tool, relayed.Arguments)
	}
	if err != nil {
		return result, fault.Unsupported("godot-mcp %s (tool contract %s) owns this project, and does not understand the call: %s", Version(), contract.Version, fault.From(err).Message).
			Next("Stop that older server, or point every client at one binary with godot-mcp setup.")
	}
	c.request.IdempotencyID = relayed.IdempotencyID
	if result, err = s.run(ctx, c); journal.IsBusy(err) {
		err = errNoLongerOwner
	}
	return result, err
}

var errNoLongerOwner = fault.Unavailable("project: %w", relay.ErrNotTaken)

// unanswered explains a call that was sent to an owner which then went.
func (c *call) unanswered() error {
	const cause = "the godot-mcp process that owned the project went before it answered"
	switch {
	case c.runsGame():
		return fault.Unavailable("game: %s, and its games ended with it", cause).Next("Start the game or the run again.")
	case c.journaled():
		return fault.New(contract.CodeUncertain, "%s, so the write may have happened", cause).
			Next("Repeat the call with %s %q, which never applies it twice.", contract.FieldIdempotencyId, c.request.IdempotencyID)
	}
	return fault.New(contract.CodeUncertain, "%s, so the call (%s %q) may have had its effect", cause, contract.FieldIdempotencyId, c.request.IdempotencyID).
		Next("Read the state that it would change before you repeat it.")
}

// explainLostGames says why a game that this client has played is no longer there.
func (s *Server) explainLostGames(c *call, link *relay.Link, err error) error {
	switch {
	case !c.runsGame():
	case err == nil:
		s.playedAt.Store(link)
	case fault.Is(err, contract.CodeUnavailable) || fault.Is(err, contract.CodeNotFound):
		if before := s.playedAt.Load(); before != nil && before != link {
			missing := fault.From(err)
			return missing.Next("The godot-mcp process that owned the project (%d) has gone, and its games ended with it. %s", before.Owner.PID, missing.Advice)
		}
	}
	return err
}
