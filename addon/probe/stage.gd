extends RefCounted
## Frames, lights and labels a scene for its picture. No frame runs afterwards.

const ProbeWorld := preload("world.gd")

## The part of the picture that the subject may fill.
const _FILL := 0.85
const _LARGEST_ZOOM := 8.0
const _MOST_LABELS := 80
const _VIEWS := {"corner": Vector3(1, 0.8, 1.3), "front": Vector3.BACK, "side": Vector3.RIGHT, "top": Vector3(0, 1, 0.001)}

var _world: ProbeWorld
var _root: Window
var _notes := []


func _init(world: ProbeWorld) -> void:
	_world = world
	_root = world.tree.root


func arrange(request: Dictionary) -> Dictionary:
	var subject := _world.require(request.get("node", "."))
	if not subject:
		return {}
	# What is shown now has no rectangle until it has drawn, so the server asks again.
	if subject.get("visible") == false:
		subject.set("visible", true)
		return {"again": true, "notes": ["the node %s was hidden, and is shown" % subject.name]}
	var nodes := _shown_below(subject)
	var forced := request.has("node") or request.has("view")
	if nodes.any(func(node: Node) -> bool: return node is Node3D):
		_arrange_3d(nodes, request.get("view", "corner"), forced)
	elif forced or not _root.get_camera_2d():
		_frame_2d(nodes, subject is Control and not forced)
	if request.get("labels"):
		_label(nodes)
	return {"notes": _notes}


## Lists a node and the visible ones below it, but none that another viewport draws.
func _shown_below(node: Node) -> Array[Node]:
	if node.get("visible") == false or node is SubViewport:
		return []
	var nodes: Array[Node] = [node]
	for child in node.get_children():
		nodes.append_array(_shown_below(child))
	return nodes


func _frame_2d(nodes: Array[Node], is_interface: bool) -> void:
	var rects: Array[Rect2] = []
	for node in nodes:
		var item := node as CanvasItem
		# The rectangle of particles is only where they might go.
		if item is GPUParticles2D and not rects.is_empty():
			continue
		if item and not item.get_canvas_layer_node() and _rect_of(item).has_area():
			rects.append(item.get_global_transform() * _rect_of(item))
	if rects.is_empty():
		return
	var bounds: Rect2 = rects.reduce(func(all: Rect2, rect: Rect2) -> Rect2: return all.merge(rect))
	var screen := _root.get_visible_rect()
	if is_interface and screen.encloses(bounds):
		return
	var fit := screen.size / bounds.size * _FILL
	var zoom := minf(minf(fit.x, fit.y), _LARGEST_ZOOM)
	_root.canvas_transform = Transform2D(0, Vector2(zoom, zoom), 0, screen.get_center() - bounds.get_center() * zoom)
	_notes.append("framed on %s, at a zoom of %.2f" % [bounds, zoom])


func _rect_of(item: CanvasItem) -> Rect2:
	if item is Control:
		return Rect2(Vector2(), (item as Control).size)
	if item is CollisionShape2D and (item as CollisionShape2D).shape:
		return (item as CollisionShape2D).shape.get_rect()
	if item is TileMapLayer or item.is_class("TileMap"):
		var cells: Rect2i = item.call(&"get_used_rect")
		if not cells.has_area() or not item.get("tile_set"):
			return Rect2()
		var rect := Rect2(item.call(&"map_to_local", cells.position), Vector2())
		for corner: Vector2i in [cells.end, Vector2i(cells.position.x, cells.end.y), Vector2i(cells.end.x, cells.position.y)]:
			rect = rect.expand(item.call(&"map_to_local", corner))
		return Rect2(rect.position - Vector2(item.get("tile_set").tile_size) / 2, rect.size)
	return RenderingServer.debug_canvas_item_get_rect(item.get_canvas_item())


func _arrange_3d(nodes: Array[Node], view: String, forced: bool) -> void:
	var camera := _root.get_camera_3d()
	if forced or not camera:
		camera = _add_camera(_bounds_3d(nodes), _VIEWS[view])
	if _root.find_children("*", "Light3D", true, false).is_empty():
		var light := DirectionalLight3D.new()
		_add(light)
		light.basis = camera.global_basis * Basis.from_euler(Vector3(-0.5, -0.5, 0))
		light.force_update_transform()
		_notes.append("a light was added")
		if not camera.environment and not _root.find_world_3d().environment:
			camera.environment = Environment.new()
			camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
			camera.environment.ambient_light_color = Color(0.4, 0.4, 0.4)


func _bounds_3d(nodes: Array[Node]) -> AABB:
	var boxes: Array[AABB] = []
	for node in nodes:
		if node is GeometryInstance3D and not node is GPUParticles3D:
			boxes.append((node as Node3D).global_transform * (node as GeometryInstance3D).get_aabb())
		elif node is CollisionShape3D and (node as CollisionShape3D).shape:
			boxes.append((node as Node3D).global_transform * (node as CollisionShape3D).shape.get_debug_mesh().get_aabb())
		elif node.is_class("GridMap"):
			for cell: Vector3i in node.call(&"get_used_cells"):
				var size: Vector3 = node.get("cell_size")
				boxes.append((node as Node3D).global_transform * AABB(node.call(&"map_to_local", cell) - size / 2, size))
	if boxes.is_empty():
		return AABB(-Vector3.ONE, Vector3.ONE * 2)
	return boxes.reduce(func(all: AABB, box: AABB) -> AABB: return all.merge(box))


func _add_camera(bounds: AABB, from: Vector3) -> Camera3D:
	var camera := Camera3D.new()
	_add(camera)
	camera.fov = 40
	camera.basis = Basis.looking_at(-from)
	var slope := Vector2(_root.get_visible_rect().size.aspect(), 1) * tan(deg_to_rad(camera.fov / 2)) * _FILL
	var distance := 0.1
	for i in 8:
		var corner := (bounds.get_endpoint(i) - bounds.get_center()) * camera.basis
		distance = maxf(distance, corner.z + maxf(absf(corner.x) / slope.x, absf(corner.y) / slope.y))
	camera.position = bounds.get_center() + from.normalized() * distance
	camera.near = distance / 200
	camera.far = distance * 10
	camera.make_current()
	camera.force_update_transform()
	_notes.append("a camera was added at %s, looking at %s" % [camera.position, bounds.get_center()])
	return camera


func _label(nodes: Array[Node]) -> void:
	var layer := CanvasLayer.new()
	layer.layer = RenderingServer.CANVAS_LAYER_MAX
	_add(layer)
	var settings := LabelSettings.new()
	settings.font_size = 13
	settings.font_color = Color.YELLOW
	settings.outline_size = 5
	settings.outline_color = Color.BLACK
	var taken: Array[Rect2] = []
	for node in nodes:
		var at := _place_of(node)
		if not _root.get_visible_rect().has_point(at):
			continue
		if taken.size() == _MOST_LABELS:
			_notes.append("only the first %d nodes are labelled" % _MOST_LABELS)
			return
		var label := Label.new()
		label.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
		label.text = node.name
		label.label_settings = settings
		layer.add_child(label)
		label.scale = Vector2.ONE / _root.get_final_transform().get_scale()
		var rect := Rect2(at, label.get_minimum_size() * label.scale)
		while taken.any(rect.grow(-0.01).intersects):
			rect.position.y += rect.size.y
		label.position = rect.position
		taken.append(rect)


func _place_of(node: Node) -> Vector2:
	if node is CanvasItem:
		return (node as CanvasItem).get_global_transform_with_canvas().origin
	var camera := _root.get_camera_3d()
	if node is Node3D and camera and node != camera and not camera.is_position_behind((node as Node3D).global_position):
		return camera.unproject_position((node as Node3D).global_position)
	return Vector2.INF


func _add(node: Node) -> void:
	node.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	_root.add_child(node)
