//go:build !linux

package project

import "os"

// watcher is absent here, so each call compares the times of all files.
type watcher struct{}

func newWatcher() *watcher { return nil }

func (*watcher) add(Path, *os.File) int { return 0 }

func (*watcher) remove(int) {}

func (*watcher) drain(func(Path, string)) bool { return false }

func (*watcher) close() {}
