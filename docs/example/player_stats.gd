class_name PlayerStats
extends Resource
## The numbers that tune a [Player].

## Pixels a second.
@export_range(0.0, 1000.0) var speed := 120.0
