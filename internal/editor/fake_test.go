package editor_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/go-faster/jx"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/bridge"
	"godot-mcp/internal/channel"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/workspace"
)

// office is a transport with no sockets, and the fake add-ons that use it.
type office struct {
	mu      sync.Mutex
	accept  func(bridge.Peer)
	editors map[string]*fake
}

func (o *office) Open(accept func(bridge.Peer)) error {
	o.mu.Lock()
	first, editors := o.accept == nil, maps.Clone(o.editors)
	o.accept = accept
	o.mu.Unlock()
	for _, session := range slices.Sorted(maps.Keys(editors)) {
		if first {
			editors[session].connect()
		}
	}
	return nil
}

func (o *office) Alive() []string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.Collect(maps.Keys(o.editors))
}

func (o *office) Refusal() string { return "" }

func (o *office) Close() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.accept = nil
	return nil
}

func (o *office) serve(p *mcptest.Project) *mcptest.Client {
	return p.Serve(func(c *workspace.Config) { c.Bridge = bridge.Options{Transport: o, Patience: 20 * time.Millisecond} })
}

// fake is an add-on. Each handler returns a reply as JSON, or nothing to leave the request unanswered.
type fake struct {
	office  *office
	session string

	mu       sync.Mutex
	line     *line
	handlers map[string]func(input args) string
	heard    map[string][]args
}

func (o *office) start(session string) *fake {
	f := &fake{office: o, session: session, handlers: map[string]func(args) string{}, heard: map[string][]args{}}
	f.answer(contract.CommandBridgeHeld, `{"held":[]}`)
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.editors == nil {
		o.editors = map[string]*fake{}
	}
	o.editors[session] = f
	return f
}

func (f *fake) on(command string, handler func(args) string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.handlers[command] = handler
}

func (f *fake) answer(command, result string) { f.on(command, func(args) string { return ok(result) }) }

func ok(result string) string { return `{"ok":true,"result":` + result + `}` }

func (f *fake) inputs(command string) []args {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.heard[command]
}

func (f *fake) connect() {
	f.mu.Lock()
	l := &line{fake: f, done: make(chan struct{})}
	f.line = l
	f.mu.Unlock()
	f.office.mu.Lock()
	accept := f.office.accept
	f.office.mu.Unlock()
	accept(l)
}

func (f *fake) disconnect() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.line != nil {
		f.line.Close("")
	}
}

func (f *fake) die() {
	f.disconnect()
	f.office.mu.Lock()
	defer f.office.mu.Unlock()
	delete(f.office.editors, f.session)
}

// line is one connection of a fake.
type line struct {
	*fake
	done    chan struct{}
	closing sync.Once
}

func (l *line) Hello() jx.Raw {
	return fmt.Appendf(nil, `{"session":%q,"godotVersion":"4.x","pluginVersion":"0.0.1"}`, l.session)
}

func (l *line) Done() <-chan struct{} { return l.done }

func (l *line) Close(string) { l.closing.Do(func() { close(l.done) }) }

func (l *line) Call(_ context.Context, command string, input channel.Input, result channel.Result) error {
	select {
	case <-l.done:
		return channel.ErrNotSent
	default:
	}
	var encoder jx.Encoder
	input.Encode(&encoder)
	var decoded args
	if err := json.Unmarshal(encoder.Bytes(), &decoded); err != nil {
		return err
	}
	l.mu.Lock()
	l.heard[command] = append(l.heard[command], decoded)
	handler := l.handlers[command]
	l.mu.Unlock()
	text := ok("{}")
	if handler != nil {
		text = handler(decoded)
	}
	var reply api.ChannelMessage
	if reply.UnmarshalJSON([]byte(text)) != nil {
		return channel.ErrNoAnswer
	}
	return channel.Unpack(reply, result)
}

// withFake serves the studio, with a fake editor that has other.tscn open.
func withFake(t *testing.T) (desk, *fake) {
	o := &office{}
	f := o.start("a")
	f.hold("res://other.tscn", "open_scene")
	return desk{Client: o.serve(mcptest.NewProject(t, studio)), T: t}, f
}

func (f *fake) hold(path, why string) {
	f.on(contract.CommandBridgeHeld, func(input args) string {
		if slices.Contains(input["paths"].([]any), any(path)) {
			return ok(fmt.Sprintf(`{"held":[{"path":%q,"why":%q}]}`, path, why))
		}
		return ok(`{"held":[]}`)
	})
}
