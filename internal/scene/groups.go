package scene

import (
	"fmt"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

func groupsIn(section *textformat.Section) []string {
	if section == nil || section.Attr("groups") == nil {
		return nil
	}
	var groups []string
	variant.Leaves(section.Attr("groups").Value(), func(leaf variant.Value) {
		switch leaf := leaf.(type) {
		case variant.String:
			groups = append(groups, string(leaf))
		case variant.StringName:
			groups = append(groups, string(leaf))
		case variant.Strings:
			groups = append(groups, leaf...)
		}
	})
	return groups
}

// groups lists the node's own groups and those that it inherits.
func (n *Node) groups() []string {
	groups := groupsIn(n.section)
	if origin := n.origin(); origin != nil {
		groups = append(groups, origin.groups()...)
	}
	slices.Sort(groups)
	return slices.Compact(groups)
}

func (s *Scene) addGroup(op *api.AddGroup, v *resource.Verdict) (*Node, error) {
	n, err := s.findSaved(op.Node)
	if err != nil {
		return n, err
	}
	if strings.ContainsFunc(op.Group, isUnprintable) {
		return n, fault.Invalid("%q cannot name a group", op.Group).Next("Leave out the control characters.")
	}
	if slices.Contains(n.groups(), op.Group) {
		v.Notef("it was in %s already", op.Group)
		return n, nil
	}
	section := host{n}.Materialize()
	section.SetAttr("groups", variant.Strings(append(groupsIn(section), op.Group)))
	return n, nil
}

func (s *Scene) removeGroup(op *api.RemoveGroup) (*Node, error) {
	n, err := s.findPresent(op.Node)
	if err != nil {
		return nil, err
	}
	for base := n.origin(); base != nil; base = base.origin() {
		if slices.Contains(groupsIn(base.section), op.Group) {
			return n, resource.Refuse(contract.ReasonGroupFromBaseScene,
				fmt.Sprintf("%s puts %s in %s", base.scene.Path, n, op.Group), "Apply remove_group to it in that scene.")
		}
	}
	groups := groupsIn(n.section)
	if !slices.Contains(groups, op.Group) {
		return n, fault.NotFound("%s is not in the group %q", n, op.Group).Next("Its groups are: %s.", fault.Listed(groups)).Suggest(op.Group, groups)
	}
	if groups = slices.DeleteFunc(groups, func(group string) bool { return group == op.Group }); len(groups) > 0 {
		n.section.SetAttr("groups", variant.Strings(groups))
	} else {
		n.section.DeleteAttr("groups")
		n.dropIfEmpty()
	}
	return n, nil
}
