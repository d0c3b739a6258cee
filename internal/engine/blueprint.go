package engine

import (
	"bytes"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

// packer puts a subject into its wire form, with only the resources that its values reach.
type packer struct {
	available map[string]Blueprint
	packed    api.HelperSubjectResources
	fonts     api.HelperSubjectFonts
}

func newPacker(subject Subject) *packer {
	return &packer{subject.Resources, api.HelperSubjectResources{}, api.HelperSubjectFonts{}}
}

func (p *packer) subject(subject Subject) (api.HelperSubject, error) {
	object, err := p.blueprint(subject.Object)
	if err != nil {
		return api.HelperSubject{}, err
	}
	ancestors := make([]api.HelperBlueprint, len(subject.Ancestors))
	for i, ancestor := range subject.Ancestors {
		if ancestors[i], err = p.blueprint(ancestor); err != nil {
			return api.HelperSubject{}, err
		}
	}
	return api.HelperSubject{
		Object: object, Ancestors: ancestors, Viewport: subject.Viewport[:], Resources: p.packed,
		PhysicalLightUnits: subject.PhysicalLightUnits,
	}, nil
}

func (p *packer) blueprint(blueprint Blueprint) (api.HelperBlueprint, error) {
	fields, err := p.fields(blueprint.Fields)
	packed := api.HelperBlueprint{Class: blueprint.Class, Fields: fields}
	if blueprint.StandIn {
		packed.StandIn = blueprint.Size[:]
	}
	if blueprint.Font != nil {
		packed.Font.SetTo(fontKey(blueprint.Font))
		p.fonts[packed.Font.Value] = blueprint.Font
	}
	for i := 0; err == nil && i < len(blueprint.Children); i++ {
		var child api.HelperBlueprint
		child, err = p.blueprint(blueprint.Children[i])
		packed.Children, packed.Place = append(packed.Children, child), api.NewOptInt(blueprint.Place)
	}
	return packed, err
}

func (p *packer) fields(fields []variant.Field) ([]api.HelperField, error) {
	packed := make([]api.HelperField, len(fields))
	for i, field := range fields {
		if err := p.follow(field.Value); err != nil {
			return nil, fault.At(err, "%s", field.Name)
		}
		packed[i] = api.HelperField{Name: field.Name, Value: variant.JSON(field.Value)}
		if holdsNul(packed[i].Value) || bytes.IndexByte([]byte(field.Name), 0) >= 0 {
			return nil, fault.Invalid("%q: Godot's text cannot hold the character U+0000", field.Name)
		}
	}
	return packed, nil
}

func holdsNul(json []byte) bool {
	const nul = `\u0000`
	return bytes.Contains(json, []byte(nul)) && bytes.Contains(bytes.ReplaceAll(json, []byte(`\\`), nil), []byte(nul))
}

// follow packs the resources that a value names.
func (p *packer) follow(value variant.Value) error {
	_, err := variant.Map(value, func(leaf variant.Value) (variant.Value, error) {
		switch leaf := leaf.(type) {
		case variant.SubRef:
			return leaf, p.resource(string(leaf))
		case variant.NewResource:
			for _, field := range leaf.Properties {
				if err := p.follow(field.Value); err != nil {
					return nil, err
				}
			}
		}
		return leaf, nil
	})
	return err
}

func (p *packer) resource(key string) (err error) {
	if _, done := p.packed[key]; done {
		return nil
	}
	blueprint, ok := p.available[key]
	if !ok {
		return fault.Invalid("the resource %q is not defined", key)
	}
	p.packed[key] = api.HelperBlueprint{} // Ends a cycle here. The helper refuses it.
	p.packed[key], err = p.blueprint(blueprint)
	return err
}
