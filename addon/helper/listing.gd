extends RefCounted
## Reads the properties that an object lists.

const _HEADINGS := PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP

## For each class, the names that a bare object lists.
static var _bare: Dictionary[String, Dictionary] = {}


## Gives the object's properties by name.
static func of(object: Object) -> Dictionary:
	var properties := {}
	for property in object.get_property_list():
		if not property["usage"] & (_HEADINGS | PROPERTY_USAGE_ARRAY) or _is_stored(property):
			properties[property["name"]] = property
	return properties


## Describes the properties that a bare object of the same class does not list.
static func dynamic(object: Object) -> Array[Dictionary]:
	var bare := _of_class(object.get_class())
	var described: Array[Dictionary] = []
	for property: Dictionary in of(object).values():
		if not bare.has(property["name"]):
			described.append(_describe(property))
	return described


static func _of_class(type: String) -> Dictionary:
	if not _bare.has(type):
		var object: Object = ClassDB.instantiate(type)
		_bare[type] = of(object)
		if object is Node:
			object.free()
	return _bare[type]


static func _is_stored(property: Dictionary) -> bool:
	return property["usage"] & (PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_CHECKABLE) != 0


static func _describe(property: Dictionary) -> Dictionary:
	var type: int = property["type"]
	var hint: int = property["hint"]
	var hint_string: String = property["hint_string"]
	var described := {
		"name": property["name"],
		"type": type_string(type),
		"stored": _is_stored(property),
		"readOnly": property["usage"] & PROPERTY_USAGE_READ_ONLY != 0,
	}
	if type == TYPE_OBJECT:
		described["type"] = "Node" if hint == PROPERTY_HINT_NODE_TYPE else "Resource"
		var named := hint in [PROPERTY_HINT_NODE_TYPE, PROPERTY_HINT_RESOURCE_TYPE] and hint_string != ""
		described["classes"] = str(hint_string if named else described["type"]).split(",", false)
	elif type == TYPE_INT and hint in [PROPERTY_HINT_ENUM, PROPERTY_HINT_FLAGS]:
		described["options"] = hint_string
		described["flags"] = hint == PROPERTY_HINT_FLAGS
	elif type == TYPE_ARRAY and hint == PROPERTY_HINT_ARRAY_TYPE:
		# The hint is a name, or ends with one, as 24/17:Texture2D does.
		described["element"] = hint_string.split(":")[-1]
	return described
