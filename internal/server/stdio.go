package server

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/go-faster/jx"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
)

// How long the calls in flight get to answer once the input has ended.
const drainTime = 5 * time.Second

// ServeStream speaks MCP over a pair of streams until the input ends or ctx is done.
func (s *Server) ServeStream(ctx context.Context, in io.Reader, out io.Writer) error {
	defer s.jobs.cancelAll()
	screened, feed := io.Pipe()
	wire := &stream{out: out, parcels: &s.parcels, unanswered: map[string]func(){}, answered: make(chan struct{}, 1)}
	go func() {
		err := wire.forward(bufio.NewReaderSize(in, 64<<10), feed)
		wire.drain()
		feed.CloseWithError(err)
	}()
	err := s.mcpServer().Run(ctx, &mcp.IOTransport{Reader: screened, Writer: wire, MaxLineLength: -1})
	if ctx.Err() != nil || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// stream stands between the client and the SDK, which would end the connection at the first
// oversized or malformed line, and drop the answers still owed when the input ends.
type stream struct {
	writing sync.Mutex
	out     io.Writer
	parcels *parcels

	mu sync.Mutex
	// unanswered has, by each call's id, what drops its parcel.
	unanswered map[string]func()
	answered   chan struct{}

	batchesAllowed bool
}

func (s *stream) forward(in *bufio.Reader, feed io.Writer) error {
	for {
		line := &lineReader{in: in}
		data, err := io.ReadAll(io.LimitReader(line, contract.MaxRequestBytes+1))
		if err != nil {
			return err
		}
		if len(data) > contract.MaxRequestBytes {
			// The id may come last, so the rest is scanned as it is thrown away.
			id := idOf(jx.Decode(io.MultiReader(bytes.NewReader(data), line), 64<<10))
			if _, err := io.Copy(io.Discard, line); err != nil {
				return err
			}
			s.refuse(id, jsonrpc.CodeInvalidRequest, errRequestTooLarge)
		} else if data = bytes.TrimSpace(data); len(data) > 0 {
			if err := s.pass(data, feed); err != nil {
				return err
			}
		}
		if line.last {
			return io.EOF
		}
	}
}

// pass hands a line to the SDK, or answers it if the SDK could not take it.
func (s *stream) pass(line []byte, feed io.Writer) error {
	line, drop := s.parcels.wrap(line)
	requests, ok := s.screen(line)
	if !slices.ContainsFunc(requests, (*jsonrpc.Request).IsCall) {
		drop()
	}
	if !ok {
		return nil
	}
	for _, request := range requests {
		s.note(request, drop)
	}
	_, err := feed.Write(append(line, '\n'))
	return err
}

func (s *stream) screen(line []byte) (requests []*jsonrpc.Request, ok bool) {
	if !jx.Valid(line) {
		s.refuse(idOf(jx.DecodeBytes(line)), jsonrpc.CodeParseError, fault.Invalid("the line is not JSON").Next("Send one JSON-RPC message a line."))
		return nil, false
	}
	requests, err := s.requestsIn(line)
	if err != nil {
		s.refuse(idOf(jx.DecodeBytes(line)), jsonrpc.CodeInvalidRequest, fault.Invalid("%v", err).Next("Send one JSON-RPC 2.0 message a line."))
	}
	return requests, err == nil
}

func (s *stream) refuse(id jx.Raw, code int, cause error) {
	var message jx.Encoder
	message.Str(cause.Error())
	// A broken output ends the connection at the SDK's next write.
	_ = s.send(fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":%s}}`+"\n", id, code, message.Bytes()))
}

func (s *stream) send(line []byte) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	_, err := s.out.Write(line)
	return err
}

// Write takes one whole message from the SDK.
func (s *stream) Write(line []byte) (int, error) {
	err := s.send(line)
	s.settle(line)
	return len(line), err
}

func (s *stream) Close() error { return nil }

func (s *stream) drain() {
	deadline := time.After(drainTime)
	for s.owesAnswers() {
		select {
		case <-s.answered:
		case <-deadline:
			return
		}
	}
}

// lineReader reads one line, however long, without its line feed.
type lineReader struct {
	in          *bufio.Reader
	ended, last bool
}

func (r *lineReader) Read(into []byte) (int, error) {
	if r.ended {
		return 0, io.EOF
	}
	if _, err := r.in.Peek(1); err != nil {
		r.ended, r.last = true, true
		return 0, err
	}
	buffered, _ := r.in.Peek(min(r.in.Buffered(), len(into)))
	text, _, found := bytes.Cut(buffered, []byte{'\n'})
	n, used := copy(into, text), len(text)
	if r.ended = found; found {
		used++
	}
	_, err := r.in.Discard(used)
	return n, err
}
