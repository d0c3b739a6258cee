// Package animation reads and writes an AnimationPlayer's tracks and an AnimatedSprite's frames.
package animation

import (
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/variant"
)

// Finder returns the node at a track's path. It is nil outside a scene, where paths cannot be checked.
type Finder func(path string) (*resource.Object, error)

func hasFrames(o *resource.Object) bool {
	return slices.ContainsFunc([]string{"AnimatedSprite2D", "AnimatedSprite3D", "SpriteFrames"}, o.Class().Is)
}

func hasTracks(o *resource.Object) bool {
	return slices.ContainsFunc([]string{"AnimationMixer", "AnimationLibrary", "Animation"}, o.Class().Is)
}

// Set creates, changes or removes one animation of a node or a resource.
func Set(o *resource.Object, op *api.SetAnimation, find Finder, v *resource.Verdict) error {
	givesFrames := op.Fps.Set || op.Image.Set || op.Size != nil || op.Frames != nil || op.Images != nil || op.Durations != nil
	givesTracks := op.Tracks != nil || op.Length.Set || op.PingPong.Set
	switch {
	case op.Remove.Value && (givesFrames || givesTracks || op.Loop.Set):
		return fault.Invalid("remove takes away the whole animation, so it goes with no other field").
			Next("To remove one track, leave remove out and give the track with no keys.")
	case hasFrames(o) && givesTracks:
		return fault.Invalid("%s has frames, and so no tracks, length or pingPong", o.Kind()).Next("Give images, or an image and a size, with fps.")
	case hasFrames(o):
		return setFrames(o, op, v)
	case hasTracks(o) && givesFrames:
		return fault.Invalid("%s has tracks, and no frames", o.Kind()).Next("Animate a Sprite2D's frame with a track, or use an AnimatedSprite2D.")
	case hasTracks(o):
		return setTracks(o, op, find, v)
	}
	return fault.Invalid("%s has no animations", o.Kind()).Next("Name an AnimationPlayer, an AnimatedSprite2D or an AnimatedSprite3D.")
}

// Read lists as many of the object's animations as fit on the page. Most objects have none.
func Read(o *resource.Object, page *resource.Page) ([]api.AnimationInfo, error) {
	switch {
	case hasFrames(o):
		return readFrames(o, page)
	case hasTracks(o):
		return readTracks(o, page)
	}
	return nil, nil
}

func checkName(name, reserved string) error {
	if name == "" || strings.ContainsAny(name, reserved) || strings.ContainsFunc(name, func(r rune) bool { return r < ' ' }) {
		return fault.Invalid("Godot would not take %q as a name", name).Next("Give one that is not empty and has none of %q.", reserved)
	}
	return nil
}

func noAnimation(name string, names []string) error {
	return fault.NotFound("there is no animation %q", name).Next("There are: %s.", resource.Listed(names)).Suggest(name, names)
}

// record is a Dictionary whose keys are names.
type record variant.Dictionary

func recordOf(value variant.Value) record {
	dictionary, _ := value.(variant.Dictionary)
	return record(dictionary)
}

func text(value variant.Value) string {
	switch value := value.(type) {
	case variant.String:
		return string(value)
	case variant.StringName:
		return string(value)
	case variant.NodePath:
		return string(value)
	}
	return ""
}

func (r record) get(key string) variant.Value {
	for _, pair := range r.Pairs {
		if text(pair.Key) == key {
			return pair.Value
		}
	}
	return nil
}

func (r record) keys() []string {
	keys := make([]string, len(r.Pairs))
	for i, pair := range r.Pairs {
		keys[i] = text(pair.Key)
	}
	return keys
}

// with returns the dictionary with another value under the key, or with none if it is nil.
func (r record) with(key, value variant.Value) variant.Dictionary {
	pairs := slices.DeleteFunc(slices.Clone(r.Pairs), func(pair variant.Pair) bool { return text(pair.Key) == text(key) })
	if value != nil {
		pairs = append(pairs, variant.Pair{Key: key, Value: value})
	}
	return variant.Dictionary{Pairs: pairs}
}

// fields makes a dictionary from names and values in turn.
func fields(namesAndValues ...any) variant.Dictionary {
	var dictionary variant.Dictionary
	for pair := range slices.Chunk(namesAndValues, 2) {
		dictionary.Pairs = append(dictionary.Pairs, variant.Pair{Key: variant.String(pair[0].(string)), Value: pair[1].(variant.Value)})
	}
	return dictionary
}

func items(value variant.Value) []variant.Value {
	array, _ := value.(variant.Array)
	return array.Items
}

func number(value variant.Value) float64 {
	switch value := value.(type) {
	case variant.Float:
		return float64(value)
	case variant.Int:
		return float64(value)
	}
	return 0
}
