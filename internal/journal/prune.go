package journal

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"time"
)

// budget is what the journal may keep, and how often it checks.
type budget struct {
	age          time.Duration
	transactions uint64
	contentBytes int64
	everyBytes   int64
	every        time.Duration
}

var defaultBudget = budget{
	age:          30 * 24 * time.Hour,
	transactions: 100_000,
	contentBytes: 512 << 20,
	everyBytes:   64 << 20,
	every:        24 * time.Hour,
}

const (
	// A write waits for at most one batch.
	pruneBatch = 64
	// Each kept content takes at least one block of the disk.
	blockBytes = 4 << 10
	// The share of a value log that must be dead for it to be rewritten.
	deadShare = 0.5
)

// pruneIfDue starts pruning in the background. The caller has the turn.
func (j *Journal) pruneIfDue() {
	h := j.home
	if h.pruning || h.ledger.Grown < j.budget.everyBytes && time.Since(h.ledger.Pruned).Abs() < j.budget.every {
		return
	}
	h.pruning = true
	j.pruning.Go(func() {
		j.prune(h)
		j.turn <- struct{}{}
		defer j.leave()
		h.pruning = false
	})
}

// prune gives up at the first failure: it stays due, and starts again after the next write.
func (j *Journal) prune(h *home) {
	// Nothing goes while a transaction is unfinished, since settling it may need any content.
	inTurn := func(work func() error) bool {
		j.turn <- struct{}{}
		defer j.leave()
		return j.home == h && h.usable() && len(h.ledger.Unfinished) == 0 && h.requireSpace(0) == nil && work() == nil
	}
	oldest := time.Now().Add(-j.budget.age)
	for more := true; more; {
		if !inTurn(func() (err error) { more, err = h.dropTransactions(oldest, j.budget.transactions); return err }) {
			return
		}
	}
	surplus, err := h.surplusContents(oldest, j.budget.contentBytes)
	if err != nil {
		return
	}
	var spared map[string]bool
	var sparedAt uint64
	for batch := range slices.Chunk(surplus, pruneBatch) {
		if !inTurn(func() (err error) {
			if sparedAt != h.ledger.Last {
				spared, err = h.neededByLatest()
				sparedAt = h.ledger.Last
			}
			if err != nil {
				return err
			}
			return h.dropContents(batch, spared)
		}) {
			return
		}
	}
	inTurn(func() error {
		_ = h.db.RunValueLogGC(deadShare) // its usual error says that there was nothing to do
		next := h.ledger
		next.Pruned, next.Grown = time.Now().UTC(), 0
		return h.put(next, nil)
	})
}

// dropTransactions forgets one batch of the oldest transactions, and reports whether more may be due.
func (h *home) dropTransactions(oldest time.Time, most uint64) (more bool, err error) {
	next := h.ledger
	var drops []record
	for ; next.Dropped+1 < next.Last && next.Dropped < h.ledger.Dropped+pruneBatch; next.Dropped++ {
		serial := next.Dropped + 1
		head, err := h.headerOf(serial)
		if head == nil || err != nil {
			return false, err
		}
		if next.Last-serial < most && head.Time.After(oldest) {
			break
		}
		drops = append(drops, record{key: keyOf(kindHeader, serial)}, record{key: keyOf(kindResult, serial)})
		// The id of an aborted transaction may have passed to its retry.
		if key, _ := h.get(idempotencyKey(head.IdempotencyID)); bytes.Equal(key, keyOf(kindHeader, serial)) {
			drops = append(drops, record{key: idempotencyKey(head.IdempotencyID)})
		}
		for piece := uint32(0); ; piece++ {
			key := pieceKey(serial, piece)
			if value, _ := h.get(key); value == nil {
				break
			}
			drops = append(drops, record{key: key})
		}
	}
	if len(drops) == 0 {
		return false, nil
	}
	return true, h.put(next, drops)
}

type keptContent struct {
	hash string
	size int64
	used time.Time
}

// surplusContents returns what is too old or does not fit. It needs no turn.
func (h *home) surplusContents(oldest time.Time, room int64) ([]keptContent, error) {
	dir, err := h.disk.Open(contentsFolder)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	var all []keptContent
	for {
		infos, err := dir.Readdir(pruneBatch)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, info := range infos {
			all = append(all, keptContent{info.Name(), max(info.Size(), blockBytes), info.ModTime()})
		}
	}
	slices.SortFunc(all, func(a, b keptContent) int { return b.used.Compare(a.used) })
	return slices.DeleteFunc(all, func(content keptContent) bool {
		// One that is larger than the whole budget must not take all the older ones with it.
		fits := content.size <= room && content.used.After(oldest)
		if fits {
			room -= content.size
		}
		return fits
	}), nil
}

// neededByLatest returns what undoing the latest transaction needs, which stays whatever its size.
func (h *home) neededByLatest() (map[string]bool, error) {
	latest, err := h.load(h.ledger.Last)
	if err != nil {
		return nil, err
	}
	needed := map[string]bool{}
	for _, s := range latest.Files {
		needed[s.Old.Hash] = true
	}
	return needed, nil
}

func (h *home) dropContents(contents []keptContent, spared map[string]bool) error {
	for _, content := range contents {
		// A write may have used it again since it was listed.
		if info, err := h.disk.Lstat(keptName(content.hash)); err != nil || spared[content.hash] || !info.ModTime().Equal(content.used) {
			continue
		}
		if err := h.disk.RemoveAll(keptName(content.hash)); err != nil {
			return err
		}
	}
	return nil
}
