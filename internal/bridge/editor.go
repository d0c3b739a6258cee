package bridge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/channel"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/progress"
)

const (
	firstPoll   = 2 * time.Millisecond
	slowestPoll = 100 * time.Millisecond
	// The journal waits for a receipt while it holds up every write.
	receiptPatience = 5 * time.Second
)

var errDropped = errors.New("the connection was lost")

// Editor is one connected editor.
type Editor struct {
	api.BridgeHello
	peer     Peer
	patience time.Duration
	// told is closed once it has heard of the writes that it missed.
	told chan struct{}
}

func (e *Editor) lost() bool {
	select {
	case <-e.peer.Done():
		return true
	default:
		return false
	}
}

// Done is closed when the connection has ended.
func (e *Editor) Done() <-chan struct{} { return e.peer.Done() }

// Ask runs a command that is safe to repeat.
func (e *Editor) Ask(ctx context.Context, command string, input channel.Input, result channel.Result) error {
	return e.explain(ctx, e.whenReady(ctx, e.patience, func() error { return e.call(ctx, command, input, result) }))
}

// Errand returns the journal's way to run a command that changes the editor. token is the field of
// input that names it.
func (e *Editor) Errand(command string, input channel.Input, token *string) *journal.Errand {
	send := func(ctx context.Context, id string) (*api.EditorReceipt, error) {
		*token = id
		receipt := &api.EditorReceipt{}
		// Once it is sent, the answer is worth more than the client's wish to stop.
		err := e.whenReady(ctx, e.patience, func() error { return e.call(context.WithoutCancel(ctx), command, input, receipt) })
		if errors.Is(err, channel.ErrNoAnswer) {
			return nil, fmt.Errorf("%w (%w)", journal.ErrUnanswered, err)
		}
		return receipt, e.explain(ctx, err)
	}
	return &journal.Errand{Session: e.Session, Send: send}
}

func (e *Editor) call(ctx context.Context, command string, input channel.Input, result channel.Result) error {
	ctx, cancel := context.WithTimeout(ctx, e.patience)
	defer cancel()
	return e.peer.Call(ctx, command, input, result)
}

// whenReady repeats an attempt that the editor would not begin.
func (e *Editor) whenReady(ctx context.Context, patience time.Duration, attempt func() error) error {
	deadline := time.Now().Add(patience)
	var reported channel.NotReady
	for pause := firstPoll; ctx.Err() == nil; pause = min(2*pause, slowestPoll) {
		err := attempt()
		reason, notReady := errors.AsType[channel.NotReady](err)
		if !notReady {
			return err
		}
		if time.Now().After(deadline) {
			return fault.New(contract.CodeTimeout, "editor: it was not ready within %v (last reason: %s), and nothing was changed", patience, string(reason)).
				Next("Repeat the call once that is over. A dialog has to be closed by the person.")
		}
		if reason != reported {
			reported = reason
			progress.Reportf(ctx, "Waiting for the editor: %s", string(reason))
		}
		time.Sleep(pause)
	}
	return ctx.Err()
}

// explain words the failure of a command that changed nothing.
func (e *Editor) explain(ctx context.Context, err error) error {
	switch {
	case !errors.Is(err, channel.ErrNoAnswer) && !errors.Is(err, channel.ErrNotSent):
		return err
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return fault.New(contract.CodeTimeout, "editor: it did not answer within %v, and nothing was changed", e.patience).Next("Repeat the call once it responds.")
	}
	return fault.Unavailable("editor: %w, and nothing was changed (%v)", errDropped, err).Next("Repeat the call. An editor that still runs reconnects within a second.")
}

// Receipt implements journal.Editor. The add-on serves requests in order and drops those of a lost
// connection, so an errand that has left no receipt by now never will.
func (b *Bridge) Receipt(session, token string) (*api.EditorReceipt, error) {
	editors, _ := b.current()
	e := find(editors, session)
	if e == nil {
		if slices.Contains(b.absent(editors), session) {
			return nil, errDropped
		}
		return nil, journal.ErrEditorGone
	}
	ctx, cancel := context.WithTimeout(b.life, receiptPatience)
	defer cancel()
	var answer api.BridgeReceiptResult
	if err := e.Ask(ctx, contract.CommandBridgeReceipt, &api.BridgeToken{Token: token}, &answer); err != nil || !answer.Receipt.Set {
		return nil, err
	}
	return &answer.Receipt.Value, nil
}
