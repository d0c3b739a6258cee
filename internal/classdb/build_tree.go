package classdb

import (
	"slices"
	"strings"
)

// The probes run on objects outside any tree. These tables hold what differs once an object is in
// the editor's, by the class that it descends from. TestStoresAsGiven and TestFresh find them.

// managedInTree are the properties that a tree changes, or that change another in one.
var managedInTree = map[string]string{
	"AcceptDialog":    "size",
	"AnimationTree":   "tree_root",
	"CPUParticles2D":  "one_shot",
	"CPUParticles3D":  "one_shot",
	"GPUParticles2D":  "one_shot",
	"GPUParticles3D":  "one_shot",
	"FontFile":        "*",
	"ScrollContainer": "scroll_horizontal scroll_vertical",
	"TextEdit":        "scroll_horizontal scroll_vertical",
	"Window":          "oversampling_override visible",
	"XROrigin3D":      "world_scale",
}

// guardsInTree are further guards, by "Class.property".
var guardsInTree = map[string]string{
	"CPUParticles2D.emitting":          "one_shot",
	"CPUParticles3D.emitting":          "one_shot",
	"GPUParticles2D.emitting":          "one_shot",
	"GPUParticles3D.emitting":          "one_shot",
	"Node3D.rotation_edit_mode":        "transform",
	"Node3D.rotation_order":            "transform",
	"PrimitiveMesh.lightmap_size_hint": "add_uv2",
}

func (r *propertyRecord) mindTree(class *apiClass) {
	for ; class != nil; class = class.parent {
		if managed := managedInTree[class.Name]; managed == "*" || hasWord(managed, r.Name) {
			r.Accepts, r.Guards, r.Movers = accepts{}, "", ""
		}
		if guards, ok := guardsInTree[class.Name+"."+r.Name]; ok {
			r.Guards = words(strings.Fields(r.Guards + " " + guards))
		}
	}
}

// freshInTree gives what an untouched object saves only in a tree: a visible window is embedded in
// the editor's viewport, and takes its scale.
func freshInTree(class *apiClass, properties []propertyRecord) []fieldRecord {
	has := func(name, byDefault string) bool {
		return slices.ContainsFunc(properties, func(r propertyRecord) bool { return r.Name == name && r.Default == byDefault })
	}
	if class.is("Window") && has("visible", "true") && has("oversampling_override", "0.0") {
		return []fieldRecord{{"oversampling_override", "1.0"}}
	}
	return nil
}
