//go:build !linux

package engine

import (
	"errors"
	"os"
)

// abort does nothing here, where a crash would show the user a dialog.
func abort(*os.Process) error { return errors.ErrUnsupported }
