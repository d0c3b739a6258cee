//go:build !linux && !darwin

package project

import "io/fs"

// changeTime is not in a folder's listing here.
func changeTime(fs.FileInfo) int64 { return 0 }
