// Package classdb models the classes of one build of Godot.
package classdb

// DB is the class model of one build of Godot.
type DB struct{}
