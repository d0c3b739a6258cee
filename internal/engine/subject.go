package engine

import "godot-mcp/internal/variant"

// Blueprint is an object for the helper to build.
type Blueprint struct {
	Class string
	// Fields are in load order. A resource is a variant.SubRef whose id is a key of Subject.Resources.
	Fields []variant.Field
	// StandIn marks a resource whose content is unknown, such as an imported texture. The helper
	// uses an inert object that passes as Class, which may be abstract or the importer's type.
	StandIn bool
	// Size is the size of a stand-in texture, if it is known.
	Size [2]int
	// Font is the data of a FontFile. The helper keeps it, so it is sent only once.
	Font []byte
	// Children are what a container lays out. Place is where an ancestor's own child goes among them.
	Children []Blueprint
	Place    int
}

// Subject is an object with what surrounds it.
type Subject struct {
	Object Blueprint
	// Ancestors are a node's parents, from the root down. There may be none.
	Ancestors []Blueprint
	// Viewport is the project's window size, against which a topmost Control is laid out.
	Viewport  [2]int
	Resources map[string]Blueprint
	// PhysicalLightUnits is the one project setting that decides what objects save.
	PhysicalLightUnits bool
}

// Outcome is what Godot made of some sets.
type Outcome struct {
	// Before and After are the lines that the editor would save for the object, in its order. A
	// resource is a variant.SubRef with its key, or a variant.NewResource if a setter created it.
	Before, After []variant.Field
	Sets          []SetOutcome
	Reads         []variant.Value
	// Errors are all that Godot printed, also while it built the subject.
	Errors []string
}

// SetOutcome is what became of one set.
type SetOutcome struct {
	// Known is false if the object has no such property.
	Known bool
	// Was is the property's value before the first set, and Now its value after the last.
	Was, Now variant.Value
	// Errors are what Godot printed during this set.
	Errors []string
}
