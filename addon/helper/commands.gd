@tool
extends "../gen/commands.gd"
## The helper's commands.

const Code := preload("code.gd")
const Fonts := preload("fonts.gd")
const Listing := preload("listing.gd")
const NoFiles := preload("no_files.gd")
const Stage := preload("stage.gd")
const Terrain := preload("terrain.gd")
const ValueTable := preload("value_table.gd")
const Wire := preload("wire.gd")
const Workshop := preload("workshop.gd")

const _PHYSICAL_LIGHT_UNITS := "rendering/lights_and_shadows/use_physical_light_units"

var _wire: Wire
var _viewport: SubViewport
var _no_files: NoFiles
var _fonts := Fonts.new()

# The state of one request.
var _workshop: Workshop
var _stage: Stage
var _object: Object


func _init(wire: Wire, viewport: SubViewport, no_files: NoFiles) -> void:
	_wire = wire
	_viewport = viewport
	_no_files = no_files


func _helper_describe(input: Dictionary) -> Dictionary:
	_open(input["subject"], [])
	return _close({"properties": Listing.dynamic(_object)} if _workshop.error.is_empty() else {})


func _helper_settle(input: Dictionary) -> Dictionary:
	var sets: Array = input["sets"]
	var properties := PackedStringArray(input["reads"])
	for field: Dictionary in sets:
		properties.append(field["name"])
	var given := _open(input["subject"], properties)
	var values := sets.map(func(field: Dictionary) -> Variant: return _workshop.decode(field["value"]))
	if not _workshop.error.is_empty():
		return _close({})
	var table := ValueTable.new(_workshop)
	table.add_given(input["subject"]["object"]["fields"], given)
	table.add_given(sets, values)
	return _close(_settle(sets, values, input["reads"], table))


func _helper_terrain(input: Dictionary) -> Dictionary:
	var subject: Dictionary = input["subject"]
	_open(subject, [])
	return _close(Terrain.paint(_object as TileMapLayer, input) if _workshop.error.is_empty() else {})


func _helper_parse(input: Dictionary) -> Dictionary:
	return {"done": Code.parse(input["source"])}


func _helper_compile(input: Dictionary) -> Dictionary:
	Code.compile_shader(input["path"], input["files"])
	return {"done": true}


## Builds the subject, and returns the values of its fields.
func _open(subject: Dictionary, properties: PackedStringArray) -> Array:
	_no_files.asked = ""
	if ProjectSettings.get_setting(_PHYSICAL_LIGHT_UNITS) != subject["physicalLightUnits"]:
		ProjectSettings.set_setting(_PHYSICAL_LIGHT_UNITS, subject["physicalLightUnits"])
	_fonts.keep(subject.get("fonts", {}))
	_workshop = Workshop.new(subject["resources"], _fonts)
	_stage = Stage.new(_workshop, _viewport)
	_object = _workshop.create(subject["object"]["class"])
	var given := _workshop.fill(_object, subject["object"]["fields"])
	if _object is Node and _workshop.error.is_empty():
		_stage.place(_object, subject, properties)
	return given


func _close(result: Dictionary) -> Dictionary:
	if not _workshop.error.is_empty():
		fail(_workshop.error_code, _workshop.error)
	if _object is ShaderMaterial and not _no_files.asked.is_empty():
		fail(Contract.CODE_UNSUPPORTED, "the shader includes %s, which is not at hand" % _no_files.asked)
	if _object is Node:
		_object.free()
	_stage.clear()
	_object = null
	_stage = null
	_workshop = null
	return result


func _settle(sets: Array, values: Array, reads: Array, table: ValueTable) -> Dictionary:
	var before := _workshop.lines(_object)
	var result := {"before": table.lines_of(before), "values": table.fresh}
	var outcomes: Array[Dictionary] = []
	for field: Dictionary in sets:
		outcomes.append({"was": _index_of_current(field["name"], table)})
	for i in sets.size():
		_wire.mark("set")
		_stage.write(_object, sets[i]["name"], values[i])
	_wire.mark("read")
	var after := _workshop.lines(_object)
	var listed := {}
	for i in sets.size():
		var property: String = sets[i]["name"]
		# That an object takes a name proves nothing: any theme override or uniform will do.
		var known := before.has(property) or after.has(property) or _is_declared(property)
		if not known and listed.is_empty():
			listed = Listing.of(_object)
		outcomes[i]["known"] = known or listed.has(property)
		outcomes[i]["now"] = _index_of_current(property, table)
	result["after"] = table.lines_of(after)
	result["sets"] = outcomes
	result["reads"] = reads.map(_index_of_current.bind(table))
	return result


func _index_of_current(property: String, table: ValueTable) -> int:
	return table.index_of(property, _stage.read(_object, property))


func _is_declared(property: String) -> bool:
	if property.begins_with("metadata/"):
		return property.trim_prefix("metadata/").is_valid_ascii_identifier()
	return not ClassDB.class_get_property_getter(_object.get_class(), property).is_empty()
