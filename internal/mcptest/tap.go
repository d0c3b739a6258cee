package mcptest

import (
	"context"

	"github.com/go-faster/jx"

	"godot-mcp/internal/bridge"
	"godot-mcp/internal/channel"
	"godot-mcp/internal/project"
	"godot-mcp/internal/workspace"
)

// Tap watches the commands that a server sends to real editors. Either function may be nil.
type Tap struct {
	Before func(command string)
	// After gets the JSON of each command that succeeded, with its result as the editor wrote it.
	After func(command string, input, result []byte)
}

// Tapping puts a tap on the server's connections to editors.
func (p *Project) Tapping(tap Tap) Option {
	p.t.Helper()
	root, err := project.Open(p.Dir)
	if err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() { _ = root.Close() })
	return func(c *workspace.Config) { c.Bridge.Transport = tappedTransport{bridge.Loopback(root), tap} }
}

type tappedTransport struct {
	bridge.Transport
	tap Tap
}

func (t tappedTransport) Open(accept func(bridge.Peer)) error {
	return t.Transport.Open(func(peer bridge.Peer) { accept(tappedPeer{peer, t.tap}) })
}

type tappedPeer struct {
	bridge.Peer
	tap Tap
}

func (p tappedPeer) Call(ctx context.Context, command string, input channel.Input, result channel.Result) error {
	if p.tap.Before != nil {
		p.tap.Before(command)
	}
	var answer rawResult
	if err := p.Peer.Call(ctx, command, input, &answer); err != nil {
		return err
	}
	if p.tap.After != nil {
		var sent jx.Encoder
		input.Encode(&sent)
		p.tap.After(command, sent.Bytes(), answer.json)
	}
	if result == nil {
		return nil
	}
	return result.Decode(jx.DecodeBytes(answer.json))
}

type rawResult struct{ json jx.Raw }

func (r *rawResult) Decode(d *jx.Decoder) (err error) {
	r.json, err = d.RawAppend(nil)
	return err
}
