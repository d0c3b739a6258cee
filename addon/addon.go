// Package addon holds the GDScript that the server gives to Godot.
package addon

import "embed"

// ClassDump is the folder classdump, whose main.gd describes and probes Godot's classes.
//
//go:embed classdump/*.gd
var ClassDump embed.FS
