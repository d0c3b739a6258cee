package server

import (
	"cmp"
	"context"
	"slices"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/gen/registry"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/present"
	"godot-mcp/internal/project"
	"godot-mcp/internal/tools"
	"godot-mcp/internal/transaction"
)

const hashField = "expectedSha256"

// stepsOf gives each step of a call the checks that it would get as a call of its own.
func (s *Server) stepsOf(outer *call) transaction.Checker {
	return func(ctx context.Context, step api.TransactionStep) (transaction.Step, error) {
		tool, err := Lookup(step.Tool)
		if err != nil {
			return transaction.Step{}, err
		}
		schema := target(registry.Validator(tool.Input))
		// The journal's own tools work on its history, and not on a plan.
		if schema.Properties[contract.FieldDryRun] == nil || tool.Toolset == outer.tool.Toolset {
			return transaction.Step{}, notAStep(tool)
		}
		fields, err := stepFields(step.Arguments, outer.request.DryRun)
		if err != nil {
			return transaction.Step{}, err
		}
		given, _ := fields[hashField].(string)
		required := slices.Contains(schema.Required, hashField)
		if fields[hashField] == nil && required {
			fields[hashField] = transaction.NoHash
		}
		checked, err := checkFields(outer.gate, tool, fields)
		if err == nil {
			err = s.requireGodot(ctx, tool)
		}
		return transaction.Step{Hash: given, HashIsOptional: !required && schema.Properties[hashField] != nil, Plan: func(root *project.Root, hash string) (plan journal.Plan, err error) {
			if hash != "" {
				fields[hashField] = hash
				if checked, err = checkFields(outer.gate, tool, fields); err != nil {
					return plan, err
				}
			}
			return s.planStep(ctx, checked, root)
		}}, err
	}
}

func stepFields(arguments []byte, dryRun bool) (map[string]any, error) {
	value, err := decodeJSON(arguments)
	if err != nil {
		return nil, err
	}
	fields := value.(map[string]any)
	for _, name := range []string{contract.FieldDryRun, contract.FieldIdempotencyId} {
		if fields[name] != nil && fields[name] != false {
			return nil, fault.Invalid("%s belongs to the whole transaction", name).Next("Give it beside steps.")
		}
	}
	fields[contract.FieldDryRun] = dryRun
	return fields, nil
}

func checkFields(gate Gate, tool *registry.Tool, fields map[string]any) (*call, error) {
	return check(gate, tool, encodeJSON(fields, 0))
}

func (s *Server) planStep(ctx context.Context, c *call, root *project.Root) (plan journal.Plan, err error) {
	planned := false
	ctx = tools.AsStep(ctx, c.tool.Name, func(planner journal.Planner) (err error) {
		planned = true
		plan, err = planner(root)
		return err
	})
	if _, err = c.tool.Invoke(ctx, s.handler, present.Text{}, c.canonical()); !planned {
		err = cmp.Or(err, notAStep(c.tool))
	}
	return plan, err
}

func notAStep(tool *registry.Tool) error {
	return fault.Invalid("%s cannot be a step", tool.Name).Next("Only tools that plan changes to the project's files can. Call it by itself.")
}
