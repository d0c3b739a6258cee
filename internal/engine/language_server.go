package engine

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/textproto"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// languageServer is an editor in recovery mode, which has a mirror for its project.
type languageServer struct {
	*private
	mirror     Mirror
	port       *reservedPort
	started    time.Time
	connection net.Conn
	replies    *textproto.Reader
}

var errNoAnswer = os.ErrDeadlineExceeded

// LongestScript leaves room for JSON's escapes in the 4 MiB that Godot takes in one message.
const LongestScript = 1 << 20

func startLanguageServer(life context.Context, godot Godot, mirror Mirror) (_ *languageServer, err error) {
	// Godot would not say which port it took, so it is given one. It listens only seconds later.
	s := &languageServer{mirror: mirror, started: time.Now()}
	if s.port, err = reservePort(); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			s.port.release()
		}
	}()
	_, port, _ := net.SplitHostPort(s.port.address())
	home, err := newHome(nil)
	if err != nil {
		return nil, err
	}
	for name, content := range mirror.Files {
		if err := writeIn(home.project(), name, content); err != nil {
			home.remove()
			return nil, err
		}
	}
	// The usual port of the debug adapter belongs to the person's own editor.
	s.private, err = godot.launchIn(life, home, false, "--editor", "--recovery-mode", "--language", "en", "--disable-crash-handler", "--lsp-port", port, "--dap-port", "0")
	if err != nil {
		return nil, err
	}
	go func() { _, _ = io.Copy(io.Discard, s.stdout) }()
	return s, nil
}

func writeIn(dir, name, content string) error {
	file := filepath.Join(dir, filepath.FromSlash(name))
	return errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(content), 0o600))
}

func (s *languageServer) stop() {
	if s.connection != nil {
		_ = s.connection.Close()
	}
	s.port.release()
	s.private.stop()
}

// canBecome reports whether the server still runs, and can be brought up to date. It has no way to
// forget a script.
func (s *languageServer) canBecome(mirror Mirror) bool {
	select {
	case <-s.exited:
		return false
	default:
	}
	for name := range s.mirror.Files {
		if _, kept := mirror.Files[name]; !kept && path.Ext(name) == ".gd" {
			return false
		}
	}
	return mirror.Globals == s.mirror.Globals
}

// connect waits for the editor, which listens once it has read the project.
func (s *languageServer) connect(ctx context.Context) error {
	const pause = 10 * time.Millisecond
	for s.connection == nil {
		if connection, err := new(net.Dialer).DialContext(ctx, "tcp", s.port.address()); err == nil {
			s.connection, s.replies = connection, textproto.NewReader(bufio.NewReader(connection))
			s.port.release()
			break
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.exited:
			return errors.Join(io.EOF, s.exit)
		case <-time.After(pause):
		}
		if time.Since(s.started) > checkerPatience {
			return errNoAnswer
		}
	}
	return nil
}

// diagnose gives, with an error, the diagnostics of the scripts that came before it.
func (s *languageServer) diagnose(mirror Mirror, scripts []Script) (found [][]Diagnostic, err error) {
	var messages []byte
	for name, content := range mirror.Files {
		if old, had := s.mirror.Files[name]; had && old == content {
			continue
		} else if had && path.Ext(name) == ".gd" {
			// This makes Godot drop what it knows of the script, and of those that use it.
			messages = s.notify(messages, "didSave", name, nil)
		}
		if err := writeIn(s.project, name, content); err != nil {
			return nil, err
		}
	}
	s.mirror = mirror
	for _, script := range scripts {
		messages = s.notify(s.notify(messages, "didOpen", script.Path, &script.Text), "didClose", script.Path, nil)
	}
	// All go at once, since Godot reads only once in a frame. A failure shows in the replies.
	go func() { _, _ = s.connection.Write(messages) }()
	for len(found) < len(scripts) {
		diagnostics, err := s.nextDiagnostics(scripts[len(found)].Path)
		if err != nil {
			return found, err
		}
		found = append(found, diagnostics)
	}
	return found, nil
}

func (s *languageServer) notify(messages []byte, method, name string, text *string) []byte {
	file := "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(s.project, name)), "/")
	document := map[string]any{"uri": (&url.URL{Scheme: "file", Path: file}).String()}
	if text != nil {
		document["languageId"], document["version"], document["text"] = "gdscript", 1, *text
	}
	return appendMessage(messages, map[string]any{"method": "textDocument/" + method, "params": map[string]any{"textDocument": document}})
}

func appendMessage(messages []byte, message map[string]any) []byte {
	message["jsonrpc"] = "2.0"
	body, _ := json.Marshal(message)
	return fmt.Appendf(messages, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

func (s *languageServer) nextDiagnostics(name string) ([]Diagnostic, error) {
	const warning = 2
	var published struct {
		Method string
		Params struct {
			URI         string
			Diagnostics []struct {
				Range    struct{ Start struct{ Line int } }
				Severity int
				Message  string
			}
		}
	}
	for published.Method != "textDocument/publishDiagnostics" {
		if err := s.receive(&published); err != nil {
			return nil, err
		}
	}
	if about, _ := url.PathUnescape(published.Params.URI); !strings.HasSuffix(about, "/"+name) || !strings.Contains(about, filepath.Base(s.home.dir)) {
		return nil, fmt.Errorf("it answered about %s", about)
	}
	var diagnostics []Diagnostic
	for _, d := range published.Params.Diagnostics {
		diagnostics = append(diagnostics, Diagnostic{Line: d.Range.Start.Line + 1, Warning: d.Severity == warning, Message: d.Message})
	}
	return diagnostics, nil
}

func (s *languageServer) receive(into any) error {
	_ = s.connection.SetReadDeadline(time.Now().Add(checkerPatience))
	header, err := s.replies.ReadMIMEHeader()
	if err != nil {
		return err
	}
	length, err := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
	if err != nil {
		return err
	}
	body, err := io.ReadAll(io.LimitReader(s.replies.R, length))
	if err != nil {
		return err
	}
	return json.Unmarshal(blankControls(body), into)
}

// blankControls mends JSON from Godot, which leaves control characters in strings as they are.
func blankControls(text []byte) []byte {
	for i, c := range text {
		if c < ' ' {
			text[i] = ' '
		}
	}
	return text
}
