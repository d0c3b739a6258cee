package animation

import (
	"cmp"
	"math"
	"slices"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/variant"
)

func floats(numbers []float64) variant.Floats {
	return variant.Floats{Kind: contract.TypePackedFloat32Array, Numbers: numbers}
}

// encodeKeys gives the value of a track's keys line. update is the mode that the track had, or nil.
func (c *clip) encodeKeys(track *api.Track, accept resource.Acceptor, update variant.Value) (variant.Value, error) {
	kind := kindOf(track)
	keys := slices.SortedStableFunc(slices.Values(track.Keys), func(a, b api.Key) int { return cmp.Compare(a.Time, b.Time) })
	var times, transitions, flat []float64
	var values []variant.Value
	for i := range keys {
		key := &keys[i]
		if i > 0 && float32(key.Time) == float32(keys[i-1].Time) {
			return nil, fault.Invalid("two keys are at %g s", key.Time).Next("A track has one key at a time.")
		}
		value, err := c.keyValue(kind, key, accept)
		if err != nil {
			return nil, fault.At(err, "the key at %g s", key.Time)
		}
		times, transitions, values = append(times, key.Time), append(transitions, key.Transition.Or(1)), append(values, value)
		if kind == api.TrackTypeBezier {
			flat = append(append(flat, variant.NumberOf(value)), orElse(key.Handles, -0.25, 0, 0.25, 0)...)
		} else if tuple, ok := value.(variant.Tuple); ok {
			flat = append(append(flat, key.Time, key.Transition.Or(1)), tuple.Numbers...)
		} else {
			flat = append(flat, key.Time, key.Transition.Or(1), variant.NumberOf(value))
		}
	}
	switch kind {
	case api.TrackTypeValue:
		if track.Update.Set || update == nil {
			update = variant.Int(slices.Index(updates, track.Update.Or(naturalUpdate(values[0]))))
		}
		return fields("times", floats(times), "transitions", floats(transitions), "update", update, "values", variant.Array{Items: values}), nil
	case api.TrackTypeMethod:
		return fields("times", floats(times), "transitions", floats(transitions), "values", variant.Array{Items: values}), nil
	case api.TrackTypeBezier:
		modes := variant.Ints{Kind: contract.TypePackedInt32Array, Numbers: make([]int64, len(keys))}
		return fields("handle_modes", modes, "points", floats(flat), "times", floats(times)), nil
	case api.TrackTypeAudio:
		return fields("clips", variant.Array{Items: values}, "times", floats(times)), nil
	case api.TrackTypeAnimation:
		var names variant.Strings
		for _, value := range values {
			names = append(names, variant.TextOf(value))
		}
		return fields("clips", names, "times", floats(times)), nil
	default:
		return floats(flat), nil
	}
}

func orElse(given []float64, otherwise ...float64) []float64 {
	if given == nil {
		return otherwise
	}
	return given
}

// naturalUpdate is the editor's choice: what has no values in between changes at its keys.
func naturalUpdate(value variant.Value) api.TrackUpdate {
	switch value.(type) {
	case variant.Float, variant.Tuple, variant.Floats:
		return api.TrackUpdateContinuous
	}
	return api.TrackUpdateDiscrete
}

func (c *clip) keyValue(kind api.TrackType, key *api.Key, accept resource.Acceptor) (variant.Value, error) {
	isMethod := kind == api.TrackTypeMethod
	switch {
	case isMethod && (key.Method.Value == "" || key.Value != nil):
		return nil, fault.Invalid("a method track's key has a method, and no value").Next(`Give {"time":0,"method":"hide","args":[]}.`)
	case !isMethod && (key.Value == nil || key.Method.Set || key.Args != nil):
		return nil, fault.Invalid("a %s track's key has a value, and no method", kind).Next(`Give {"time":0,"value":{"type":"float","value":1}}.`)
	case key.Handles != nil && kind != api.TrackTypeBezier, key.Offsets != nil && kind != api.TrackTypeAudio:
		return nil, fault.Invalid("handles belong to a bezier track, and offsets to an audio track").Next("Leave them out.")
	case isMethod:
		arguments, err := c.Arguments(key.Args, c.verdict)
		if err != nil {
			return nil, err
		}
		return fields("args", arguments, "method", variant.StringName(key.Method.Value)), nil
	}
	value, err := variant.FromJSON(key.Value)
	if err == nil {
		value, err = accept(value)
	}
	if err != nil {
		return nil, err
	}
	switch kind {
	case api.TrackTypeAudio:
		offsets := orElse(key.Offsets, 0, 0)
		return fields("end_offset", variant.Float(float32(offsets[1])), "start_offset", variant.Float(float32(offsets[0])), "stream", value), nil
	case api.TrackTypeBezier:
		if _, ok := variant.Convert(value, contract.TypeFloat); !ok {
			return nil, fault.Invalid("a bezier track changes one number, not %s", value.Type()).Next(`Name a part of it, as in "position:x".`)
		}
	case api.TrackTypeRotation3d:
		n := value.(variant.Tuple).Numbers
		if math.Abs(n[0]*n[0]+n[1]*n[1]+n[2]*n[2]+n[3]*n[3]-1) > 1e-3 {
			return nil, fault.Invalid("the quaternion's length is not 1").Next(`Normalise it, or use a value track on "rotation".`)
		}
	default:
	}
	return value, nil
}
