package journal

import (
	"io/fs"
	"slices"

	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// admit refuses read-only files and clashing names, and adds the folders that new files need.
func (e *effect) admit(root *project.Root) error {
	names := namespace{root: root, folders: map[project.Path]*listing{}}
	for _, s := range e.Files {
		if s.Old.exists() && s.Old.Mode&ownerWrite == 0 {
			return fault.Denied("%s is read-only", s.Path).Next("Make it writable, or check it out of version control, then repeat the call.")
		}
		if !s.Old.exists() {
			if err := names.claim(s.Path); err != nil {
				return err
			}
		}
	}
	made := map[project.Path]bool{}
	for _, f := range e.Made {
		made[f.Path] = true
	}
	for _, dir := range names.made {
		if !made[dir] {
			e.Made = append(e.Made, folder{Path: dir})
		}
	}
	return nil
}

const ownerWrite fs.FileMode = 0o200

// namespace knows the names in each folder, on disk and planned, as a file system that ignores case
// would see them.
type namespace struct {
	root    *project.Root
	folders map[project.Path]*listing
	made    []project.Path
}

type listing struct {
	spellings map[string][]string // by folded name
	planned   map[string]bool
}

// claim reserves a path for a new file.
func (n *namespace) claim(p project.Path) error {
	taken, err := n.reserve(p)
	if err == nil && taken {
		return expect(p, "taken", "")
	}
	return err
}

// reserve adds a name to its folder, and reports whether it was there already.
func (n *namespace) reserve(p project.Path) (taken bool, err error) {
	parent, err := n.folder(p.Dir())
	if err != nil {
		return false, err
	}
	name := p.Base()
	folded := project.Fold(name)
	switch spellings := parent.spellings[folded]; {
	case slices.Contains(spellings, name):
		return true, nil
	case len(spellings) > 0:
		other := p.Dir().Join(spellings[0])
		return false, fault.Conflict("%s and %s would be one name on Windows and macOS", p, other).
			Next("Use %s, or another name. To change only the case of a name, move it twice, by way of a third name.", other)
	}
	parent.spellings[folded], parent.planned[name] = []string{name}, true
	return false, nil
}

func (n *namespace) folder(dir project.Path) (*listing, error) {
	if known := n.folders[dir]; known != nil {
		return known, nil
	}
	exists := true
	var err error
	if dir != project.Top {
		if exists, err = n.reserve(dir); err != nil {
			return nil, err
		}
		if exists && n.folders[dir.Dir()].planned[dir.Base()] {
			return nil, fault.Invalid("the call makes %s both a file and a folder", dir).Next("Choose another path for one of them.")
		}
	}
	var names []string
	if !exists {
		n.made = append(n.made, dir)
	} else if names, err = n.root.Names(dir); err != nil {
		return nil, err
	}
	found := &listing{spellings: make(map[string][]string, len(names)), planned: map[string]bool{}}
	for _, name := range names {
		folded := project.Fold(name)
		found.spellings[folded] = append(found.spellings[folded], name)
	}
	n.folders[dir] = found
	return found, nil
}
