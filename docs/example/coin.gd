class_name Coin
extends Area2D
## Vanishes when a [Player] touches it.

signal collected(points: int)

@export var points := 1


func _on_body_entered(body: Node2D) -> void:
	if body is Player:
		remove_from_group(&"coins")
		collected.emit(points)
		queue_free()
