class_name Hud
extends CanvasLayer
## Shows the score, and a message at the end.

@onready var _score_label: Label = %ScoreLabel
@onready var _win_label: Label = %WinLabel


func _ready() -> void:
	Score.changed.connect(_on_score_changed)


func show_win() -> void:
	_win_label.show()


func _on_score_changed(total: int) -> void:
	_score_label.text = "Score: %d" % total
