package channel

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/go-faster/jx"
	"github.com/gorilla/websocket"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/engine"
	"godot-mcp/internal/fault"
)

var (
	// ErrNotSent is wrapped by the error of a call that the peer cannot have seen.
	ErrNotSent = errors.New("the request was not sent")
	// ErrNoAnswer is wrapped by the error of a call that the peer may have carried out.
	ErrNoAnswer = errors.New("the request was sent, and no answer came")

	heartbeat = []byte("{}")
)

// NotReady is a peer's answer that it cannot begin a command yet. It holds the reason's token.
type NotReady string

func (n NotReady) Error() string { return "not ready: " + string(n) }

type (
	// Input is a command's generated input type.
	Input interface{ Encode(*jx.Encoder) }
	// Result is a command's generated result type.
	Result interface{ Decode(*jx.Decoder) error }
)

// Conn is one proven peer. It is safe for concurrent use.
type Conn struct {
	socket  *websocket.Conn
	hello   jx.Raw
	config  Config
	done    chan struct{}
	cause   error // set before done is closed
	writing sync.Mutex

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan api.ChannelMessage
}

func newConn(socket *websocket.Conn, hello jx.Raw, config Config) *Conn {
	return &Conn{socket: socket, hello: hello, config: config, done: make(chan struct{}), waiting: map[int]chan api.ChannelMessage{}}
}

// Hello is what the peer said of itself when it connected.
func (c *Conn) Hello() jx.Raw { return c.hello }

// Done is closed when the connection has ended.
func (c *Conn) Done() <-chan struct{} { return c.done }

// Close tells the peer a reason of at most 123 bytes, and ends the connection soon after.
func (c *Conn) Close(reason string) {
	dismiss(c.socket, reason)
	time.AfterFunc(closingTime, func() { _ = c.socket.Close() })
}

// Call runs a command. The peer's refusal is a *fault.Error or NotReady; any other error wraps
// ErrNotSent or ErrNoAnswer, and its cause. result may be nil.
func (c *Conn) Call(ctx context.Context, command string, input Input, result Result) error {
	id, replies := c.expect()
	defer c.forget(id)
	var params, request jx.Encoder
	input.Encode(&params)
	(&api.ChannelRequest{ID: id, Command: command, Params: params.Bytes()}).Encode(&request)
	text := engine.ExactJSON(request.Bytes())
	if len(text) > contract.MaxMessageBytes {
		return fault.Invalid("the message to Godot has %d bytes, and the limit is %d", len(text), contract.MaxMessageBytes).Next("Ask for less in one call.")
	}
	err := ctx.Err()
	if err == nil {
		err = c.write(text)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotSent, err)
	}
	select {
	case reply := <-replies:
		return Unpack(reply, result)
	case <-ctx.Done():
		err = ctx.Err()
	case <-c.done:
		err = c.cause
	}
	if len(replies) > 0 {
		return Unpack(<-replies, result)
	}
	return fmt.Errorf("%w: %w", ErrNoAnswer, err)
}

// Unpack decodes a reply's result, or returns its error as Call does.
func Unpack(reply api.ChannelMessage, result Result) error {
	failure, failed := reply.Error.Get()
	switch {
	case failure.NotReady.Set:
		return NotReady(failure.NotReady.Value)
	case failed:
		return fault.New(contract.Code(failure.Code), "%s", failure.Message).Next("%s", failure.Next.Value)
	case result == nil:
		return nil
	}
	if err := result.Decode(jx.DecodeBytes(reply.Result)); err != nil {
		return fmt.Errorf("%w that could be read: %w", ErrNoAnswer, err)
	}
	return nil
}

func (c *Conn) expect() (int, chan api.ChannelMessage) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	c.waiting[c.lastID] = make(chan api.ChannelMessage, 1)
	return c.lastID, c.waiting[c.lastID]
}

func (c *Conn) forget(id int) chan api.ChannelMessage {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer delete(c.waiting, id)
	return c.waiting[id]
}

// write fails only if the peer did not get the whole message.
func (c *Conn) write(text []byte) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	_ = c.socket.SetWriteDeadline(time.Now().Add(contract.MaxSilenceSeconds * time.Second))
	return c.socket.WriteMessage(websocket.TextMessage, text)
}

func (c *Conn) run() {
	if c.config.Heartbeat > 0 {
		go c.beat()
	}
	for c.cause == nil {
		c.cause = c.receive()
	}
	_ = c.socket.Close()
	close(c.done)
}

func (c *Conn) receive() error {
	if c.config.Heartbeat > 0 {
		_ = c.socket.SetReadDeadline(time.Now().Add(c.config.Silence))
	}
	_, text, err := c.socket.ReadMessage()
	if err != nil {
		return err
	}
	var message api.ChannelMessage
	if err := message.Decode(jx.DecodeBytes(text)); err != nil {
		return fmt.Errorf("the peer sent a malformed message: %w", err)
	}
	if message.Event.Set && c.config.OnEvent != nil {
		c.config.OnEvent(message.Event.Value, message.Data)
	} else if replies := c.forget(message.ID.Value); replies != nil {
		replies <- message
	}
	return nil
}

func (c *Conn) beat() {
	ticker := time.NewTicker(c.config.Heartbeat)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			_ = c.write(heartbeat) // the reader finds out that the connection is broken
		case <-c.done:
			return
		}
	}
}
