package resource

import (
	"fmt"
	"regexp"
	"strings"

	"godot-mcp/internal/textformat"
)

const (
	atlasTiles = "tiles"
	readAlone  = "given as %s when its node is read as node, or its own file is read"
)

var (
	tileLine     = regexp.MustCompile(`^\d+:\d+/`)
	declaresTile = regexp.MustCompile(`^(?:(\d+):(\d+)/0|scenes/(\d+)/scene)$`)
)

// foldedName gives the one name under which a read lists the lines of bulk data, and what it says
// of them. Any other line keeps its name.
func foldedName(o *Object, name string) (folded, summary string) {
	switch {
	case o.ClassName == "Animation" && strings.HasPrefix(name, "tracks/"):
		return "tracks", fmt.Sprintf(readAlone, "animations")
	case o.ClassName == "SpriteFrames" && name == "animations":
		return name, fmt.Sprintf(readAlone, "animations")
	case o.ClassName == "TileMapLayer" && name == "tile_map_data", o.ClassName == "GridMap" && name == "data":
		return name, "given as cells when this node is read as node"
	case o.ClassName == "TileSetAtlasSource" && tileLine.MatchString(name):
		return atlasTiles, atlasTiles
	}
	return name, ""
}

func summarizeTiles(atlas Layer) string {
	const most = 300
	tiles := TilesIn(atlas.Section)
	return fmt.Sprintf("%d, under line %d of %s: %s", len(tiles), atlas.Section.Line(), atlas.File.Path, strings.Join(tiles[:min(most, len(tiles))], " "))
}

// TilesIn names the tiles of one of a TileSet's sources.
func TilesIn(source *textformat.Section) []string {
	var names []string
	for _, entry := range source.Entries() {
		if parts := declaresTile.FindStringSubmatch(entry.Key()); parts != nil && parts[3] != "" {
			names = append(names, "the scene "+parts[3])
		} else if parts != nil {
			names = append(names, "["+parts[1]+","+parts[2]+"]")
		}
	}
	return names
}
