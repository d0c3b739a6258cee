package addon

import "embed"

// Compile is the folder compile, whose main.gd has Godot compile a list of a project's scripts.
//
//go:embed compile/*.gd
var Compile embed.FS
