// Package addon holds the GDScript that the server gives to Godot.
package addon

import "embed"

// ClassDump is the folder classdump, whose main.gd describes and probes Godot's classes.
//
//go:embed classdump/*.gd
var ClassDump embed.FS

// Plugin is the editor plugin, laid out as it is installed. Its .gdignore keeps it out of the editor's
// file list and of every export.
//
//go:embed .gdignore plugin.cfg plugin.gd editor/*.gd channel/*.gd gen/*.gd
var Plugin embed.FS

// Probe is the folder probe, whose main.gd is the main loop of a game that the server plays, and the
// code that it builds on.
//
//go:embed probe/*.gd channel/*.gd gen/*.gd
var Probe embed.FS

// Helper is the folder helper, whose main.gd is the warm headless helper, and the generated code
// that it builds on.
//
//go:embed helper/*.gd gen/*.gd
var Helper embed.FS

// Compile is the folder compile, whose main.gd has Godot compile a list of a project's scripts.
//
//go:embed compile/*.gd
var Compile embed.FS

// OptionDump is the folder optiondump, whose main.gd lists an editor's settings and options.
//
//go:embed optiondump/*.gd
var OptionDump embed.FS

// Channel is the folder channel, whose dialler.gd connects to the server, and the generated code that
// it builds on.
//
//go:embed channel/*.gd gen/*.gd
var Channel embed.FS
