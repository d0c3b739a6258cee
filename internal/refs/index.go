package refs

import (
	"cmp"
	"hash/maphash"
	"iter"
	"slices"
	"strconv"

	"godot-mcp/internal/project"
)

// Reference is one place where a file names another.
type Reference struct {
	From project.Path
	// Line is 0 in a binary file, and for what Godot loads by default.
	Line int
	Kind Kind
	// Written is the path, UID or name as the file has it, and Named that path in the project, if it is one.
	Written string
	Named   project.Path
	UID     string
	// To is the file that Godot would load, which need not exist: the UID wins over the path. It is
	// empty where neither leads into the project.
	To project.Path
	// Built marks a string that the code goes on to add to, or to fill in.
	Built bool
}

// Place gives the file and the line of the reference.
func (r Reference) Place() string {
	if r.Line == 0 {
		return r.From.String()
	}
	return r.From.String() + ":" + strconv.Itoa(r.Line)
}

// Index holds the references of all files that Godot sees. It never changes.
type Index struct {
	*declarations
	sources []source
}

// source is a file with its references, by line.
type source struct {
	path       project.Path
	facts      *facts
	references []Reference
	// targets has the bit of each file that is referred to, so a query passes over most sources unread.
	targets uint64
	hasText bool
}

var bitSeed = maphash.MakeSeed()

func bitOf(p project.Path) uint64 { return 1 << (maphash.String(bitSeed, string(p)) % 64) }

// declarations is all that a reference is resolved by.
type declarations struct {
	files   *project.Snapshot
	uids    map[project.Path]string
	holders map[string][]project.Path
	classes map[string][]project.Path
	globals map[string]global
	// generated has the assets whose import makes a file in the project, by that file.
	generated map[project.Path]project.Path
}

// global is a name that any script may use.
type global struct {
	kind Kind
	file project.Path
}

var derivation = project.Derivation[*facts, *Index]{
	Wants:   func(p project.Path) bool { return scanFor(p) != nil },
	Read:    readFacts,
	Combine: combine,
}

// Of returns the index of the project as it is now, whoever changed it. Only changed files are read again.
func Of(root *project.Root) *Index { return derivation.Of(root) }

// combine resolves only the references of changed files, unless what they are resolved by has changed.
func combine(last *Index, files *project.Snapshot, all iter.Seq2[project.Path, *facts]) *Index {
	x := &Index{}
	if last != nil {
		x.sources = make([]source, 0, len(last.sources)+1)
	}
	for p, f := range all {
		x.sources = append(x.sources, source{path: p, facts: f})
	}
	same := last != nil && files.SameFiles(last.files) && slices.EqualFunc(x.sources, last.sources, declaresTheSame)
	if same {
		x.declarations = last.declarations
	} else {
		x.declare(files)
	}
	for i := range x.sources {
		if s := &x.sources[i]; same && s.facts == last.sources[i].facts {
			*s = last.sources[i]
		} else {
			s.references = x.link(s.path, s.facts)
			for j := range s.references {
				s.targets, s.hasText = s.targets|bitOf(s.references[j].To), s.hasText || s.references[j].Kind == Text
			}
		}
	}
	return x
}

func declaresTheSame(a, b source) bool {
	return a.facts == b.facts ||
		a.path != project.Settings && a.facts.uid == b.facts.uid && a.facts.class == b.facts.class && slices.Equal(a.facts.generated, b.facts.generated)
}

func (x *Index) declare(files *project.Snapshot) {
	x.declarations = &declarations{
		files: files, uids: make(map[project.Path]string, len(x.sources)), holders: make(map[string][]project.Path, len(x.sources)),
		classes: map[string][]project.Path{}, globals: map[string]global{}, generated: map[project.Path]project.Path{},
	}
	settings := &facts{}
	for _, s := range x.sources {
		p, f, owner := s.path, s.facts, s.path.Owner()
		// An .import file is listed before a .uid file, and so wins.
		if f.uid != "" && x.uids[owner] == "" && (owner == p || !owner.HasOwnUID() && files.Has(owner)) {
			x.uids[owner], x.holders[f.uid] = f.uid, append(x.holders[f.uid], owner)
		}
		if f.class != "" {
			x.classes[f.class] = append(x.classes[f.class], p)
			x.globals[f.class] = global{Class, x.classes[f.class][0]}
		}
		for _, made := range f.generated {
			x.generated[made] = owner
		}
		if p == project.Settings {
			settings = f
		}
	}
	for name, at := range settings.autoloads {
		x.globals[name] = global{Autoload, x.target(&settings.mentions[at])}
	}
}

func (x *Index) link(p project.Path, f *facts) []Reference {
	var room [32]Reference
	references := room[:0]
	for i := range f.mentions {
		m := &f.mentions[i]
		if m.isDefault() && !x.files.Has(m.named) || m.named == "" && m.uid == "" && !m.kind.isDependency() {
			continue
		}
		references = append(references, x.reference(p, m))
	}
	paths := len(references)
	for _, w := range f.words {
		if named := x.globals[w.name]; named.file != "" && named.file != p {
			references = append(references, Reference{From: p, Line: w.line, Kind: named.kind, Written: w.name, To: named.file})
		}
	}
	if paths > 0 && len(references) > paths {
		slices.SortStableFunc(references, func(a, b Reference) int { return cmp.Compare(a.Line, b.Line) })
	}
	return append([]Reference(nil), references...)
}

// isDependency reports whether a path of this kind has to be in the project, as one of user:// is not.
func (k Kind) isDependency() bool {
	return k == Resource || k == Preload || k == Extends || k == Include
}

func (m *mention) isDefault() bool { return m.kind == Setting && m.line == 0 }

func (x *Index) reference(from project.Path, m *mention) Reference {
	return Reference{From: from, Line: m.line, Kind: m.kind, Written: m.written, Named: m.named, UID: m.uid, To: x.target(m), Built: m.built}
}

func (x *Index) target(m *mention) project.Path {
	if holders := x.holders[m.uid]; len(holders) == 1 || len(holders) > 1 && x.uids[m.named] != m.uid {
		return holders[0]
	}
	return m.named
}
