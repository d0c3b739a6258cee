package binaryformat

import "godot-mcp/internal/variant"

// Version 3 added the unbinds of connections.
const bundleWithUnbinds, newestBundle = 3, 3

// bundle is a PackedScene's _bundled dictionary: tables, and the nodes and connections as runs of
// indexes into them.
type bundle struct {
	version                    variant.Int
	names                      variant.Strings
	values, paths, idPaths     []variant.Value
	editable                   []variant.Value
	nodeIDs                    []int64
	nodes, connections         records
	nodeCount, connectionCount variant.Int
	// baseScene is the index in values of the inherited scene, or negative.
	baseScene variant.Int
}

func (r *reader) bundleOf(scene resource) bundle {
	fields := map[string]variant.Value{}
	for _, property := range scene.properties {
		if property.Name == "_bundled" {
			for _, pair := range variant.PairsOf(property.Value) {
				fields[variant.TextOf(pair.Key)] = pair.Value
			}
		}
	}
	b := bundle{
		version:         field(r, fields, "version", variant.Int(1)),
		names:           field(r, fields, "names", variant.Strings{}),
		values:          field(r, fields, "variants", variant.Array{}).Items,
		paths:           field(r, fields, "node_paths", variant.Array{}).Items,
		editable:        field(r, fields, "editable_instances", variant.Array{}).Items,
		nodeIDs:         field(r, fields, "node_ids", variant.Ints{}).Numbers,
		nodes:           records{r, field(r, fields, "nodes", variant.Ints{}).Numbers},
		connections:     records{r, field(r, fields, "conns", variant.Ints{}).Numbers},
		nodeCount:       field(r, fields, "node_count", variant.Int(0)),
		connectionCount: field(r, fields, "conn_count", variant.Int(0)),
		baseScene:       field(r, fields, "base_scene", variant.Int(-1)),
	}
	if len(b.nodeIDs) > 0 {
		b.idPaths = field(r, fields, "id_paths", variant.Array{}).Items
	}
	if b.version > newestBundle {
		r.fail(tooNew("the scene is packed in version %d, and the newest known is %d", b.version, newestBundle))
	}
	// Godot saves no bundle for an empty scene.
	for _, key := range []string{"names", "variants", "nodes", "node_count", "conns", "conn_count"} {
		if len(fields) > 0 && fields[key] == nil {
			r.damaged("the scene lacks its %s", key)
		}
	}
	return b
}

func field[T variant.Value](r *reader, fields map[string]variant.Value, key string, absent T) T {
	if fields[key] == nil {
		return absent
	}
	return as[T](r, fields[key], key)
}

func as[T variant.Value](r *reader, value variant.Value, what string) T {
	typed, ok := value.(T)
	if !ok {
		r.damaged("the scene holds a value of the wrong type as its %s", what)
	}
	return typed
}

// records is what is left of a run of numbers.
type records struct {
	file *reader
	left []int64
}

func (r *records) next() int {
	if len(r.left) == 0 {
		r.file.damaged("the scene's nodes or connections are cut off")
		return 0
	}
	number := int32(r.left[0])
	r.left = r.left[1:]
	return int(number)
}

func (r *records) count() int {
	count := r.next()
	if count < 0 || count > len(r.left) {
		r.file.damaged("the scene has a count of %d with %d numbers left", count, len(r.left))
		return 0
	}
	return count
}
