package journal

import (
	"bytes"
	"context"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"time"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/paging"
	"godot-mcp/internal/project"
)

const (
	defaultPageSize  = 20
	listedFilesChars = 4000
)

// List returns a page of the history, newest first. It takes no lock, so it also works in the read
// profile and beside another process.
func (j *Journal) List(ctx context.Context, input *api.JournalListInput) (*api.JournalListResult, error) {
	var only project.Path
	var err error
	if given, ok := input.Path.Get(); ok {
		if only, err = j.root.Resolve(given); err != nil {
			return nil, fault.At(err, "path")
		}
	}
	newest := uint64(math.MaxUint64)
	if cursor, ok := input.Cursor.Get(); ok {
		if newest, err = strconv.ParseUint(cursor, 10, 64); err != nil {
			return nil, fault.Invalid("cursor: %.80q is not a cursor", cursor).Next("Pass the nextCursor of the page before, or leave it out.")
		}
	}
	page := &api.JournalListResult{Transactions: []api.Transaction{}}
	err = j.inspect(ctx, func(h *home) error {
		if h == nil {
			return nil
		}
		if h == j.home {
			if _, err := h.settle(); err != nil {
				return err
			}
		}
		if h.ledger.Notice != "" {
			page.Notes = shortNotes([]string{h.ledger.Notice})
		}
		return h.fill(page, newest, input.Limit.Or(defaultPageSize), only)
	})
	if err != nil {
		return nil, err
	}
	return page, nil
}

func (h *home) fill(page *api.JournalListResult, newest uint64, limit int, only project.Path) error {
	quoted, err := json.Marshal(only)
	if err != nil {
		return err
	}
	room := resultRoom
	return h.eachEffect(newest, func(serial uint64, encoded []byte) (more bool, err error) {
		// Searching the bytes first spares decoding a long history.
		if only != "" && !bytes.Contains(encoded, quoted) {
			return true, nil
		}
		tx, err := h.load(serial)
		if err != nil {
			return false, err
		}
		if only != "" && !slices.ContainsFunc(tx.Files, func(s slot) bool { return s.Path == only }) {
			return true, nil
		}
		entry := tx.entry()
		if room -= paging.Size(&entry); len(page.Transactions) >= limit || room < 0 && len(page.Transactions) > 0 {
			page.NextCursor = api.NewOptString(strconv.FormatUint(serial, 10))
			return false, nil
		}
		page.Transactions = append(page.Transactions, entry)
		return true, nil
	})
}

func (tx *transaction) entry() api.Transaction {
	entry := api.Transaction{
		TransactionId: tx.ID,
		IdempotencyId: tx.IdempotencyID,
		Tool:          tx.Tool,
		Time:          tx.Time.Format(time.RFC3339),
		State:         tx.State,
		Reverts:       api.NonEmpty(tx.Reverts),
		Resolves:      api.NonEmpty(tx.Resolves),
	}
	changes := fileChanges(tx.actions())
	entry.Files, _ = fitting(changes, listedFilesChars, sizeOfChange)
	entry.OmittedFiles = omitted(entry.OmittedFiles, len(changes)-len(entry.Files))
	return entry
}
