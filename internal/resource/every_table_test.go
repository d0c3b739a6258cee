package resource_test

import "strings"

const propertyFixtures = `
-- any.gd --
extends Object
-- default_bus_layout.tres --
[gd_resource type="AudioBusLayout" format=3]

[resource]
bus/1/name = &"idle"
bus/1/send = &"Master"
`

const (
	pixel     = `{"data": PackedByteArray(7), "format": "Lum8", "height": 1, "mipmaps": false, "width": 1}`
	image     = `Object(Image,"data":` + pixel + `)`
	sixImages = `[` + image + `,` + image + `,` + image + `,` + image + `,` + image + `,` + image + `]`
	frame     = `{"duration": 1.0, "texture": Object(GradientTexture2D,)}`
	frames    = `[{"frames": [` + frame + `,` + frame + `,` + frame + `], "loop": true, "name": &"idle", "speed": 5.0}]`
	animation = `Object(AnimationNodeAnimation,)`
	library   = `{&"a": Object(Animation,), &"b": Object(Animation,)}`
	triangle  = `PackedVector2Array(0, 0, 1, 0, 0, 1)`
)

// propertyValues are for the properties that take only values of some shape.
var propertyValues = []row{
	{"Animation.markers", `[{"color": Color(1, 1, 1, 1), "name": &"a", "time": 0.5}]`},
	{"AnimationLibrary._data", library},
	{"AnimationNode.filters", `["A:position"]`},
	{"AnimationNodeBlendSpace2D.min_space", `Vector2(-2, -2)`},
	{"AnimationNodeBlendSpace2D.triangles", `PackedInt32Array(0, 1, 2)`},
	{"AnimationNodeBlendTree.node_connections", `[&"output", 0, &"a"]`},
	{"AnimationNodeStateMachine.transitions", `["Start", "End", Object(AnimationNodeStateMachineTransition,)]`},
	{"AnimationPlayer.blend_times", `[&"a", &"b", 0.5]`},
	{
		"ArrayMesh._surfaces",
		`[{"aabb": AABB(0, 0, 0, 1, 1, 1), "format": 34359738369, "primitive": 0, "uv_scale": Vector4(0, 0, 0, 0), "vertex_count": 1,
		"vertex_data": PackedByteArray("AAAAAAAAAAAAAAAA")}]`,
	},
	{"AudioStreamMP3.data", `PackedByteArray(` + strings.Repeat("255, 251, 144, "+strings.Repeat("0, ", 414), 12) + `0)`},
	{"AudioStreamInteractive._transitions", `{Vector2i(0, 1): {"fade_beats": 1.0, "fade_mode": 0, "from_time": 0, "to_time": 0}}`},
	{"BitMap.data", `{"data": PackedByteArray(5), "size": Vector2i(2, 2)}`},
	{"CharacterBody2D.up_direction", `Vector2(1, 0)`},
	{"CharacterBody3D.up_direction", `Vector3(1, 0, 0)`},
	{"CodeEdit.auto_brace_completion_pairs", `{"<": ">"}`},
	{"CodeEdit.delimiter_* CodeEdit.*_prefixes", `["#"]`},
	{"CodeHighlighter.color_regions", `{"#": Color(1, 0, 0, 1)}`},
	{"Cubemap._images CubemapArray._images Texture2DArray._images ImageTexture3D._images", sixImages},
	{"Curve._data", `[Vector2(0.5, 0.5), 0.0, 0.0, 0, 0]`},
	{"Curve._limits", `[-1.0, 2.0, -1.0, 2.0]`},
	{"Curve2D._data", `{"points": PackedVector2Array(0, 0, 0, 0, 1, 2)}`},
	{"Curve3D._data", `{"points": PackedVector3Array(0, 0, 0, 0, 0, 0, 1, 2, 3), "tilts": PackedFloat32Array(0)}`},
	{"Environment.volumetric_fog_detail_spread", `3.0`},
	{"FontFile.font_stretch SystemFont.font_stretch", `150`},
	{"GLTFMesh.mesh", `Object(ImporterMesh,)`},
	{"GLTFPhysicsBody.body_type", `"static"`},
	{"GLTFPhysicsBody.inertia_tensor", `Basis(1, 0, 0, 0, 2, 0, 0, 0, 3)`},
	{"GLTFSkeleton.godot_bone_node GLTFSkin.joint_i_to_bone_i", `{1: 2}`},
	{"GLTFSkin.joint_i_to_name", `{1: "a"}`},
	{"GLTFSpecGloss.*_img ImageTexture.image", image},
	{"GraphEdit.connections", `[{"from_node": &"A", "from_port": 0, "keep_alive": true, "to_node": &"B", "to_port": 0}]`},
	{"GridMap.data", `{"cells": PackedInt32Array(1, 0, 2)}`},
	{"HeightMapShape3D.map_data", `PackedFloat32Array(1, 2, 3, 4)`},
	{"Image.data", pixel},
	{"ImporterMesh._data", `{"blend_shape_names": PackedStringArray("a"), "surfaces": []}`},
	{"LightmapGIData.user_data", `[NodePath("A"), Rect2(0, 0, 1, 1), 0, -1]`},
	{"MultiMesh.buffer", `PackedFloat32Array(1, 0, 0, 0, 0, 1, 0, 0)`},
	{"NavigationMesh.polygons", `[PackedInt32Array(0, 1, 2)]`},
	{"NavigationMeshSourceGeometryData2D.projected_obstructions", `[{"carve": true, "version": 1, "vertices": PackedFloat32Array(0, 0, 1, 0, 0, 1)}]`},
	{"NavigationMeshSourceGeometryData3D.projected_obstructions", `[{"carve": true, "elevation": 0.0, "height": 1.0, "version": 1, "vertices": PackedFloat32Array(0, 0, 1)}]`},
	{"NavigationPolygon.outlines", `[` + triangle + `]`},
	{"OggPacketSequence.packet_data", `[[PackedByteArray(1)]]`},
	{"OpenXRActionMap.action_sets", `[Object(OpenXRActionSet,)]`},
	{"OpenXRActionMap.interaction_profiles", `[Object(OpenXRInteractionProfile,)]`},
	{"OpenXRActionSet.actions", `[Object(OpenXRAction,)]`},
	{"OpenXRIPBinding.binding_modifiers", `[Object(OpenXRAnalogThresholdModifier,)]`},
	{"OpenXRInteractionProfile.binding_modifiers", `[Object(OpenXRDpadBindingModifier,)]`},
	{"OpenXRInteractionProfile.bindings", `[Object(OpenXRIPBinding,"binding_path":"/user/hand/left/input/aim/pose")]`},
	{"Polygon2D.bones", `["A", PackedFloat32Array(1)]`},
	{"RDShaderFile._versions", `{&"a": Object(RDShaderSPIRV,)}`},
	{"ResourcePreloader.resources", `[PackedStringArray("a"), [Object(Curve,)]]`},
	{"SpriteFrames.animations", frames},
	{"TileMapLayer.tile_map_data", `PackedByteArray(0, 0, 1, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0)`},
	{"TileSet.tile_proxies/source_level", `[1, 2]`},
	{"TileSet.tile_proxies/coords_level", `[[1, Vector2i(0, 0)], [2, Vector2i(1, 1)]]`},
	{"TileSet.tile_proxies/alternative_level", `[[1, Vector2i(0, 0), 0], [2, Vector2i(1, 1), 0]]`},
	{"Translation.messages", `{[&"", &"a"]: [&"b"]}`},
	{"VisualShader.nodes/*/connections", `PackedInt32Array(2, 0, 3, 0)`},
	{"VisualShaderNode.expanded_output_ports", `[0]`},
}

// propertyNeeds are the sets that must come first, where that is not one flag or one mode. GROUP is the
// last folder in the name of the property.
var propertyNeeds = []row{
	{"AnimatedSprite2D.animation AnimatedSprite3D.animation", `sprite_frames = Object(SpriteFrames,"animations":` + frames + `)`},
	{"AnimatedSprite2D.frame AnimatedSprite3D.frame", `sprite_frames = Object(SpriteFrames,"animations":` + frames + `); animation = &"idle"`},
	{"AnimatedTexture.frame_*/*", `frames = 256`},
	{"AnimationNodeBlendSpace1D.blend_point_0/pos AnimationNodeBlendSpace2D.blend_point_0/pos", `blend_point_0/node = ` + animation},
	{
		"AnimationNodeBlendSpace2D.triangles",
		`auto_triangles = false; blend_point_0/node = ` + animation + `; blend_point_1/node = ` + animation + `; blend_point_2/node = ` + animation,
	},
	{"AnimationNodeBlendTree.node_connections", `nodes/a/node = ` + animation},
	{"AnimationPlayer.blend_times", `libraries/ = Object(AnimationLibrary,"_data":` + library + `)`},
	{"AudioEffectChorus.voice/*/*", `voice_count = 4`},
	{"AudioStreamInteractive.clip_*/* AudioStreamInteractive.initial_clip AudioStreamInteractive._transitions", `clip_count = 63`},
	{"AudioStreamPlaylist.stream_[0-9]* AudioStreamSynchronized.stream_*/*", `stream_count = 32`},
	{"GPUParticles3D.draw_pass_*", `draw_passes = 4`},
	{"LineEdit.caret_column", `text = "Hello"`},
	{"MultiMesh.buffer", `instance_count = 1`},
	{"NavigationMeshSourceGeometryData3D.indices", `vertices = PackedFloat32Array(0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 1, 1)`},
	{"OptionButton.selected", `item_count = 3`},
	{"ParticleProcessMaterial.directional_velocity_m*", `directional_velocity_curve = Object(CurveXYZTexture,)`},
	{"ShaderMaterial.next_pass", `shader = Object(Shader,"code":"shader_type spatial;")`},
	{"SpringBoneCollision3D.*_offset", `bone = 0`},
	{"Sprite2D.frame Sprite3D.frame", `hframes = 4`},
	{"TabBar.current_tab", `tab_count = 3`},
	{"VisualShader.nodes/*/connections", `nodes/GROUP/2/node = Object(VisualShaderNodeFloatConstant,); nodes/GROUP/3/node = Object(VisualShaderNodeFloatFunc,)`},
	{"Window.force_native", `visible = false`},
}

// propertyExceptions are the stored properties that are not set and read back, with the reason.
// docs/engine.md has the same rows.
var propertyExceptions = []row{
	{
		"Animation.capture_included LimitAngularVelocityModifier3D.joint_count ShapeCast2D.collision_result ShapeCast3D.collision_result",
		"It has no setter. A set is refused.",
	},
	{
		"AnimationNodeStateMachine.states/*/node SkeletonProfileHumanoid.root_bone SkeletonProfileHumanoid.scale_base_bone SkeletonProfileHumanoid.*_size",
		"Godot keeps its built-in value. A set is refused.",
	},
	{
		"AudioStreamPlayer.stream_paused AudioStreamPlayer2D.stream_paused AudioStreamPlayer3D.stream_paused FileDialog.filename_filter GraphEdit.scroll_offset",
		"Godot takes a value only while the node plays or is shown. A set is refused.",
	},
	{"BoneMap.bonemap SkeletonModification2DPhysicalBones.fetch_bones", "It is a control of the inspector, with no value. A set is refused."},
	{
		"CompressedTexture2D.load_path CompressedTexture3D.load_path CompressedTextureLayered.load_path PackedScene._bundled",
		"Godot would open a file or load code. A set is refused.",
	},
	{"NavigationAgent2D.pathfinding_algorithm NavigationAgent3D.pathfinding_algorithm OpenXRRenderModel.render_model", "A file can hold no value but the default."},
	{
		"CameraTexture.camera_is_active TabContainer.current_tab XROrigin3D.current",
		"It is written as given. Godot reads it back only with a camera, or in a running tree.",
	},
	{"GLTFTextureSampler.wrap_t", "Godot's setter changes `wrap_s`. The result says so."},
	{
		"ImageTextureLayered._images ImageTexture3D._images LightmapGIData.probe_data VoxelGIData._data PortableCompressedTexture2D._data",
		"It is written as given. Godot reads it back only with a renderer.",
	},
	{"AudioStreamOggVorbis.packet_sequence", "It takes only a real Vorbis stream, which the test does not have."},
	{"PolygonPathFinder.data", "Godot's setter gives up on any polygon that has points. A set is refused."},
	{
		"VisualShaderNodeFrame.expanded_output_ports VisualShaderNodeGroupBase.expanded_output_ports VisualShaderNodeCustom.expanded_output_ports " +
			"VisualShaderNodeParticleEmit.expanded_output_ports VisualShaderNodeParticleOutput.expanded_output_ports VisualShaderNodeVaryingSetter.expanded_output_ports",
		"A new node has no output port to expand. A set is refused.",
	},
	{"Image.resource_local_to_scene", "It is written, but the copy that Godot makes for the scene drops it."},
}
