package addon

import "embed"

// OptionDump is the folder optiondump, whose main.gd lists an editor's settings and options.
//
//go:embed optiondump/*.gd
var OptionDump embed.FS
