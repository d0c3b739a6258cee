class_name Player
extends CharacterBody2D
## Walks in the direction of the four move actions.

@export var stats: PlayerStats


func _physics_process(_delta: float) -> void:
	var direction := Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down")
	velocity = direction * stats.speed
	move_and_slide()
