package journal

import (
	"io/fs"
	"slices"
	"strings"
	"time"

	"godot-mcp/gen/api"
	"godot-mcp/internal/project"
)

// transaction is a header and an effect, which are stored, and what the call needs for its result.
type transaction struct {
	header
	effect

	subject project.Path
	report  api.WriteResult
	errand  *Errand
}

type header struct {
	Serial        uint64                            `json:"serial"`
	ID            string                            `json:"id"`
	IdempotencyID string                            `json:"idempotencyId"`
	Digest        string                            `json:"digest"`
	Tool          string                            `json:"tool"`
	Time          time.Time                         `json:"time"`
	State         api.TransactionState              `json:"state"`
	Reverts       string                            `json:"reverts,omitempty"`
	Resolves      string                            `json:"resolves,omitempty"`
	Resolution    api.JournalResolveInputResolution `json:"resolution,omitempty"` // given by it if Resolves is set, or given to it
	Errand        errandRecord                      `json:"errand,omitzero"`
}

// effect takes each of a set of paths from one content to another. A write, its rollback, its revert
// and a recovery are all effects, so one piece of code applies them.
type effect struct {
	Files   []slot   `json:"files"`
	Made    []folder `json:"made,omitempty"`    // created if missing
	Emptied []folder `json:"emptied,omitempty"` // removed if empty
}

// slot is one path. A move is two slots that name each other as Twin.
type slot struct {
	Path project.Path `json:"path"`
	Twin project.Path `json:"twin,omitempty"`
	Old  version      `json:"old,omitzero"`
	New  version      `json:"new,omitzero"`

	// The new content is data, or a finished upload, or else among the kept contents.
	data     []byte
	uploaded bool
}

// version is what a path holds. The zero version is no file, and a zero Mode is the user's default.
type version struct {
	Hash string      `json:"hash"`
	Mode fs.FileMode `json:"mode,omitempty"`
}

type folder struct {
	Path project.Path `json:"path"`
	Mode fs.FileMode  `json:"mode,omitempty"`
}

func (v version) exists() bool { return v.Hash != "" }

// tookEffect reports whether the project was left as the transaction meant to leave it.
func (h header) tookEffect() bool {
	return h.State == api.TransactionStateCommitted ||
		h.State == api.TransactionStateResolved && h.Resolution == api.JournalResolveInputResolutionComplete
}

func (e effect) reversed() effect {
	files := make([]slot, len(e.Files))
	for i, s := range e.Files {
		files[i] = slot{Path: s.Path, Twin: s.Twin, Old: s.New, New: s.Old}
	}
	return effect{Files: files, Made: slices.Clone(e.Emptied), Emptied: slices.Clone(e.Made)}
}

// from returns what is left to do when the files hold the given versions.
func (e effect) from(current map[project.Path]version) effect {
	rest := effect{Made: slices.Clone(e.Made), Emptied: e.Emptied}
	for _, s := range e.Files {
		if s.Old = current[s.Path]; s.Old.Hash != s.New.Hash {
			rest.Files = append(rest.Files, s)
		}
	}
	return rest
}

// action is one operation on the disk: a slot alone, or both slots of a move.
type action struct {
	slot
	source *slot
}

// renames reports whether the file's bytes only change their place.
func (a action) renames() bool { return a.source != nil && a.source.Old.Hash == a.New.Hash }

// actions joins the halves of each move.
func (e effect) actions() []action {
	leaves, arrives := map[project.Path]*slot{}, map[project.Path]project.Path{}
	for i, s := range e.Files {
		if s.Twin != "" && !s.New.exists() {
			leaves[s.Path] = &e.Files[i]
		} else if s.Twin != "" && !s.Old.exists() {
			arrives[s.Path] = s.Twin
		}
	}
	actions := make([]action, 0, len(e.Files))
	for _, s := range e.Files {
		if source := leaves[s.Twin]; source != nil && source.Twin == s.Path && arrives[s.Path] == s.Twin {
			actions = append(actions, action{s, source})
		} else if leaves[s.Path] == nil || arrives[s.Twin] != s.Path {
			actions = append(actions, action{slot: s})
		}
	}
	return actions
}

// wellFormed guards against records that came with someone else's project: a hash is also a file name.
// Paths need no check here, since the root confines each one that is used.
func (tx *transaction) wellFormed(serial uint64) bool {
	if named, ok := serialOf(tx.ID); !ok || named != serial || tx.Serial != serial || tx.State.Validate() != nil {
		return false
	}
	return !slices.ContainsFunc(tx.Files, func(s slot) bool {
		return s.Old.exists() && !isHash(s.Old.Hash) || s.New.exists() && !isHash(s.New.Hash)
	})
}

func isHash(text string) bool { return len(text) == 64 && strings.Trim(text, "0123456789abcdef") == "" }
