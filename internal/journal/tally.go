package journal

import (
	"fmt"
	"os"

	"godot-mcp/internal/project"
)

// Badger takes a damaged log or manifest for one that a death cut short, and drops the rest without a
// word. The tally shows that: it is the database's latest version, written once that is durable. It is
// never synced, so it may be behind the database, or missing, but is never ahead of a sound one.

const (
	tallyFile = project.StateFolder + "/tally"
	// The version stands twice, so that damage to the tally is not taken for damage to the database.
	tallyFormat = "%020d %020d\n"
)

// readTally gives 0 for one that is missing or damaged.
func readTally(root *project.Root) uint64 {
	text, _ := root.ReadOwn(tallyFile)
	var version, again uint64
	if _, err := fmt.Sscanf(string(text), tallyFormat, &version, &again); err != nil || version != again {
		return 0
	}
	return version
}

// openTally makes a new file, whatever was there.
func (h *home) openTally() (err error) {
	if err := h.disk.RemoveAll(tallyFile); err != nil {
		return err
	}
	if h.tally, err = h.disk.OpenFile(tallyFile, os.O_WRONLY|os.O_CREATE|os.O_EXCL, privateFile); err == nil {
		h.writeTally()
	}
	return err
}

func (h *home) writeTally() {
	version := h.db.MaxVersion()
	_, _ = h.tally.WriteAt(fmt.Appendf(nil, tallyFormat, version, version), 0) // It may be behind.
}
