class_name Holder
extends Resource

@export var numbers: Array[int] = []
@export var scores: Dictionary[String, int] = {}
@export var other: Resource
@export var anything: Variant
