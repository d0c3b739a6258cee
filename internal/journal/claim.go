package journal

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

var errReadOnly = fault.Denied("the read profile changes nothing").Next("Start godot-mcp with --profile editor.")

// Claim takes the journal for this process, without waiting for another to give it up, and settles
// what the last owner left unfinished.
func (j *Journal) Claim(ctx context.Context) error {
	if j.readOnly {
		return errReadOnly
	}
	if err := j.enter(ctx); err != nil {
		return err
	}
	defer j.leave()
	if err := j.own(0); err != nil {
		return err
	}
	// The claim stands either way, and the next write meets the same trouble and explains it.
	_, _ = j.home.settle()
	return nil
}

// IsBusy reports whether err says that another process has the journal.
func IsBusy(err error) bool { return errors.Is(err, errBusy) }

// IsOwned reports whether a live process has the journal. It creates nothing.
func IsOwned(root *project.Root) bool {
	if info, err := root.Disk().Lstat(lockFile); err != nil || !info.Mode().IsRegular() {
		return false
	}
	lock := flock.New(filepath.Join(root.Dir(), lockFile), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return !free && err == nil
}
