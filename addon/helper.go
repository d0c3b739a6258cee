package addon

import "embed"

// Helper is the folder helper, whose main.gd is the warm headless helper, and the generated code
// that it builds on.
//
//go:embed helper/*.gd gen/*.gd
var Helper embed.FS
