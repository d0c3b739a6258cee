package main

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/aymanbagabas/go-udiff"
	"github.com/natefinch/atomic"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
	"godot-mcp/internal/setup"
)

// configFiles reads and writes the clients' files. One in the project is confined and journaled like
// any other there.
type configFiles struct {
	session *session
	root    *project.Root
	dryRun  bool
}

func (f configFiles) relative(path string) string {
	name, _ := filepath.Rel(f.root.Dir(), path)
	return filepath.ToSlash(name)
}

// read returns nil for a file that is not there.
func (f configFiles) read(client *setup.Client, path string) ([]byte, error) {
	if !client.PerProject() {
		content, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
		return content, refusedBySystem(err)
	}
	name, err := f.root.Resolve(f.relative(path))
	if err != nil {
		return nil, err
	}
	file, err := f.root.Read(name)
	if fault.Is(err, contract.CodeNotFound) {
		return nil, nil
	}
	return append([]byte{}, file.Data...), err
}

func (f configFiles) write(ctx context.Context, client *setup.Client, path string, before, after []byte) error {
	if !client.PerProject() {
		if f.dryRun {
			return nil
		}
		return refusedBySystem(replaceFile(path, after))
	}
	tool, arguments := contract.ToolFileCreate, map[string]any{"content": string(after)}
	if before != nil {
		tool, arguments = contract.ToolFilePatch, map[string]any{"expectedSha256": project.Sum(before), "change": arguments}
	}
	arguments["path"], arguments[contract.FieldDryRun] = f.relative(path), f.dryRun
	return f.session.ask(ctx, tool, arguments, nil)
}

// replaceFile writes through a link, which is how people keep their dotfiles, and keeps the mode.
func replaceFile(path string, content []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && info.Mode()&0o200 == 0 {
		return errors.New("the file is read-only")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(content))
}

func refusedBySystem(err error) error {
	if err == nil {
		return nil
	}
	return fault.Denied("%w", err).Next("Fix the permissions of the file and its folder.")
}

// difference has no context lines, since those may hold another server's keys.
func difference(path string, before, after []byte) string {
	diff, _ := udiff.ToUnified(path, path, string(before), udiff.Lines(string(before), string(after)), 0)
	return diff
}

// program is this binary by its name on PATH if it has one, since that outlasts an upgrade.
func program() string {
	self, _ := os.Executable()
	if named, err := exec.LookPath(filepath.Base(self)); err == nil {
		a, _ := os.Stat(self)
		if b, _ := os.Stat(named); os.SameFile(a, b) {
			return named
		}
	}
	return self
}

func flagValue(command []string, flag string) string {
	if i := slices.Index(command, flag); i >= 0 && i+1 < len(command) {
		return command[i+1]
	}
	return ""
}

var plainWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL\pN_./:,=+@-]+$`) })

// shellWords spells a command so that it can be pasted. A path on Windows has no double quote.
func shellWords(command []string) string {
	words := slices.Clone(command)
	for i, word := range words {
		switch {
		case plainWord().MatchString(filepath.ToSlash(word)):
		case runtime.GOOS == "windows":
			words[i] = `"` + word + `"`
		default:
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
