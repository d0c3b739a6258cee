package analysis

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"godot-mcp/internal/engine"
	"godot-mcp/internal/project"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/variant"
)

// mirror makes the project that the language server sees: the scripts, none of them a tool, and
// small stand-ins for the files that they load. So nothing is imported, and nothing can run.
type mirror struct {
	mu sync.Mutex
	// others identifies the state of the files that are not scripts. What follows holds until it changes.
	others   *generation
	settings string
	copies   map[project.Path]scriptCopy
	// places has the path in the mirror of each file that is loaded, and extras the files for them.
	places map[project.Path]string
	extras map[string]string
	// unwatched is set once a file is used that Godot's scan passes over, as the snapshot does.
	unwatched bool

	library *resource.Library
}

type scriptCopy struct {
	of *source
	// open is given to Godot to check, and saved is what the other scripts see.
	open, saved string
	// loads are the scripts that it names by a path.
	loads []project.Path
}

// generation is the same for as long as no file but a script changes.
type generation struct{ newest, count int64 }

var (
	readings   atomic.Int64
	otherFiles = &project.Derivation[int64, generation]{
		Wants: func(p project.Path) bool { return p.Ext() != scriptExt },
		Read:  func(*project.Root, project.Path, *[]byte) int64 { return readings.Add(1) },
		Combine: func(_ generation, _ *project.Snapshot, files iter.Seq2[project.Path, int64]) (g generation) {
			for _, reading := range files {
				g = generation{max(g.newest, reading), g.count + 1}
			}
			return g
		},
	}
)

// Close lets the workspace keep a mirror.
func (*mirror) Close() error { return nil }

// reflect gives the project as it is now, and the text to check for each of some scripts.
func (m *mirror) reflect(library *resource.Library, scripts map[project.Path]*source) (engine.Mirror, map[project.Path]string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.library = library
	defer func() { m.library = nil }()
	if now := otherFiles.Of(library.Root); m.others == nil || *m.others != now || m.unwatched {
		m.others, m.unwatched = &now, false
		m.copies, m.places, m.extras = map[project.Path]scriptCopy{}, map[project.Path]string{}, map[string]string{}
		m.settings = m.projectSettings()
	}
	all := sources.Of(library.Root)
	files := make(map[string]string, len(all)+len(m.extras)+1)
	var globals []string
	for p, s := range all {
		copied := m.copyOf(p, s)
		for _, loaded := range copied.loads {
			// Godot remembers that a script failed for lack of another, until its text changes.
			if all[loaded] == nil && m.extras[string(loaded)] == "" {
				copied.saved += "\n# A script is missing."
			}
		}
		if files[string(p)] = copied.saved; s.globals != "" {
			globals = append(globals, fmt.Sprintln(p, s.globals))
		}
	}
	texts := make(map[project.Path]string, len(scripts))
	for p, s := range scripts {
		texts[p] = m.copyOf(p, s).open
	}
	maps.Copy(files, m.extras)
	files[string(project.Settings)] = m.settings
	slices.Sort(globals)
	return engine.Mirror{Files: files, Globals: m.settings + strings.Join(globals, "")}, texts
}

func (m *mirror) copyOf(p project.Path, s *source) scriptCopy {
	if known := m.copies[p]; known.of == s {
		return known
	}
	m.copies[p] = m.rewrite(p, s)
	return m.copies[p]
}

func (m *mirror) rewrite(p project.Path, s *source) scriptCopy {
	var edits []edit
	var loads []project.Path
	for _, use := range s.paths {
		place := m.placeOfWritten(p, use.written)
		if place != use.written {
			edits = append(edits, edit{use.Span, variant.Quote(place)})
		}
		if loaded := project.Path(strings.TrimPrefix(place, "res://")); loaded.Ext() == scriptExt {
			loads = append(loads, loaded)
		}
	}
	open := edited(s.text, edits)
	for _, button := range s.toolButtons {
		edits = append(edits, edit{button, `@warning_ignore("unused_variable")`})
	}
	return scriptCopy{s, open, disarmed(edited(s.text, edits)), loads}
}

// realPaths turns the paths of stand-ins in a message back into those of the project.
func (m *mirror) realPaths(message string) string {
	if !strings.Contains(message, standInFolder) {
		return message
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for p, place := range m.places {
		message = strings.ReplaceAll(message, place, p.String())
	}
	return strings.ReplaceAll(message, outside, "")
}
