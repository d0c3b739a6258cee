package specgen

import (
	"fmt"
	"regexp"
	"strings"
)

// compoundParts gives the GDScript members of a tuple that has no keys, in the order of Godot's text
// format. That lists a basis by rows, where GDScript's x, y and z are its columns.
var compoundParts = map[string]string{
	"Rect2":       "position.x position.y size.x size.y",
	"Rect2i":      "position.x position.y size.x size.y",
	"Plane":       "x y z d",
	"Color":       "r g b a",
	"AABB":        "position.x position.y position.z size.x size.y size.z",
	"Basis":       "x.x y.x z.x x.y y.y z.y x.z y.z z.z",
	"Transform2D": "x.x x.y y.x y.y origin.x origin.y",
	"Transform3D": "basis.x.x basis.y.x basis.z.x basis.x.y basis.y.y basis.z.y basis.x.z basis.y.z basis.z.z origin.x origin.y origin.z",
	"Projection":  "x.x x.y x.z x.w y.x y.y y.z y.w z.x z.y z.z z.w w.x w.y w.z w.w",
}

// Parts lists a tuple's members in GDScript.
func (v valueType) Parts() ([]string, error) {
	parts := strings.Fields(compoundParts[v.Name])
	if v.Keys != "" {
		parts = strings.Split(v.Keys, "")
	}
	if len(parts) != v.Width {
		return nil, fmt.Errorf("compoundParts needs the %d members of %s", v.Width, v.Name)
	}
	return parts, nil
}

var wordStart = regexp.MustCompile(`([a-z]|\d)([A-Z][a-z])`)

// snake turns PackedInt32Array or helper.settle into a GDScript name.
func snake(name string) string {
	return strings.ToLower(strings.ReplaceAll(wordStart.ReplaceAllString(name, "${1}_$2"), ".", "_"))
}

// Required lists the fields that a command's input must have.
func (m *model) Required(command *operation) []any {
	return m.resolve(request(command.spec).at("schema")).list("required")
}
