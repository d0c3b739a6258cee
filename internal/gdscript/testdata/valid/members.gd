@tool
@icon("res://icon.svg")
@static_unload
@abstract
class_name Lantern extends Node2D
## A light that can be carried.
##
## It burns oil.

signal lit
signal dimmed(by: float, source,)

enum { WICK, GLASS = 4, HANDLE }
## What it burns.
enum Fuel {
	OIL = 1 << 1, ## The usual.
	## The dear one.
	WAX,
}

const LIMIT = 1_000
const RATE: float = 0.5e-1
const Spark := preload("spark.gd",)

"""
A string as a comment.
"""

@export_category("Lantern")
@export_group("Light", "light_")
@export_range(0, 10, 0.5, "or_greater") var light_radius := 2.5
@export_subgroup("Colour")
## The colour of the flame.
@export_color_no_alpha
var light_colour: Color = Color(1, .8, 0.)
@export_enum("Low", "High:5") var level: int
@export_flags("A", "B") var marks := 0b11
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var reach: Vector2
@export_storage var uses: Dictionary[String, int] = {}
@export_tool_button("Light") var button = light
@onready var flame: Sprite2D = $Body/Flame
@onready var label := %Label as Label
static var count := 0xFF_FF
var parts: Array[Lantern.Part]; var größe = 1
var plain

var oil: float = 1.0:
	set(value):
		oil = clampf(value, 0.0, 1.0)
	get:
		return oil
var heat:
	get(): return oil * 2
var soot: int: set = set_soot, get = get_soot
var smoke: get = get_soot
var ash = 0:
	get = get_soot,
	set = set_soot

@warning_ignore_start("unused_parameter")
class Part extends RefCounted:
	var weight := -1

	class Screw:
		extends Resource
		pass

	func _init(given := 1) -> void:
		weight = given
		return
@warning_ignore_restore("unused_parameter")

class Tiny: var size = 1

@abstract class Shade extends "shade.gd".Base:
	@abstract func cover(amount: float) -> void


static func _static_init():
	count = 0


@rpc("any_peer", "call_local")
func light(
		strength: float,
		colour := Color.RED,
		...rest: Array,
) -> Array[int]:
	super.light(strength)
	return super(strength, colour)


func set_soot(value): soot = value
func get_soot() -> int: return soot
