package server

import (
	"slices"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/fault"
)

// Gate decides which tools a process offers.
type Gate struct {
	Profile contract.Profile
	// Toolsets narrows the profile. Empty means all.
	Toolsets []string
	// Dynamic lets a client change Toolsets, which are then only those that it starts with.
	Dynamic bool
}

// Validate refuses a profile or a toolset that does not exist.
func (g Gate) Validate() error {
	if !slices.Contains(contract.Profiles, g.Profile) {
		return fault.Invalid("there is no profile %q", g.Profile).Next("The profiles are %v.", contract.Profiles)
	}
	return checkToolsets(g.Toolsets)
}

func checkToolsets(toolsets []string) error {
	for _, toolset := range toolsets {
		if !slices.Contains(contract.Toolsets, toolset) {
			return fault.Invalid("there is no toolset %q", toolset).Next("The toolsets are %s.", strings.Join(contract.Toolsets, ", ")).
				Suggest(toolset, contract.Toolsets)
		}
	}
	return nil
}

// Offered lists the tools that pass the gate.
func (g Gate) Offered() []*registry.Tool {
	return slices.DeleteFunc(slices.Clone(registry.Tools), func(tool *registry.Tool) bool { return g.admit(tool) != nil })
}

func (g Gate) reaches(profile contract.Profile) bool {
	return slices.Index(contract.Profiles, g.Profile) >= slices.Index(contract.Profiles, profile)
}

func (g Gate) admit(tool *registry.Tool) error {
	switch {
	case !g.reaches(tool.Profile):
		return fault.Denied("%s is not in the %s profile", tool.Name, g.Profile).
			Next("Ask the user to start the server with --profile %s.", tool.Profile)
	case tool.Name == contract.ToolToolsetsSet && !g.Dynamic:
		return fault.Denied("the tool list of this connection is fixed").
			Next("%s needs --dynamic-toolsets, and a protocol revision before %s.", tool.Name, statelessRevision)
	case len(g.Toolsets) == 0 || slices.Contains(g.Toolsets, tool.Toolset):
		return nil
	}
	off := fault.Denied("%s is in the %s toolset, which is off", tool.Name, tool.Toolset)
	if g.Dynamic {
		return off.Next(`Turn it on with %s {"enable":[%q]}.`, contract.ToolToolsetsSet, tool.Toolset)
	}
	return off.Next("Ask the user to add %s to --toolsets.", tool.Toolset)
}

// Lookup finds a tool by its listed name or its dotted id.
func Lookup(name string) (*registry.Tool, error) {
	if i := slices.IndexFunc(registry.Tools, func(tool *registry.Tool) bool { return tool.Name == name || tool.ID == name }); i >= 0 {
		return registry.Tools[i], nil
	}
	var names []string
	for _, tool := range registry.Tools {
		names = append(names, tool.Name)
	}
	return nil, fault.NotFound("there is no tool %.200q", name).Next("List the tools to see their names.").Suggest(name, names)
}
