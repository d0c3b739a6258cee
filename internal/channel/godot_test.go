package channel

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-faster/jx"

	"godot-mcp/addon"
	"godot-mcp/gen/api"
	"godot-mcp/internal/testkit"
)

// startEcho runs the real dialler, and returns a function that waits for what it printed.
func startEcho(t *testing.T, dir, endpoint, secret string) (context.Context, func() string) {
	t.Helper()
	err := errors.Join(os.CopyFS(dir, addon.Channel), os.CopyFS(dir, os.DirFS("testdata")), os.WriteFile(filepath.Join(dir, "project.godot"), nil, 0o600))
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	var output bytes.Buffer
	cmd := testkit.GodotCommand(t, dir, "--script", "echo.gd", "--", endpoint, secret)
	cmd.Stdout, cmd.Stderr = &output, &output
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return ctx, func() string {
		_ = cmd.Wait()
		return output.String()
	}
}

func TestGodotDials(t *testing.T) {
	dir, events := t.TempDir(), 0
	l := listen(t, Config{Project: dir, OnEvent: func(string, jx.Raw) { events++ }})
	ctx, printed := startEcho(t, dir, l.Endpoint(), l.Secret())
	conn, err := l.Accept(ctx)
	if err != nil {
		t.Fatal(err, printed())
	}
	if hello := conn.Hello().String(); hello != `{"name":"echo"}` {
		t.Errorf("the hello is %s", hello)
	}
	// Past Godot's default buffers of 64 KB.
	sent := api.CommandError{Code: "é😀\x01", Message: strings.Repeat("large ", 200_000)}
	var got api.CommandError
	if err := conn.Call(ctx, "echo", &sent, &got); err != nil || got != sent || events != 1 {
		t.Errorf("got %q with %d bytes and %d events: %v", got.Code, len(got.Message), events, err)
	}
	conn.Close("enough")
	if text := printed(); !strings.Contains(text, "closed: enough") || strings.Contains(text, "ERROR") {
		t.Error(text)
	}
}

func TestGodotRefusesAServerWithoutTheSecret(t *testing.T) {
	_, printed := startEcho(t, t.TempDir(), listen(t, Config{}).Endpoint(), "stale")
	if text := printed(); !strings.Contains(text, "closed: the server gave no proof") {
		t.Error(text)
	}
}
