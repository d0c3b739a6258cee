package addon

import "embed"

// Plugin is the editor plugin, laid out as it is installed. Its .gdignore keeps it out of the editor's
// file list and of every export.
//
//go:embed .gdignore plugin.cfg plugin.gd editor/*.gd channel/*.gd gen/*.gd
var Plugin embed.FS
