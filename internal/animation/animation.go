// Package animation reads and writes an AnimationPlayer's tracks and an AnimatedSprite's frames.
package animation

import (
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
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
	return fault.NotFound("there is no animation %q", name).Next("There are: %s.", fault.Listed(names)).Suggest(name, names)
}
