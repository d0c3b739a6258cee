package animation

import (
	"fmt"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/variant"
)

// needs says what a kind of track is aimed at, and what its keys hold.
var needs = map[api.TrackType]struct {
	classes []string
	value   contract.ValueType
}{
	api.TrackTypePosition3d: {[]string{"Node3D"}, contract.TypeVector3},
	api.TrackTypeRotation3d: {[]string{"Node3D"}, contract.TypeQuaternion},
	api.TrackTypeScale3d:    {[]string{"Node3D"}, contract.TypeVector3},
	api.TrackTypeBlendShape: {[]string{"MeshInstance3D"}, contract.TypeFloat},
	api.TrackTypeAudio:      {[]string{"AudioStreamPlayer", "AudioStreamPlayer2D", "AudioStreamPlayer3D"}, contract.TypeResource},
	api.TrackTypeAnimation:  {[]string{"AnimationPlayer"}, contract.TypeString},
	api.TrackTypeBezier:     {nil, contract.TypeFloat},
}

// target checks a track's path, and returns what checks its values.
func (c *clip) target(track *api.Track) (resource.Acceptor, error) {
	kind := kindOf(track)
	path, property, _ := strings.Cut(track.Path, ":")
	keysProperty := kind == api.TrackTypeValue || kind == api.TrackTypeBezier
	namesNode := kind == api.TrackTypeMethod || kind == api.TrackTypeAudio || kind == api.TrackTypeAnimation
	switch {
	case path == "" || strings.HasSuffix(track.Path, ":") || (keysProperty || kind == api.TrackTypeBlendShape) && property == "":
		return nil, fault.Invalid("%q is not the path of a %s track", track.Path, kind).Next(`Give the node and what to change, as in "Sprite:position" or ".:modulate".`)
	case namesNode && property != "":
		return nil, fault.Invalid("a %s track's path is only a node", kind).Next("Use %q.", path)
	}
	accept := c.Accepting(needs[kind].value, c.verdict, "AudioStream")
	if kind == api.TrackTypeValue {
		accept = c.Accepting("", c.verdict)
	}
	if c.find == nil {
		c.verdict.Notef("track paths were not checked, as the file has no nodes")
		return accept, nil
	}
	node, err := c.find(path)
	if err != nil {
		return nil, err
	}
	if classes := needs[kind].classes; classes != nil && node.Class() != nil && !slices.ContainsFunc(classes, node.Class().Is) {
		return nil, fault.Invalid("a %s track needs a %s, and %s is %s", kind, classes[0], path, node.Kind()).Next("Use a value track, or another node.")
	}
	if keysProperty {
		return c.AcceptingFor(node, property, c.verdict)
	}
	if kind == api.TrackTypeAnimation {
		return c.acceptingClipsOf(node, path, accept), nil
	}
	for _, key := range track.Keys {
		if has, known := node.HasMethod(key.Method.Value); key.Method.Set && !known {
			c.verdict.Notef("it was not checked that %s has the method %s", path, key.Method.Value)
		} else if key.Method.Set && !has {
			c.verdict.Notef("%s has no method %s", path, key.Method.Value)
		}
	}
	if kind == api.TrackTypeBlendShape {
		return accept, c.checkBlendShape(node, property)
	}
	return accept, c.checkBone(node, property)
}

// stopKey is what the editor writes for a key that stops the other player.
const stopKey = "[stop]"

// acceptingClipsOf takes the names of a player's animations. At any other, Godot stops it without a word.
func (c *clip) acceptingClipsOf(player *resource.Object, path string, accept resource.Acceptor) resource.Acceptor {
	names, known := namesOf(player)
	return func(given variant.Value) (variant.Value, error) {
		value, err := accept(given)
		switch name := variant.TextOf(value); {
		case err != nil || name == stopKey || slices.Contains(names, name):
		case !known:
			c.verdict.Notef("it was not checked that %s has the animation %s: not all its libraries can be read", path, name)
		default:
			err = fault.NotFound("%s has no animation %q", path, name).
				Next("It has: %s. Make the animation first, or give %s to stop the player.", fault.Listed(names), stopKey).Suggest(name, names)
		}
		return value, err
	}
}

func (c *clip) checkBlendShape(node *resource.Object, name string) error {
	mesh, _ := node.Held("mesh")
	if mesh == nil {
		c.verdict.Notef("the blend shape %s was not checked: the node has no mesh that can be read", name)
		return nil
	}
	names, _ := mesh.Value("_blend_shape_names").(variant.Strings)
	if slices.Contains(names, name) {
		return nil
	}
	return fault.NotFound("the mesh has no blend shape %q", name).Next("It has: %s.", fault.Listed(names)).Suggest(name, names)
}

func (c *clip) checkBone(node *resource.Object, bone string) error {
	if bone == "" || !node.Class().Is("Skeleton3D") {
		return nil
	}
	var bones []string
	for node.Value(fmt.Sprintf("bones/%d/name", len(bones))) != nil {
		bones = append(bones, variant.TextOf(node.Value(fmt.Sprintf("bones/%d/name", len(bones)))))
	}
	if slices.Contains(bones, bone) {
		return nil
	}
	return fault.NotFound("the skeleton has no bone %q", bone).Next("It has: %s.", fault.Listed(bones)).Suggest(bone, bones)
}
