package animation

import (
	"fmt"
	"slices"

	"github.com/go-faster/jx"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/variant"
)

// A track whose keys take more of the file than this is motion data, and is summarised.
const longestTrackShown = 2500

func optional(is bool) api.OptBool { return api.OptBool{Value: true, Set: is} }

// readClip gives the part of an animation that is on the page, if any is.
func readClip(name string, animation *resource.Object, page *resource.Page) []api.AnimationInfo {
	mode := animation.Value("loop_mode")
	info := api.AnimationInfo{
		Name: name, Length: api.NewOptFloat64(variant.Shortest32(variant.NumberOf(animation.Value("length")))),
		Loop: optional(mode != variant.Value(loopNone)), PingPong: optional(mode == variant.Value(loopPingPong)),
	}
	shown := page.Wants() && page.Fits(&info)
	for number := range trackCount(animation) {
		if !page.Wants() {
			continue
		}
		track, summary := readTrack(animation, number)
		if summary != "" && page.Fits(&api.AnimationInfo{Name: summary}) {
			info.Summarized, shown = append(info.Summarized, summary), true
		} else if summary == "" && page.Fits(&track) {
			info.Tracks, shown = append(info.Tracks, track), true
		}
	}
	if !shown {
		return nil
	}
	return []api.AnimationInfo{info}
}

func readTrack(animation *resource.Object, n int) (track api.Track, summary string) {
	field := func(name string) variant.Value { return animation.Value(trackLine(n, name)) }
	kind := api.TrackType(variant.TextOf(field("type")))
	track = api.Track{Path: variant.TextOf(field("path")), Type: api.OptTrackType{Value: kind, Set: kind != api.TrackTypeValue}}
	line := animation.Section.Get(trackLine(n, "keys"))
	if line == nil || kind.Validate() != nil {
		return track, fmt.Sprintf("%s %s: compressed, or of a type that is not known", kind, track.Path)
	}
	keys := animation.File.Portable(line.Value())
	track.Keys = decodeKeys(kind, keys)
	if len(track.Keys) == 0 || len(line.Raw()) > longestTrackShown || len(track.Keys) > longestTrackShown/20 {
		return track, fmt.Sprintf("%s %s: %d keys", kind, track.Path, len(track.Keys))
	}
	if mode := int(variant.NumberOf(field("interp"))); field("interp") != nil && mode != 1 && mode >= 0 && mode < len(interpolations) {
		track.Interpolation.SetTo(interpolations[mode])
	}
	if mode := recordOf(keys).get("update"); mode != nil && variant.NumberOf(mode) >= 0 && int(variant.NumberOf(mode)) < len(updates) {
		track.Update.SetTo(updates[int(variant.NumberOf(mode))])
	}
	track.Enabled = api.OptBool{Set: field("enabled") == variant.Value(variant.Bool(false))}
	track.LoopWrap = api.OptBool{Set: field("loop_wrap") == variant.Value(variant.Bool(false))}
	return track, ""
}

func numbers(value variant.Value) []float64 {
	packed, _ := value.(variant.Floats)
	shortened := make([]float64, len(packed.Numbers))
	for i, x := range packed.Numbers {
		shortened[i] = variant.Shortest32(x)
	}
	return shortened
}

func decodeKeys(kind api.TrackType, value variant.Value) []api.Key {
	keys := []api.Key{}
	if _, flat := value.(variant.Floats); flat {
		valueType := needs[kind].value
		width := 2 + max(1, contract.ValueForms[valueType].Width)
		for n := range slices.Chunk(numbers(value), width) {
			if len(n) == width && width == 3 {
				keys = append(keys, api.Key{Time: n[0], Transition: easing(n[1]), Value: variant.JSON(variant.Float(n[2]))})
			} else if len(n) == width {
				keys = append(keys, api.Key{Time: n[0], Transition: easing(n[1]), Value: variant.JSON(variant.Tuple{Kind: valueType, Numbers: n[2:]})})
			}
		}
		return keys
	}
	all := recordOf(value)
	transitions, points, values := numbers(all.get("transitions")), numbers(all.get("points")), append(variant.ItemsOf(all.get("values")), variant.ItemsOf(all.get("clips"))...)
	names, _ := all.get("clips").(variant.Strings)
	for i, time := range numbers(all.get("times")) {
		key := api.Key{Time: time}
		if i < len(transitions) {
			key.Transition = easing(transitions[i])
		}
		switch {
		case i < len(values):
			decodeValue(kind, values[i], &key)
		case i < len(names):
			key.Value = variant.JSON(variant.String(names[i]))
		case 5*i+5 <= len(points):
			key.Value, key.Handles = variant.JSON(variant.Float(points[5*i])), points[5*i+1:5*i+5]
		}
		keys = append(keys, key)
	}
	return keys
}

func easing(transition float64) api.OptFloat64 {
	return api.OptFloat64{Value: transition, Set: transition != 1}
}

func decodeValue(kind api.TrackType, value variant.Value, key *api.Key) {
	parts := recordOf(value)
	switch {
	case kind == api.TrackTypeMethod:
		key.Method.SetTo(variant.TextOf(parts.get("method")))
		for _, argument := range variant.ItemsOf(parts.get("args")) {
			key.Args = append(key.Args, jx.Raw(variant.JSON(argument)))
		}
	case kind == api.TrackTypeAudio && parts.get("stream") != nil:
		key.Value = variant.JSON(parts.get("stream"))
		if start, end := variant.NumberOf(parts.get("start_offset")), variant.NumberOf(parts.get("end_offset")); start+end > 0 {
			key.Offsets = []float64{variant.Shortest32(start), variant.Shortest32(end)}
		}
	default:
		key.Value = variant.JSON(value)
	}
}
