package resource

import (
	"godot-mcp/internal/project"
	"godot-mcp/internal/variant"
)

// setting returns what project.godot sets, or nil. A file that is missing or damaged sets nothing.
func (l *Library) setting(name string) variant.Value {
	settings, err := l.settings()
	if err != nil {
		return nil
	}
	return settings.Value(name)
}

// viewport is the window size against which the editor lays out a topmost Control.
func (l *Library) viewport() [2]int {
	size := [2]int{1152, 648}
	for i, side := range []string{"width", "height"} {
		if pixels, ok := l.setting("display/window/size/viewport_" + side).(variant.Int); ok {
			size[i] = int(pixels)
		}
	}
	return size
}

// lit are the classes that save other properties in a project with physical light units.
var lit = []string{"Light3D", "Material", "Environment", "CameraAttributes"}

func (l *Library) physicalLightUnits() bool {
	return l.setting("rendering/lights_and_shadows/use_physical_light_units") == variant.Bool(true)
}

// fileInSetting returns the file that a setting names.
func (l *Library) fileInSetting(name string) (project.Path, bool) {
	written := variant.TextOf(l.setting(name))
	p, err := l.Root.Resolve(written)
	return p, written != "" && err == nil
}

// Since reports whether the project is on at least Godot 4.minor. One that does not say is taken
// to be current.
func (l *Library) Since(minor int) bool {
	major, declared, ok := l.Root.GodotVersion()
	return !ok || major > 4 || declared >= minor
}
