package refs

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/binaryformat"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// Move takes a file or a folder to another path.
type Move struct {
	From, To project.Path
	// Companions are the files that go with a file.
	Companions map[project.Path]project.Path
	// Follow is whether references are rewritten. An .import file follows its asset regardless.
	Follow bool
}

// Place gives the path that p has after the move.
func (m Move) Place(p project.Path) project.Path {
	if m.From.Holds(p) {
		return m.To + p[len(m.From):]
	}
	return cmp.Or(m.Companions[p], p)
}

// Companions gives the new paths of a file's sidecars, and of the files that its import makes beside
// it, such as the translations of a table. None of them need exist.
func (x *Index) Companions(from, to project.Path) map[project.Path]project.Path {
	companions := map[project.Path]project.Path{}
	for i, sidecar := range from.Sidecars() {
		companions[sidecar] = to.Sidecars()[i]
	}
	stem := func(p project.Path) string { return string(p[:len(p)-len(p.Ext())]) + "." }
	for made, asset := range x.generated {
		if rest, ok := strings.CutPrefix(string(made), stem(from)); ok && asset == from {
			companions[made] = project.Path(stem(to) + rest)
		}
	}
	return companions
}

// Rewrite is a file's content after a move.
type Rewrite struct {
	// Before is the hash of what it replaces.
	Before string
	Data   []byte
}

// Rewrites gives the new content of each file that a move changes, by its old path, and says what it
// could not rewrite. moved lists the files that move.
func (x *Index) Rewrites(ctx context.Context, root *project.Root, move Move, moved []project.Path) (map[project.Path]Rewrite, []string, error) {
	affected := map[project.Path]bool{}
	for _, p := range moved {
		// The index does not cover a file that Godot ignores, so all that move are looked at.
		if scanFor(p) != nil && p.Ext() != ".uid" && (move.Follow || p.IsSidecar()) {
			affected[p] = true
		}
	}
	for _, r := range x.where(func(s *source) bool { return len(s.references) > 0 }, func(r *Reference) bool { return move.Follow && r.Named != "" && move.Place(r.To) != r.To }) {
		affected[r.From] = true
	}
	paths := slices.Sorted(maps.Keys(affected))
	files := make([]rewriter, len(paths))
	err := project.InParallel(ctx, len(paths), func(i int, buffer *[]byte) error {
		files[i] = rewriter{index: x, move: move, path: paths[i]}
		return files[i].run(root, buffer)
	})
	rewrites := map[project.Path]Rewrite{}
	var missed []string
	for _, file := range files {
		if missed = append(missed, file.missed...); file.Data != nil {
			rewrites[file.path] = file.Rewrite
		}
	}
	return rewrites, missed, err
}

type rewriter struct {
	index *Index
	move  Move
	path  project.Path
	Rewrite
	missed []string
}

func (w *rewriter) run(root *project.Root, buffer *[]byte) error {
	// Most binary files need no change, and can be huge.
	if w.path.IsBinaryResource() || w.path.Ext() == ".glb" {
		if !slices.ContainsFunc(readFacts(root, w.path, buffer).mentions, func(m mention) bool { return w.renamed(&m) != m.written }) {
			return nil
		}
	}
	data, err := root.ReadInto(w.path, buffer)
	if info, _ := root.Stat(w.path); err != nil && info != nil && info.Size() > contract.MaxTextFileBytes {
		w.missed = append(w.missed, fmt.Sprintf("%s is too large for its references to be rewritten", w.move.Place(w.path)))
		return nil
	} else if err != nil {
		return err
	}
	mentions := factsIn(w.path, data).mentions
	var rewritten []byte
	if w.path.IsBinaryResource() {
		rewritten, err = w.binary(data, mentions)
	} else {
		rewritten, err = w.text(data, mentions)
	}
	if err != nil {
		return fault.At(err, "the references in %s cannot be rewritten", w.path)
	}
	if !bytes.Equal(rewritten, data) {
		w.Rewrite = Rewrite{project.Sum(data), rewritten}
	}
	return nil
}

// renamed gives what a mention has to say after the move.
func (w *rewriter) renamed(m *mention) string {
	if m.named == "" || !w.move.Follow && m.kind != own {
		return m.written
	}
	if m.kind == own && project.EngineCache.Holds(m.named) {
		asset := w.path.Owner()
		return strings.Replace(m.written, string(asset.ImportedStem()), string(w.move.Place(asset).ImportedStem()), 1)
	}
	before := w.index.target(m)
	after := w.move.Place(before)
	dir := w.move.Place(w.path).Dir()
	if m.fromTop {
		dir = project.Top
	}
	switch {
	case !m.isRelative() && after == before, m.isRelative() && dir.Join(m.written) == after:
		return m.written
	case !m.isRelative() && strings.HasSuffix(m.written, "/"):
		return after.String() + "/"
	// Godot misreads a relative path that has a folder in it, if the file is binary.
	case !m.isRelative(), w.path.IsBinaryResource():
		return after.String()
	}
	relative, _ := filepath.Rel(string(dir), string(after)) // Both are clean, and inside the project.
	if relative = filepath.ToSlash(relative); strings.HasPrefix(m.written, "./") && !strings.HasPrefix(relative, "../") {
		return "./" + relative
	}
	return relative
}

func (w *rewriter) text(data []byte, mentions []mention) ([]byte, error) {
	rewritten, copied := make([]byte, 0, len(data)), 0
	for i := range mentions {
		m := &mentions[i]
		name := w.renamed(m)
		switch spelt, ok := m.spell(name); {
		case name == m.written, m.isDefault():
		case !ok || m.built && strings.Count(name, "%") != strings.Count(m.written, "%"):
			w.missed = append(w.missed, fmt.Sprintf("%s:%d still says %s, since %s cannot be written there", w.move.Place(w.path), m.line, m.written, name))
		default:
			rewritten, copied = append(append(rewritten, data[copied:m.start]...), spelt...), m.end
		}
	}
	rewritten = append(rewritten, data[copied:]...)
	switch end := glbJSONEnd(data); {
	case end > len(data):
		return nil, fault.Invalid("the file is cut off").Next("Export it again, or set updateReferences to false.")
	case end > 0 && copied > 0:
		return refitGLB(rewritten, len(rewritten)-len(data)), nil
	}
	return rewritten, nil
}

func (w *rewriter) binary(data []byte, mentions []mention) ([]byte, error) {
	paths := make([]string, len(mentions))
	for i := range mentions {
		paths[i] = w.renamed(&mentions[i])
	}
	return binaryformat.Repoint(data, paths)
}
