package animation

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

const (
	trackPrefix = "tracks/"

	// The values of Animation.LoopMode.
	loopNone, loopLinear, loopPingPong = variant.Int(0), variant.Int(1), variant.Int(2)
)

// These are in the order of Godot's enums.
var (
	interpolations = api.TrackInterpolation("").AllValues()
	updates        = api.TrackUpdate("").AllValues()
)

// clip is an Animation while set_animation changes it.
type clip struct {
	*resource.Object
	find    Finder
	verdict *resource.Verdict
}

func trackLine(number int, field string) string {
	return fmt.Sprintf("%s%d/%s", trackPrefix, number, field)
}

func trackCount(animation *resource.Object) (count int) {
	for animation.Section.Get(trackLine(count, "type")) != nil {
		count++
	}
	return count
}

func (c *clip) change(op *api.SetAnimation, isNew bool) error {
	type identity struct{ path, kind string }
	numbers, count := map[identity]int{}, trackCount(c.Object)
	for number := count - 1; number >= 0; number-- {
		numbers[identity{text(c.Value(trackLine(number, "path"))), text(c.Value(trackLine(number, "type")))}] = number
	}
	var dropped []int
	seen, lastKey := map[identity]bool{}, 0.0
	for i := range op.Tracks {
		track := &op.Tracks[i]
		id := identity{track.Path, string(kindOf(track))}
		number, exists := numbers[id]
		var err error
		switch {
		case seen[id]:
			err = fault.Invalid("an earlier track has the same path and type").Next("Put all their keys in one.")
		case len(track.Keys) == 0 && !exists:
			err = fault.NotFound("there is no %s track for %q to remove", id.kind, id.path).Next("Give its path and type as they are read.")
		case len(track.Keys) == 0:
			dropped = append(dropped, number)
		default:
			if !exists {
				number, count = count, count+1
			}
			err = c.writeTrack(number, track, exists)
		}
		if err != nil {
			return fault.At(err, "tracks[%d]", i)
		}
		seen[id] = true
		for _, key := range track.Keys {
			lastKey = max(lastKey, key.Time)
		}
	}
	c.File.DropItems(c.Section, trackPrefix, dropped)
	c.writeTiming(op, lastKey, isNew)
	return nil
}

func kindOf(track *api.Track) api.TrackType {
	if !track.Type.Set && len(track.Keys) > 0 && track.Keys[0].Method.Set {
		return api.TrackTypeMethod
	}
	return track.Type.Or(api.TrackTypeValue)
}

func (c *clip) writeTiming(op *api.SetAnimation, lastKey float64, isNew bool) {
	length := op.Length.Or(number(c.Value("length")))
	if isNew && !op.Length.Set && lastKey > 0 {
		length = lastKey
	}
	if op.Length.Set || isNew {
		c.store("length", variant.Float(length))
	}
	if float32(lastKey) > float32(length) {
		c.verdict.Notef("a key at %g s is past the length of %g s, and will not play", lastKey, length)
	}
	switch {
	case op.PingPong.Value:
		c.store("loop_mode", loopPingPong)
	case op.Loop.Set && !op.Loop.Value:
		c.store("loop_mode", loopNone)
	case op.Loop.Value, op.PingPong.Set && c.Value("loop_mode") == variant.Value(loopPingPong):
		c.store("loop_mode", loopLinear)
	}
}

func (c *clip) store(name string, value variant.Value) {
	c.Store(name, c.Class().Property(name).AsStored(value), false)
}

func (c *clip) writeTrack(number int, track *api.Track, exists bool) error {
	kind := kindOf(track)
	if c.Section.Get(trackLine(number, "compressed_track")) != nil {
		return fault.Unsupported("the track is compressed").Next("Import the animation without compression.")
	} else if track.Update.Set && kind != api.TrackTypeValue {
		return fault.Invalid("only a value track has an update mode").Next("Leave it out.")
	}
	accept, err := c.target(track)
	if err != nil {
		return err
	}
	keys, err := c.encodeKeys(track, accept, recordOf(c.Value(trackLine(number, "keys"))).get("update"))
	if err != nil {
		return err
	}
	put := func(field string, value variant.Value, given bool) {
		if given || !exists {
			at := len(c.Section.Entries())
			for at > 0 && isAfterTracks(c.Section.Entries()[at-1]) {
				at--
			}
			c.File.SetEntry(c.Section, at, trackLine(number, field), value)
		}
	}
	put("type", variant.String(kind), false)
	put("imported", variant.Bool(false), false)
	put("enabled", variant.Bool(track.Enabled.Or(true)), track.Enabled.Set)
	put("path", variant.NodePath(track.Path), false)
	put("interp", variant.Int(slices.Index(interpolations, track.Interpolation.Or(api.TrackInterpolationLinear))), track.Interpolation.Set)
	put("loop_wrap", variant.Bool(track.LoopWrap.Or(true)), track.LoopWrap.Set)
	put("keys", keys, true)
	if kind == api.TrackTypeAudio {
		put("use_blend", variant.Bool(true), false)
	}
	return nil
}

func isAfterTracks(entry *textformat.Entry) bool {
	return entry.Key() == resource.ScriptProperty || strings.HasPrefix(entry.Key(), "metadata/")
}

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
	return fault.NotFound("the mesh has no blend shape %q", name).Next("It has: %s.", resource.Listed(names)).Suggest(name, names)
}

func (c *clip) checkBone(node *resource.Object, bone string) error {
	if bone == "" || !node.Class().Is("Skeleton3D") {
		return nil
	}
	var bones []string
	for node.Value(fmt.Sprintf("bones/%d/name", len(bones))) != nil {
		bones = append(bones, text(node.Value(fmt.Sprintf("bones/%d/name", len(bones)))))
	}
	if slices.Contains(bones, bone) {
		return nil
	}
	return fault.NotFound("the skeleton has no bone %q", bone).Next("It has: %s.", resource.Listed(bones)).Suggest(bone, bones)
}
