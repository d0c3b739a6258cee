package addon

import "embed"

// Probe is the folder probe, whose main.gd is the main loop of a game that the server plays, and the
// code that it builds on.
//
//go:embed probe/*.gd channel/*.gd gen/*.gd
var Probe embed.FS
