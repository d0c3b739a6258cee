extends Node
## The points collected so far. It is the autoload [code]Score[/code].

signal changed(total: int)

var total := 0


func add(points: int) -> void:
	total += points
	changed.emit(total)
