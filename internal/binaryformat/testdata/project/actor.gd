extends Node2D

@export var target: Node
@export var friends: Array[Node] = []
@export var stats: Resource
