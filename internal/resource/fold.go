package resource

import (
	"fmt"
	"regexp"
	"strings"
)

const (
	atlasTiles = "tiles"
	readAlone  = "given as %s when its node is read as node, or its own file is read"
)

var tileLine = regexp.MustCompile(`^(\d+):(\d+)/(0$)?`)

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
	var cells []string
	for _, entry := range atlas.Section.Entries() {
		if parts := tileLine.FindStringSubmatch(entry.Key()); parts != nil && parts[3] != "" {
			cells = append(cells, "["+parts[1]+","+parts[2]+"]")
		}
	}
	return fmt.Sprintf("%d, under line %d of %s: %s", len(cells), atlas.Section.Line(), atlas.File.Path, strings.Join(cells[:min(most, len(cells))], " "))
}
