extends Node2D
## The level, which is won when no coin is left.

@onready var _hud: Hud = $Hud


func _on_coin_collected(points: int) -> void:
	Score.add(points)
	if get_tree().get_nodes_in_group(&"coins").is_empty():
		_hud.show_win()
