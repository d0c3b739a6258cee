package journal

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/dgraph-io/badger/v4"
	"github.com/go-faster/jx"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// The first byte of a key says what it holds. All but the last two go on with a transaction's serial.
const (
	kindHeader      = 'h'
	kindEffect      = 'e' // then the number of a piece
	kindResult      = 'r'
	kindIdempotency = 'i' // then the id; holds the key of the header
	kindLedger      = 'l'

	idFormat = "tx-%d-%04x"
	// Badger refuses a value that is larger than a log file.
	pieceBytes = 4 << 20
)

// ledger is the state of the journal as a whole, rewritten with every record.
type ledger struct {
	Last       uint64    `json:"last"`
	Dropped    uint64    `json:"dropped,omitempty"` // the serials up to this one are pruned
	Unfinished []uint64  `json:"unfinished,omitempty"`
	Pruned     time.Time `json:"pruned,omitzero"`
	Grown      int64     `json:"grown,omitempty"`  // bytes added since then
	Notice     string    `json:"notice,omitempty"` // for the result of the next write
}

// record is a value to put under a key. A nil value deletes it.
type record struct{ key, value []byte }

func keyOf(kind byte, serial uint64) []byte {
	return binary.BigEndian.AppendUint64([]byte{kind}, serial)
}

func pieceKey(serial uint64, piece uint32) []byte {
	return binary.BigEndian.AppendUint32(keyOf(kindEffect, serial), piece)
}

func idempotencyKey(id string) []byte { return append([]byte{kindIdempotency}, id...) }

func serialOf(id string) (serial uint64, ok bool) {
	var salt int
	_, err := fmt.Sscanf(id, "tx-%d-%x", &serial, &salt)
	return serial, err == nil
}

// bodyOf returns the records of what a transaction does and answers, and their size.
func bodyOf(tx *transaction, result *api.WriteResult) (records []record, size int) {
	var encodedResult jx.Encoder
	result.Encode(&encodedResult)
	records = []record{{keyOf(kindResult, tx.Serial), encodedResult.Bytes()}}
	encodedEffect := encode(tx.effect)
	for i, piece := range slices.Collect(slices.Chunk(encodedEffect, pieceBytes)) {
		records = append(records, record{pieceKey(tx.Serial, uint32(i)), piece})
	}
	return records, len(encodedEffect) + len(encodedResult.Bytes())
}

func (h *home) recordIntent(tx *transaction, result *api.WriteResult) error {
	tx.State = api.TransactionStatePending
	records, size := bodyOf(tx, result)
	records = append(records,
		record{keyOf(kindHeader, tx.Serial), encode(tx.header)},
		record{idempotencyKey(tx.IdempotencyID), keyOf(kindHeader, tx.Serial)},
	)
	if err := errors.Join(h.reach(stepIntent, tx.ID), h.requireSpace(size)); err != nil {
		return err
	}
	next := h.ledger
	next.Last, next.Unfinished = tx.Serial, append(slices.Clone(next.Unfinished), tx.Serial)
	next.Grown += int64(size)
	return h.put(next, records)
}

// recordOutcome also closes, in the same record, the quarantines that a committed transaction resolves.
func (h *home) recordOutcome(head header, state api.TransactionState, records ...record) error {
	head.State = state
	records = append(records, record{keyOf(kindHeader, head.Serial), encode(head)})
	next := h.ledger
	switch state {
	case api.TransactionStateAborted, api.TransactionStateUnresolved:
		next.Unfinished = slices.DeleteFunc(slices.Clone(next.Unfinished), func(serial uint64) bool { return serial == head.Serial })
	case api.TransactionStateCommitted:
		next.Unfinished, next.Notice = nil, ""
		for _, serial := range h.ledger.Unfinished {
			if serial == head.Serial {
				continue
			}
			stuck, err := h.load(serial)
			if err != nil {
				return err
			}
			stuck.State, stuck.Resolution = api.TransactionStateResolved, api.JournalResolveInputResolutionKeep
			if stuck.ID == head.Resolves {
				stuck.Resolution = head.Resolution
			}
			records = append(records, record{keyOf(kindHeader, serial), encode(stuck.header)})
		}
	}
	// Another program may have filled the disk since the intent. Half of the reserve is for this.
	if err := errors.Join(h.reach(stepOutcome, head.ID), h.requireSpace(-reserveBytes/2)); err != nil {
		return err
	}
	return h.put(next, records)
}

// put writes the ledger and the records durably, all or none.
func (h *home) put(next ledger, records []record) error {
	next.Grown += h.grown.Swap(0)
	err := h.db.Update(func(txn *badger.Txn) (err error) {
		for _, r := range records {
			if r.value == nil {
				err = errors.Join(err, txn.Delete(r.key))
			} else {
				err = errors.Join(err, txn.Set(r.key, r.value))
			}
		}
		return errors.Join(err, txn.Set([]byte{kindLedger}, encode(next)))
	})
	if err == nil {
		err = flushLogs(h.absolute(databaseFolder))
	}
	if h.failed = err != nil; !h.failed {
		h.ledger = next
		h.writeTally()
	}
	return err
}

// loadLedger reads the unfinished transactions too, so that damage to them shows at once.
func (h *home) loadLedger(tally uint64) error {
	h.ledger = ledger{}
	if _, err := h.decode([]byte{kindLedger}, &h.ledger); err != nil {
		return err
	}
	// A new history has nothing to prune, so its first write leaves no work behind its answer.
	if h.ledger.Last == 0 {
		h.ledger.Pruned = time.Now().UTC()
	}
	// Where the latest ledger is in a damaged block, Badger answers with an older one.
	var version uint64
	_ = h.db.View(func(txn *badger.Txn) error {
		item, err := txn.Get([]byte{kindLedger})
		if err == nil {
			version = item.Version()
		}
		return err
	})
	if version < max(tally, h.db.MaxVersion()) {
		return h.damage(errors.New("its latest records are lost"))
	}
	if oldest, err := h.headerOf(h.ledger.Dropped + 1); oldest == nil && h.ledger.Last > 0 {
		return h.damage(errors.Join(errors.New("its oldest records are lost"), err))
	}
	for _, serial := range h.ledger.Unfinished {
		if tx, err := h.load(serial); err != nil {
			return err
		} else if serial > h.ledger.Last || tx.State != api.TransactionStatePending && tx.State != api.TransactionStateQuarantined {
			return h.damage(fmt.Errorf("transaction %d is both finished and unfinished", serial))
		}
	}
	return nil
}

func (h *home) load(serial uint64) (*transaction, error) {
	head, err := h.headerOf(serial)
	if err != nil {
		return nil, err
	}
	var encoded []byte
	if err := h.eachEffect(serial, func(found uint64, pieces []byte) (bool, error) {
		if found == serial {
			encoded = pieces
		}
		return false, nil
	}); err != nil {
		return nil, err
	}
	tx := &transaction{}
	if head != nil {
		tx.header = *head
	}
	if json.Unmarshal(encoded, &tx.effect) != nil || !tx.wellFormed(serial) {
		return nil, h.damage(fmt.Errorf("transaction %d is malformed", serial))
	}
	return tx, nil
}

// headerOf returns nil if there is no such transaction, as byIdempotencyID does.
func (h *home) headerOf(serial uint64) (*header, error) { return h.headerAt(keyOf(kindHeader, serial)) }

func (h *home) byIdempotencyID(id string) (*header, error) {
	key, err := h.get(idempotencyKey(id))
	if len(key) == 0 || err != nil {
		return nil, err
	}
	return h.headerAt(key)
}

func (h *home) headerAt(key []byte) (*header, error) {
	head := &header{}
	if found, err := h.decode(key, head); !found {
		return nil, err
	}
	return head, nil
}

func (h *home) resultOf(serial uint64) (*api.WriteResult, error) {
	result := &api.WriteResult{}
	if found, err := h.decode(keyOf(kindResult, serial), result); !found {
		return nil, h.damage(errors.Join(fmt.Errorf("transaction %d has no result", serial), err))
	}
	return result, nil
}

// eachEffect visits the encoded effects from the newest serial down, while visit asks for more.
// Badger passes over a damaged block without a word, which shows as a gap in the serials.
func (h *home) eachEffect(newest uint64, visit func(serial uint64, encoded []byte) (more bool, err error)) error {
	return h.db.View(func(txn *badger.Txn) error {
		cursor := txn.NewIterator(badger.IteratorOptions{Reverse: true, Prefix: []byte{kindEffect}})
		defer cursor.Close()
		const keyBytes = 1 + 8 + 4
		var encoded []byte
		due := min(newest, h.ledger.Last)
		for cursor.Seek(pieceKey(newest, math.MaxUint32)); cursor.Valid(); cursor.Next() {
			key := cursor.Item().Key()
			piece, err := cursor.Item().ValueCopy(nil)
			if err != nil || len(key) != keyBytes {
				return h.damage(errors.Join(fmt.Errorf("record %q is malformed", key), err))
			}
			if encoded = append(piece, encoded...); binary.BigEndian.Uint32(key[keyBytes-4:]) > 0 {
				continue
			}
			if binary.BigEndian.Uint64(key[1:]) != due {
				break
			}
			if more, err := visit(due, encoded); !more {
				return err
			}
			encoded, due = nil, due-1
		}
		if due > h.ledger.Dropped {
			return h.damage(fmt.Errorf("transaction %d is lost", due))
		}
		return nil
	})
}

func (h *home) decode(key []byte, into any) (found bool, err error) {
	value, err := h.get(key)
	if value == nil || err != nil {
		return false, err
	}
	if err := json.Unmarshal(value, into); err != nil {
		return false, h.damage(err)
	}
	return true, nil
}

func (h *home) get(key []byte) (value []byte, err error) {
	err = h.db.View(func(txn *badger.Txn) error {
		item, err := txn.Get(key)
		if err == nil {
			value, err = item.ValueCopy(nil)
		}
		return err
	})
	if err != nil && !errors.Is(err, badger.ErrKeyNotFound) {
		return nil, h.damage(err)
	}
	return value, nil
}

// damage marks the database to be set aside by the next write.
func (h *home) damage(cause error) error {
	h.damaged = true
	return damagedJournal(cause)
}

func damagedJournal(cause error) error {
	return fault.Unavailable("project: the journal is damaged (%.200v), and no project file was changed", cause).
		Next("Repeat the call. If it fails again, delete %s/, which holds only the history of writes.", project.StateFolder)
}

// encode is for the package's own records, which hold nothing that JSON cannot.
func encode(value any) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return encoded
}
