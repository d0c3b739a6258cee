package present

import (
	"maps"
	"slices"

	"github.com/go-faster/jx"

	"godot-mcp/gen/api"
)

// argument writes a part of a result in the form in which a call takes it back.
func argument(value interface{ Encode(*jx.Encoder) }) []byte {
	var encoder jx.Encoder
	value.Encode(&encoder)
	return encoder.Bytes()
}

func (l *lines) cells(patches []api.CellRows) {
	for _, patch := range patches {
		l.addf("cells from origin %v:", patch.Origin)
		for _, row := range patch.Rows {
			l.addf("%s", row)
		}
		for _, symbol := range slices.Sorted(maps.Keys(patch.Legend)) {
			l.addf(" %s = %s", symbol, argument(new(patch.Legend[symbol])))
		}
	}
}

func (l *lines) animations(all []api.AnimationInfo) {
	for _, info := range all {
		tracks := info.Tracks
		info.Tracks = nil
		l.addf("animation %s", argument(&info))
		for i := range tracks {
			l.addf(" %s", argument(&tracks[i]))
		}
	}
}
