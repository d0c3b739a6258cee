extends RefCounted
## What the helper must not do to an object.

## Properties that attach code or name a file to open, by the class that has them.
const _REFUSED := {
	"script": "Object",
	"resource_path": "Resource",
	"load_path": "Texture",
	"font_path": "FontFile",
	"_bundled": "PackedScene",
	"scene_file_path": "Node",
	"current_dir": "FileDialog",
	"current_file": "FileDialog",
	"current_path": "FileDialog",
}

## Properties that the editor saves as given, and whose setter or getter here would look at a
## device, a file, the renderer, state that outlasts the request, or a part of the project.
const _HELD := {
	"bus": ["AudioStreamPlayer", "AudioStreamPlayer2D", "AudioStreamPlayer3D", "VideoStreamPlayer"],
	"audio_bus_name": ["Area2D", "Area3D"],
	"reverb_bus_name": ["Area3D"],
	"current": ["XROrigin3D"],
	"world_scale": ["XROrigin3D"],
	"probe_data": ["LightmapGIData"],
	"_data": ["VoxelGIData", "PortableCompressedTexture2D"],
	"file": ["VideoStream"],
	"current_tab": ["TabContainer"],
	"root_subfolder": ["FileDialog"],
	"font_names": ["SystemFont"],
	"camera_feed_id": ["CameraTexture"],
	"camera_is_active": ["CameraTexture"],
}


## Tells whether the class is a node or a resource of a game, and no code.
static func allows_class(type: String) -> bool:
	return (
			ClassDB.class_get_api_type(type) == ClassDB.API_CORE
			and (ClassDB.is_parent_class(type, "Node") or ClassDB.is_parent_class(type, "Resource"))
			and not ClassDB.is_parent_class(type, "Script")
			and not ClassDB.is_parent_class(type, "GDExtension")
	)


static func refuses(object: Object, property: String) -> bool:
	return _REFUSED.has(property) and object.is_class(_REFUSED[property])


## Tells whether the value is to be kept beside the object and not given to it.
static func holds(object: Object, property: String) -> bool:
	return _HELD.has(property) and _HELD[property].any(object.is_class)


## Tells whether a texture has taken pixels, which only a renderer could give back.
static func took_pixels(object: Object, property: String) -> bool:
	return object is Texture and property in ["image", "_images"] and object.call("get_width") > 0
