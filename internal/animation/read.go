package animation

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/go-faster/jx"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/variant"
)

// A track whose keys take more of the file than this is motion data, and is summarised.
const longestTrackShown = 2500

func optional(is bool) api.OptBool { return api.OptBool{Value: true, Set: is} }

// short gives a 32-bit number the digits that a person would have typed.
func short(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', -1, 32), 64)
	return rounded
}

// readClip gives the part of an animation that is on the page, if any is.
func readClip(name string, animation *resource.Object, page *resource.Page) []api.AnimationInfo {
	mode := animation.Value("loop_mode")
	info := api.AnimationInfo{
		Name: name, Length: api.NewOptFloat64(short(number(animation.Value("length")))),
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
	kind := api.TrackType(text(field("type")))
	track = api.Track{Path: text(field("path")), Type: api.OptTrackType{Value: kind, Set: kind != api.TrackTypeValue}}
	line := animation.Section.Get(trackLine(n, "keys"))
	if line == nil || kind.Validate() != nil {
		return track, fmt.Sprintf("%s %s: compressed, or of a type that is not known", kind, track.Path)
	}
	keys := animation.File.Portable(line.Value())
	track.Keys = decodeKeys(kind, keys)
	if len(track.Keys) == 0 || len(line.Raw()) > longestTrackShown || len(track.Keys) > longestTrackShown/20 {
		return track, fmt.Sprintf("%s %s: %d keys", kind, track.Path, len(track.Keys))
	}
	if mode := int(number(field("interp"))); field("interp") != nil && mode != 1 && mode >= 0 && mode < len(interpolations) {
		track.Interpolation.SetTo(interpolations[mode])
	}
	if mode := recordOf(keys).get("update"); mode != nil && number(mode) >= 0 && int(number(mode)) < len(updates) {
		track.Update.SetTo(updates[int(number(mode))])
	}
	track.Enabled = api.OptBool{Set: field("enabled") == variant.Value(variant.Bool(false))}
	track.LoopWrap = api.OptBool{Set: field("loop_wrap") == variant.Value(variant.Bool(false))}
	return track, ""
}

func numbers(value variant.Value) []float64 {
	packed, _ := value.(variant.Floats)
	shortened := make([]float64, len(packed.Numbers))
	for i, x := range packed.Numbers {
		shortened[i] = short(x)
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
	transitions, points, values := numbers(all.get("transitions")), numbers(all.get("points")), append(items(all.get("values")), items(all.get("clips"))...)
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
		key.Method.SetTo(text(parts.get("method")))
		for _, argument := range items(parts.get("args")) {
			key.Args = append(key.Args, jx.Raw(variant.JSON(argument)))
		}
	case kind == api.TrackTypeAudio && parts.get("stream") != nil:
		key.Value = variant.JSON(parts.get("stream"))
		if start, end := number(parts.get("start_offset")), number(parts.get("end_offset")); start+end > 0 {
			key.Offsets = []float64{short(start), short(end)}
		}
	default:
		key.Value = variant.JSON(value)
	}
}
