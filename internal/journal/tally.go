package journal

import (
	"fmt"
	"io"
	"os"
	"slices"

	"godot-mcp/internal/project"
)

// Badger takes a damaged log or manifest for one that a death cut short, and drops the rest without a
// word. The tally shows that: it is the serial of the last commit, written once that is durable. It is
// never synced, so it may be behind the database, or missing, but is never ahead of a sound one.

const (
	tallyFile = project.StateFolder + "/tally"
	// The serial stands twice, so that damage to the tally is not taken for damage to the database.
	tallyFormat = "%020d %020d\n"
)

// readTally gives 0 for one that is missing or damaged.
func readTally(disk *os.Root) uint64 {
	file, err := openRegular(disk, tallyFile)
	if err != nil {
		return 0
	}
	defer file.Close()
	var serial, again uint64
	if _, err := fmt.Fscanf(io.LimitReader(file, 64), tallyFormat, &serial, &again); err != nil || serial != again {
		return 0
	}
	return serial
}

// covers reports whether the ledger knows of the commit that a tally names.
func (l ledger) covers(tally uint64) bool {
	return tally <= l.Last && !slices.Contains(l.Unfinished, tally)
}

// openTally makes a new file, whatever was there.
func (h *home) openTally(serial uint64) (err error) {
	if err := h.disk.RemoveAll(tallyFile); err != nil {
		return err
	}
	if h.tally, err = h.disk.OpenFile(tallyFile, os.O_WRONLY|os.O_CREATE|os.O_EXCL, privateFile); err == nil {
		h.writeTally(serial)
	}
	return err
}

func (h *home) writeTally(serial uint64) {
	_, _ = h.tally.WriteAt(fmt.Appendf(nil, tallyFormat, serial, serial), 0) // It may be behind.
}
