package specgen

import (
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/go-faster/yaml"
)

const rootFile = "openapi.yaml"

// load merges the spec's files into one document.
func load(spec fs.FS) (*object, error) {
	doc, err := loadFile(spec, rootFile)
	if err != nil {
		return nil, err
	}
	return doc, fs.WalkDir(spec, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || name == rootFile || path.Ext(name) != ".yaml" {
			return err
		}
		part, err := loadFile(spec, name)
		if err != nil {
			return err
		}
		return merge(doc, part)
	})
}

// sharedKeys name the maps that several files add to.
var sharedKeys = []string{"paths", "webhooks", "components", "schemas", "responses", "x-limits", "x-toolsets"}

func merge(into, part *object) error {
	for _, key := range part.keys {
		switch {
		case !into.has(key):
			into.set(key, part.get(key))
		case slices.Contains(sharedKeys, key) && part.at(key) != nil:
			if err := merge(into.at(key), part.at(key)); err != nil {
				return err
			}
		default:
			return part.errorf("%s is declared twice", key)
		}
	}
	return nil
}

func loadFile(spec fs.FS, name string) (*object, error) {
	data, err := fs.ReadFile(spec, name)
	if err != nil {
		return nil, err
	}
	return parse(data, name)
}

func parse(data []byte, name string) (*object, error) {
	var node yaml.Node
	if err := yaml.Unmarshal(data, &node); err != nil {
		return nil, fmt.Errorf("spec/%s: %w", name, err)
	}
	if len(node.Content) == 0 || node.Content[0].Kind != yaml.MappingNode {
		return nil, fmt.Errorf("spec/%s: the file must hold a map", name)
	}
	value, err := fromYAML(node.Content[0], name)
	if err != nil {
		return nil, err
	}
	return value.(*object), nil
}

func fromYAML(node *yaml.Node, file string) (any, error) {
	switch node.Kind {
	case yaml.AliasNode:
		return fromYAML(node.Alias, file)
	case yaml.MappingNode:
		o := obj()
		o.place = fmt.Sprintf("%s:%d", file, node.Line)
		for pair := range slices.Chunk(node.Content, 2) {
			key := pair[0].Value
			// An unquoted comma inside braces turns the rest of a sentence into a key.
			if o.has(key) || pair[1].Tag == "!!null" && pair[1].Value == "" {
				return nil, fmt.Errorf("spec/%s:%d: the key %q is repeated or has no value", file, pair[0].Line, key)
			}
			value, err := fromYAML(pair[1], file)
			if err != nil {
				return nil, err
			}
			o.set(key, value)
		}
		return o, nil
	case yaml.SequenceNode:
		items := []any{}
		for _, child := range node.Content {
			item, err := fromYAML(child, file)
			if err != nil {
				return nil, err
			}
			items = append(items, item)
		}
		return items, nil
	default:
		var scalar any
		err := node.Decode(&scalar)
		return scalar, err
	}
}
