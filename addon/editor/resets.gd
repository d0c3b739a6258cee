@tool
extends RefCounted
## Tells whether the scene that a save has packed is the one that the editor goes on to show.
##
## While it saves, Godot applies each RESET animation, and lets skeletons and tool scripts change
## their nodes. It puts all that back afterwards.

const McpDigest := preload("digest.gd")

const _POSED: Array[String] = ["Bone2D", "Skeleton3D", "SkeletonModifier3D"]


## Takes the digest's parts from before an edit, and the nodes that the edit has written.
static func spared(root: Node, before: Dictionary, saved: McpDigest, written: Array[Node]) -> bool:
	var reset := _reset_nodes(root)
	var expected := {McpDigest.LINKS: true, McpDigest.ORDER: true}
	for node in written:
		var script: Script = node.get_script()
		if reset.has(node) or _POSED.any(node.is_class) or script and script.is_tool():
			return false
		expected[str(root.get_path_to(node))] = true
	for part in saved.differences(before):
		if not expected.has(part) and root.has_node(part):
			return false
	return true


static func _reset_nodes(root: Node) -> Dictionary:
	var nodes := {}
	for mixer: AnimationMixer in root.find_children("*", "AnimationMixer", true, false):
		var base := mixer.get_node_or_null(mixer.root_node)
		if base and mixer.has_animation(&"RESET"):
			var animation := mixer.get_animation(&"RESET")
			for i in animation.get_track_count():
				nodes[base.get_node_or_null(NodePath(animation.track_get_path(i).get_concatenated_names()))] = true
	return nodes
