package addon

import "embed"

// Channel is the folder channel, whose dialler.gd connects to the server, and the generated code that
// it builds on.
//
//go:embed channel/*.gd gen/*.gd
var Channel embed.FS
