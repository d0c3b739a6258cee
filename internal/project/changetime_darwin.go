package project

import (
	"io/fs"
	"syscall"
)

// changeTime gives away an edit by a program that keeps the size and restores the modification time.
func changeTime(info fs.FileInfo) int64 { return info.Sys().(*syscall.Stat_t).Ctimespec.Nano() }
