package inspect

import (
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/project"
	"godot-mcp/internal/refs"
)

func (c *checker) references() {
	// A script that names a path in another way, as to ask whether it exists, may expect it to be missing.
	expected := map[[2]project.Path]bool{}
	for r := range c.index.All() {
		if r.Kind == refs.Text && r.From.Ext() == ".gd" {
			expected[[2]project.Path{r.From, r.To}] = true
		}
	}
	var namesakes map[string][]project.Path
	for r := range c.index.All() {
		switch {
		case !c.covers(r.From), r.Kind == refs.Class, r.Kind == refs.Autoload:
		case !isMissing(c.Root, c.index, *r):
			c.uidOf(*r)
		case r.Kind == refs.Load && expected[[2]project.Path{r.From, r.To}]:
		case r.Kind.Required(), r.Kind == refs.Text && r.From.IsScene() && r.To.IsScene() && !strings.ContainsAny(r.Written, "%{"):
			if namesakes == nil {
				namesakes = c.filesByName()
			}
			severity, hint := fails, ""
			if r.Kind == refs.Text || r.Kind == refs.Icon {
				severity = warns
			}
			if near := namesakes[strings.ToLower(r.To.Base())]; len(near) == 1 {
				hint = ". There is " + near[0].String()
			}
			c.report(severity, api.ProjectProblemKindBrokenReference, r.From, r.Line, "%s does not exist (%s)%s", targetOf(*r), r.Kind, hint)
		}
	}
}

func (c *checker) filesByName() map[string][]project.Path {
	byName := map[string][]project.Path{}
	for _, p := range c.Root.Snapshot().Paths() {
		name := strings.ToLower(p.Base())
		byName[name] = append(byName[name], p)
	}
	return byName
}

// uidOf compares the two names that a reference has for its file.
func (c *checker) uidOf(r refs.Reference) {
	const kind = api.ProjectProblemKindMismatchedUID
	switch actual := c.index.UID(r.To); {
	case r.UID == "" || r.Named == "":
	case r.To != r.Named && exists(c.Root, r.Named):
		c.report(fails, kind, r.From, r.Line, "the path is %s, but Godot loads %s, which has the UID %s", r.Named, r.To, r.UID)
	case r.To != r.Named:
		c.report(warns, kind, r.From, r.Line, "the path %s is out of date: its UID leads to %s", r.Named, r.To)
	case actual != r.UID && actual != "":
		c.report(warns, kind, r.From, r.Line, "no file has the UID %s, so Godot falls back on %s, whose UID is %s", r.UID, r.To, actual)
	}
}

// identities finds the files that claim the UID or the class name of another.
func (c *checker) identities(paths []project.Path) {
	another := func(all []project.Path, p project.Path) project.Path {
		if all[0] == p {
			return all[1]
		}
		return all[0]
	}
	for _, p := range paths {
		if holders := c.index.Holders(c.index.UID(p)); len(holders) > 1 {
			c.report(fails, api.ProjectProblemKindDuplicateUID, p, 0, "%s has the same UID, %s", another(holders, p), c.index.UID(p))
		}
	}
	for name, scripts := range c.index.Classes() {
		for _, p := range scripts {
			if len(scripts) > 1 {
				c.report(fails, api.ProjectProblemKindDuplicateClass, p, 0, "%s declares the class %s too", another(scripts, p), name)
			}
		}
	}
}
