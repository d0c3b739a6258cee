// Package bridge is the server's side of the connection to the person's editors.
//
// The newest editor is served. Older ones stay connected and wait, so that a write can still ask
// them what they hold.
package bridge

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/go-faster/jx"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/channel"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/progress"
	"godot-mcp/internal/project"
)

const (
	connectPatience = 10 * time.Second
	answerPatience  = 40 * time.Second
	// An editor that dies says nothing, so a wait for one looks at its sign this often.
	signInterval = 100 * time.Millisecond
)

// Peer is one editor's connection. A *channel.Conn is one.
type Peer interface {
	Hello() jx.Raw
	Call(ctx context.Context, command string, input channel.Input, result channel.Result) error
	Done() <-chan struct{}
	Close(reason string)
}

// Transport is how editors are found.
type Transport interface {
	// Open lets editors connect, and gives each to accept. It may be called again.
	Open(accept func(Peer)) error
	// Alive returns the sessions of the editors that run, whether or not they are connected.
	Alive() []string
	// Refusal says why an editor was last turned away, if one was.
	Refusal() string
	Close() error
}

// Options replace the defaults.
type Options struct {
	Transport Transport
	// Patience bounds each wait for an editor.
	Patience time.Duration
}

// Bridge is safe for concurrent use.
type Bridge struct {
	root      *project.Root
	options   Options
	transport Transport
	connected func(context.Context)
	life      context.Context
	end       context.CancelFunc
	tasks     sync.WaitGroup

	mu      sync.Mutex
	started bool
	// editors runs from the oldest to the newest, and changed is closed when it changes.
	editors []*Editor
	changed chan struct{}
	// guarded are the editors that let the write in progress go ahead, and owed is what each session
	// has yet to take up.
	guarded      []*Editor
	owed         map[string][]api.FileChange
	settingsTime time.Time
}

// New touches nothing. connected is called whenever an editor has connected.
func New(root *project.Root, options Options, connected func(context.Context)) *Bridge {
	b := &Bridge{
		root: root, options: options, transport: options.Transport, connected: connected,
		changed: make(chan struct{}), owed: map[string][]api.FileChange{},
	}
	if b.transport == nil {
		b.transport = Loopback(root)
	}
	b.life, b.end = context.WithCancel(context.Background())
	return b
}

// Start lets editors connect. Only the process that has the journal may call it, and may do so again.
func (b *Bridge) Start() error {
	b.mu.Lock()
	b.started = true
	b.mu.Unlock()
	if err := b.transport.Open(b.admit); err != nil {
		return fault.Unavailable("editor: the server cannot offer a connection: %w", err).Next("Remove the cause, then repeat the call.")
	}
	return nil
}

// Started reports whether editors can connect to this process.
func (b *Bridge) Started() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.started
}

// Close ends the connections.
func (b *Bridge) Close() error {
	b.mu.Lock()
	b.end()
	b.mu.Unlock()
	defer b.tasks.Wait()
	return b.transport.Close()
}

func (b *Bridge) admit(peer Peer) {
	e := &Editor{peer: peer, patience: cmp.Or(b.options.Patience, answerPatience), told: make(chan struct{})}
	b.mu.Lock()
	defer b.mu.Unlock()
	if e.Decode(jx.DecodeBytes(peer.Hello())) != nil || b.life.Err() != nil {
		peer.Close("the server did not take the greeting")
		return
	}
	b.editors = append(slices.DeleteFunc(slices.Clone(b.editors), func(old *Editor) bool {
		if old.Session == e.Session {
			go old.peer.Close("this editor has connected again")
		}
		return old.Session == e.Session
	}), e)
	b.announce()
	b.tasks.Go(func() { b.attend(e) })
}

// attend brings an editor up to date, and drops it when its connection ends.
func (b *Bridge) attend(e *Editor) {
	b.pay(b.life, e)
	close(e.told)
	b.tasks.Go(func() { b.connected(b.life) })
	for served, first := false, true; ; first = false {
		editors, changed := b.current()
		if now := len(editors) > 0 && editors[len(editors)-1] == e; now != served || first {
			served = now
			_ = e.Ask(b.life, contract.CommandBridgeRole, &api.BridgeRoleInput{Served: served}, nil) // only its dock shows this
		}
		select {
		case <-changed:
		case <-b.life.Done():
			return
		case <-e.peer.Done():
			b.mu.Lock()
			defer b.mu.Unlock()
			b.editors = slices.DeleteFunc(slices.Clone(b.editors), func(other *Editor) bool { return other == e })
			b.announce()
			return
		}
	}
}

func (b *Bridge) announce() {
	close(b.changed)
	b.changed = make(chan struct{})
}

func (b *Bridge) current() ([]*Editor, <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(b.editors), (*Editor).lost), b.changed
}

// Seen returns how many editors are alive, and how many are connected. It does not wait.
func (b *Bridge) Seen() (alive, connected int) {
	editors, _ := b.current()
	return len(editors) + len(b.absent(editors)), len(editors)
}

func (b *Bridge) absent(editors []*Editor) []string {
	return slices.DeleteFunc(b.transport.Alive(), func(session string) bool { return find(editors, session) != nil })
}

func find(editors []*Editor, session string) *Editor {
	if i := slices.IndexFunc(editors, func(e *Editor) bool { return e.Session == session }); i >= 0 {
		return editors[i]
	}
	return nil
}

// gather waits until every editor that is alive has connected, and returns them even if some have not.
func (b *Bridge) gather(ctx context.Context) ([]*Editor, error) {
	patience := cmp.Or(b.options.Patience, connectPatience)
	deadline := time.Now().Add(patience)
	for first := true; ; first = false {
		editors, changed := b.current()
		if len(b.absent(editors)) == 0 {
			return editors, nil
		}
		if first {
			progress.Reportf(ctx, "Waiting for the open editor to connect")
		}
		if time.Now().After(deadline) {
			return editors, fault.Unavailable("editor: an editor has this project open, and did not connect within %v%s", patience, b.refusal()).
				Next("It may be starting or importing, so repeat the call. Otherwise look at its MCP dock, run %s and restart it, or close it.", contract.ToolEditorAddonUpdate)
		}
		select {
		case <-changed:
		case <-time.After(min(signInterval, patience)):
		case <-ctx.Done():
			return editors, fault.From(ctx.Err())
		}
	}
}

func (b *Bridge) refusal() string {
	if reason := b.transport.Refusal(); reason != "" {
		return ": " + reason
	}
	return ""
}

// Await gives the editors that are alive some time to connect.
func (b *Bridge) Await(ctx context.Context) {
	if b.Start() == nil {
		_, _ = b.gather(ctx)
	}
}

// Find returns the editor that is served, or nil if none is alive.
func (b *Bridge) Find(ctx context.Context) (*Editor, error) {
	editors, _ := b.current()
	var err error
	if len(editors) == 0 {
		editors, err = b.gather(ctx)
	}
	if len(editors) == 0 {
		return nil, err
	}
	return editors[len(editors)-1], nil
}

// Editor returns the editor that is served, or `unavailable`.
func (b *Bridge) Editor(ctx context.Context) (*Editor, error) {
	e, err := b.Find(ctx)
	if e == nil && err == nil {
		return nil, fault.Unavailable("editor: no editor is connected").
			Next(`Open the project in Godot 4.4 or later with the add-on enabled: %s {"enable":true} installs it. Scenes can be read and changed without an editor.`, contract.ToolEditorAddonInstall)
	}
	return e, err
}
