package refs

import (
	"iter"
	"slices"
	"strings"

	"godot-mcp/internal/project"
)

// All yields every reference, by file and line. None may be changed.
func (x *Index) All() iter.Seq[*Reference] {
	return func(yield func(*Reference) bool) {
		for _, s := range x.sources {
			for i := range s.references {
				if !yield(&s.references[i]) {
					return
				}
			}
		}
	}
}

// UsedBy lists the references to a file, or into a folder, from outside it. It need not exist.
func (x *Index) UsedBy(p project.Path) []Reference {
	return x.where(x.mayReach(p), func(r *Reference) bool { return r.To != "" && p.Holds(r.To) && !p.Holds(r.From.Owner()) })
}

// Uses lists the references that lead out of a file and its sidecars, or out of a folder.
func (x *Index) Uses(p project.Path) []Reference {
	var found []Reference
	sidecars := p.Sidecars()
	for _, s := range x.sources {
		if p.Holds(s.path) || s.path == sidecars[0] {
			found = append(found, s.references...)
		}
	}
	return slices.DeleteFunc(found, func(r Reference) bool { return r.To != "" && p.Holds(r.To) })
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
	return x.where(func(s *source) bool { return s.hasText }, func(r *Reference) bool {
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

// mayReach rules out sources that do not refer to p, if that is a file.
func (x *Index) mayReach(p project.Path) func(*source) bool {
	_, isFile := slices.BinarySearchFunc(x.files.Paths(), p, project.Compare)
	bit := bitOf(p)
	return func(s *source) bool { return !isFile || s.targets&bit != 0 }
}

func (x *Index) where(enter func(*source) bool, keep func(*Reference) bool) []Reference {
	var found []Reference
	for i := range x.sources {
		s := &x.sources[i]
		if !enter(s) {
			continue
		}
		for j := range s.references {
			if keep(&s.references[j]) {
				found = append(found, s.references[j])
			}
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
