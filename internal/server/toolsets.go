package server

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/fault"
)

// switchingTool turns toolsets on and off, so its own stays on.
func switchingTool() *registry.Tool {
	tool, _ := Lookup(contract.ToolToolsetsSet)
	return tool
}

func (s *Server) newDynamicClient(toolsChanged func()) *client {
	c := &client{server: s, toolsChanged: toolsChanged}
	c.gate.Store(&Gate{Profile: s.gate.Profile, Toolsets: append([]string{switchingTool().Toolset}, s.gate.Toolsets...), Dynamic: true})
	return c
}

// ToolsetsSet changes this client's list alone, and never its profile.
func (c *client) ToolsetsSet(_ context.Context, in *api.ToolsetsSetInput) (registry.Result, error) {
	c.switching.Lock()
	defer c.switching.Unlock()
	before := c.gate.Load()
	if err := before.checkSwitch(in); err != nil {
		return registry.Result{}, err
	}
	after := *before
	after.Toolsets = slices.DeleteFunc(slices.Clone(contract.Toolsets), func(name string) bool {
		return slices.Contains(in.Disable, name) || !slices.Contains(in.Enable, name) && !slices.Contains(before.Toolsets, name)
	})
	c.gate.Store(&after)
	if !slices.Equal(before.Offered(), after.Offered()) {
		c.toolsChanged()
	}

	var result api.ToolsetsSetResult
	var text strings.Builder
	for _, name := range contract.Toolsets {
		if tools := after.toolsIn(name); len(tools) > 0 {
			enabled := slices.Contains(after.Toolsets, name)
			result.Toolsets = append(result.Toolsets, api.ToolsetState{Name: name, Enabled: enabled, Tools: tools})
			fmt.Fprintf(&text, "%s (%s): %s\n", name, map[bool]string{true: "on", false: "off"}[enabled], strings.Join(tools, ", "))
		}
	}
	return answer(&result, "%s", text.String()), nil
}

func (g Gate) checkSwitch(in *api.ToolsetsSetInput) error {
	if err := checkToolsets(slices.Concat(in.Enable, in.Disable)); err != nil {
		return err
	}
	if home := switchingTool().Toolset; slices.Contains(in.Disable, home) {
		return fault.Invalid("the %s toolset cannot be turned off, since it has this tool", home).Next("Leave it out of disable.")
	}
	for _, name := range in.Enable {
		if slices.Contains(in.Disable, name) {
			return fault.Invalid("%s is in both enable and disable", name).Next("Leave it out of one.")
		}
		if first := slices.IndexFunc(registry.Tools, func(tool *registry.Tool) bool { return tool.Toolset == name }); first >= 0 && len(g.toolsIn(name)) == 0 {
			return g.admit(registry.Tools[first])
		}
	}
	return nil
}

// toolsIn names the tools that a toolset has in the gate's profile.
func (g Gate) toolsIn(toolset string) (names []string) {
	g.Toolsets = []string{toolset}
	for _, tool := range g.Offered() {
		names = append(names, tool.Name)
	}
	return names
}
