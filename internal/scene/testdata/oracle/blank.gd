extends Node

@export var amount := 1.0
