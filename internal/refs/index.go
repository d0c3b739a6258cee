package refs

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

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
	files      *project.Snapshot
	references []Reference // by file, then by line
	uids       map[project.Path]string
	holders    map[string][]project.Path
	classes    map[string][]project.Path
	// generated has the assets whose import makes a file in the project, by that file.
	generated map[project.Path]project.Path
}

var derivation = project.Derivation[facts, *Index]{
	Wants:   func(p project.Path) bool { return scanFor(p) != nil },
	Read:    readFacts,
	Combine: combine,
}

// Of returns the index of the project as it is now, whoever changed it. Only changed files are read again.
func Of(root *project.Root) *Index { return derivation.Of(root) }

func combine(files *project.Snapshot, all iter.Seq2[project.Path, facts]) *Index {
	x := &Index{
		files: files, uids: map[project.Path]string{}, holders: map[string][]project.Path{},
		classes: map[string][]project.Path{}, generated: map[project.Path]project.Path{},
	}
	count := 0
	var settings facts
	for p, f := range all {
		count += len(f.mentions)
		if x.declare(p, f); p == project.Settings {
			settings = f
		}
	}
	globals := map[string]Reference{}
	for name, scripts := range x.classes {
		globals[name] = Reference{Kind: Class, Written: name, To: scripts[0]}
	}
	for name, at := range settings.autoloads {
		globals[name] = Reference{Kind: Autoload, Written: name, To: x.target(&settings.mentions[at])}
	}
	x.references = make([]Reference, 0, count)
	for p, f := range all {
		x.link(p, f, globals)
	}
	return x
}

func (x *Index) declare(p project.Path, f facts) {
	// An .import file is listed before a .uid file, and so wins.
	if owner := p.Owner(); f.uid != "" && x.uids[owner] == "" && (owner == p || !owner.HasOwnUID() && x.files.Has(owner)) {
		x.uids[owner], x.holders[f.uid] = f.uid, append(x.holders[f.uid], owner)
	}
	if f.class != "" {
		x.classes[f.class] = append(x.classes[f.class], p)
	}
	if p.IsSidecar() {
		for i := range f.mentions {
			if m := &f.mentions[i]; m.kind == own && m.named != "" && m.named != p.Owner() && !cache.Holds(m.named) && m.named.Ext() != p.Owner().Ext() {
				x.generated[m.named] = p.Owner()
			}
		}
	}
}

// cache is where Godot keeps what it makes.
const cache project.Path = ".godot"

func (x *Index) link(p project.Path, f facts, globals map[string]Reference) {
	first := len(x.references)
	for i := range f.mentions {
		m := &f.mentions[i]
		if m.kind == own || m.isDefault() && !x.files.Has(m.named) || m.named == "" && m.uid == "" && !m.kind.isDependency() {
			continue
		}
		x.references = append(x.references, x.reference(p, m))
	}
	paths := len(x.references)
	for _, w := range f.words {
		if global, ok := globals[w.name]; ok && global.To != p && global.To != "" {
			global.From, global.Line = p, w.line
			x.references = append(x.references, global)
		}
	}
	if paths > first && len(x.references) > paths {
		slices.SortStableFunc(x.references[first:], func(a, b Reference) int { return cmp.Compare(a.Line, b.Line) })
	}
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

// All returns every reference, by file and line. The list must not be changed.
func (x *Index) All() []Reference { return x.references }

// UsedBy lists the references to a file, or into a folder, from outside it. It need not exist.
func (x *Index) UsedBy(p project.Path) []Reference {
	return x.where(func(r *Reference) bool { return r.To != "" && p.Holds(r.To) && !p.Holds(r.From.Owner()) })
}

// Uses lists the references that lead out of a file and its sidecars, or out of a folder.
func (x *Index) Uses(p project.Path) []Reference {
	return x.where(func(r *Reference) bool {
		return (p == project.Top || strings.HasPrefix(string(r.From), string(p))) && (p.Holds(r.From) || p == r.From.Owner()) && (r.To == "" || !p.Holds(r.To))
	})
}

// Users lists the files that refer to a file, or into a folder, each once.
func (x *Index) Users(p project.Path) []project.Path {
	var users []project.Path
	for _, r := range x.UsedBy(p) {
		users = append(users, r.From)
	}
	return slices.Compact(users)
}

// MayUse lists the strings from which code can build the path of a file, or one into a folder.
func (x *Index) MayUse(p project.Path) []Reference {
	name := p.String()
	return x.where(func(r *Reference) bool {
		if r.Kind != Text || r.Named == "" || p.Holds(r.Named) || p.Holds(r.From) {
			return false
		}
		if gap := strings.IndexAny(r.Written, "%{"); gap >= 0 {
			kind := r.Named.Ext()
			return strings.HasPrefix(name, r.Written[:gap]) && (p.Ext() == "" || kind == "" || kind == p.Ext() || strings.ContainsAny(kind, "%{"))
		}
		return r.Built && strings.HasPrefix(name, r.Written) || r.Named != project.Top && r.Named.Holds(p)
	})
}

func (x *Index) where(keep func(*Reference) bool) []Reference {
	var found []Reference
	for i := range x.references {
		if keep(&x.references[i]) {
			found = append(found, x.references[i])
		}
	}
	return found
}

// UID returns a file's UID, or "".
func (x *Index) UID(p project.Path) string { return x.uids[p] }

// Holders lists the files that have a UID. In a sound project that is one.
func (x *Index) Holders(uid string) []project.Path { return x.holders[uid] }

// Classes gives the scripts that declare each global class. The map must not be changed.
func (x *Index) Classes() map[string][]project.Path { return x.classes }

// Generated reports whether importing an asset makes the file, which may not have happened yet.
func (x *Index) Generated(p project.Path) bool { return x.generated[p] != "" }
