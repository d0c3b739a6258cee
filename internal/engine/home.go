package engine

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// home is the temporary folder of one private Godot: its project, and its config, data and cache.
type home struct {
	dir  string
	lock *flock.Flock
}

const (
	homePattern = "godot-mcp-private-*"
	homeLock    = "in-use"

	// A release build of Godot would hold back what it prints, and any would write a log file.
	privateSettings = `config_version=5

[application]

config/name="godot-mcp"
run/flush_stdout_on_print=true

[debug]

file_logging/enable_file_logging.pc=false
`
)

func newHome(files fs.FS) (*home, error) {
	sweepHomes()
	dir, err := os.MkdirTemp("", homePattern)
	if err != nil {
		return nil, err
	}
	h := &home{dir: dir, lock: flock.New(filepath.Join(dir, homeLock))}
	err = errors.Join(
		h.lock.Lock(),
		os.Mkdir(h.project(), 0o700),
		os.WriteFile(filepath.Join(h.project(), "project.godot"), []byte(privateSettings), 0o600),
	)
	if err == nil && files != nil {
		err = os.CopyFS(h.project(), files)
	}
	if err != nil {
		h.remove()
		return nil, err
	}
	return h, nil
}

func (h *home) project() string { return filepath.Join(h.dir, "project") }

// environment keeps Godot out of the user's own folders, and the add-on from dialling.
func (h *home) environment() []string {
	folders := []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"}
	switch runtime.GOOS {
	case "windows":
		folders = []string{"APPDATA", "LOCALAPPDATA"}
	case "darwin":
		folders = []string{"HOME"}
	}
	environment := append(os.Environ(), "GODOT_MCP_CHILD=1")
	for _, variable := range folders {
		environment = append(environment, variable+"="+h.dir)
	}
	return environment
}

func (h *home) remove() {
	_ = h.lock.Unlock()
	_ = os.RemoveAll(h.dir)
}

// sweepHomes removes the folders of servers that were killed.
func sweepHomes() {
	locks, _ := filepath.Glob(filepath.Join(os.TempDir(), homePattern, homeLock))
	for _, path := range locks {
		// A lock file exists for a moment before it is locked.
		if info, err := os.Stat(path); err != nil || time.Since(info.ModTime()) < time.Minute {
			continue
		}
		left := home{dir: filepath.Dir(path), lock: flock.New(path)}
		if free, _ := left.lock.TryLock(); free {
			left.remove()
		}
	}
}
