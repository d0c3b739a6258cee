package resource

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/config"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
	"godot-mcp/internal/refs"
	"godot-mcp/internal/variant"
	"godot-mcp/internal/workspace"
)

// UpdateUID plans a UID of its own for a file, and puts it into the references that name another.
func UpdateUID(ctx context.Context, view workspace.View, in *api.ProjectUidUpdateInput) (journal.Plan, error) {
	l, err := NewLibrary(ctx, view)
	if err != nil {
		return journal.Plan{}, err
	}
	p, err := l.uidOwner(in)
	if err != nil {
		return journal.Plan{}, err
	}
	plan, uid := journal.Plan{Subject: p}, l.Root.UIDOf(p)
	note := fmt.Sprintf("%s has the UID %s", p, uid)
	sharers := slices.DeleteFunc(slices.Clone(refs.Of(l.Root).Holders(uid)), func(holder project.Path) bool { return holder == p })
	if old := uid; uid == "" || len(sharers) > 0 {
		uid = l.unclaimedUID(p)
		change, err := l.register(p, uid, in.ExpectedSha256.Value)
		if err != nil {
			return journal.Plan{}, err
		}
		plan.Changes, note = []journal.Change{change}, fmt.Sprintf("%s now has the UID %s", p, uid)
		if old != "" {
			note += fmt.Sprintf("; %s, and whatever names only that, stays with %s", old, sharers[0])
		}
	}
	plan.Report.Notes = []string{note}
	l.mendUsers(&plan, p, uid)
	return plan, nil
}

func (l *Library) uidOwner(in *api.ProjectUidUpdateInput) (project.Path, error) {
	p, err := l.Root.Resolve(in.Path)
	if err != nil {
		return "", err
	}
	switch info, err := l.Root.Stat(p); {
	case err != nil:
		return "", l.Root.Missing(p)
	case info.IsDir() || p.IsSidecar():
		return "", fault.Invalid("%s is a folder or a sidecar, and has no UID", p).Next("Name a scene, a resource, a script or an asset.")
	case l.Root.Ignores(p):
		return "", fault.Invalid("Godot passes over %s, so it would not know its UID", p).Next("Move it out of the hidden or ignored folder.")
	case !in.ExpectedSha256.Set:
		return p, nil
	}
	sum, err := l.Root.Hash(p)
	if err == nil {
		err = journal.ExpectHash(p, sum, in.ExpectedSha256.Value)
	}
	return p, err
}

// unclaimedUID prefers the UID by which other files already know this one, since a script or a
// setting may name nothing else.
func (l *Library) unclaimedUID(p project.Path) string {
	index := refs.Of(l.Root)
	var best string
	votes := map[string]int{}
	for _, r := range index.UsedBy(p) {
		if r.UID != "" && len(index.Holders(r.UID)) == 0 {
			if votes[r.UID]++; votes[r.UID] > votes[best] {
				best = r.UID
			}
		}
	}
	return cmp.Or(best, l.Root.NewUID())
}

// register writes the UID where Godot keeps it for this kind of file.
func (l *Library) register(p project.Path, uid, expectedSha256 string) (journal.Change, error) {
	imported, own := p.Sidecars()[0], p.Sidecars()[1]
	if p.IsTextResource() {
		if expectedSha256 == "" {
			return journal.Change{}, fault.Invalid("expectedSha256 is needed, since the UID goes into %s itself", p).
				Next("Get it from %s, and repeat the call.", contract.ToolFileGet)
		}
		file, err := l.Edit(string(p), expectedSha256)
		if err != nil {
			return journal.Change{}, err
		}
		setAttr(file.header, "uid", uid)
		return journal.Change{Path: p, Expected: expectedSha256, Data: file.Doc.Bytes()}, nil
	}
	if l.Root.KeepsUIDFile(p) {
		damaged, _ := l.Root.Hash(own)
		return journal.Change{Path: own, Expected: damaged, Data: []byte(uid + "\n")}, nil
	}
	sum, _ := l.Root.Hash(imported)
	if sidecar, err := config.Open(l.Root, imported); err == nil && !p.HasOwnUID() {
		if remap := config.SectionNamed(sidecar, "remap"); remap != nil && remap.Get("type") != nil {
			remap.Insert(slices.Index(remap.Entries(), remap.Get("type"))+1, "uid", variant.String(uid))
			return journal.Change{Path: imported, Expected: sum, Data: sidecar.Bytes()}, nil
		}
	}
	return journal.Change{}, fault.Unsupported("there is no place for the UID of %s", p).
		Next("Godot gives one to an asset when it imports it, to a binary resource when it saves it, and to a script only from 4.4 on.")
}

// mendUsers corrects the scenes and resources that reach a file by its path, past a wrong UID.
func (l *Library) mendUsers(plan *journal.Plan, p project.Path, uid string) {
	var users []project.Path
	for _, r := range refs.Of(l.Root).UsedBy(p) {
		if r.Kind == refs.Resource && r.Named == p && r.UID != "" && r.UID != uid {
			users = append(users, r.From)
		}
	}
	for _, user := range slices.Compact(users) {
		file, err := l.Open(user)
		if err != nil || !user.IsTextResource() {
			plan.Report.Notes = append(plan.Report.Notes, fmt.Sprintf("%s still names another UID for it: that file is binary or damaged", user))
			continue
		}
		for ref, section := range file.declared {
			if external, ok := ref.(variant.ExtRef); ok && section.Attr("uid") != nil && file.Locate(section.AttrString("path")) == p {
				if target, _ := file.Target(external); target == p {
					setAttr(section, "uid", uid)
				}
			}
		}
		plan.Changes = append(plan.Changes, journal.Change{Path: user, Expected: file.source.SHA256(), Data: file.Doc.Bytes()})
	}
}
