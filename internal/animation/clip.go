package animation

import (
	"fmt"
	"slices"
	"strings"

	"godot-mcp/gen/api"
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
		numbers[identity{variant.TextOf(c.Value(trackLine(number, "path"))), variant.TextOf(c.Value(trackLine(number, "type")))}] = number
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
	length := op.Length.Or(variant.NumberOf(c.Value("length")))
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
	c.Store(name, c.Class().Property(name).AsStored(value))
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
