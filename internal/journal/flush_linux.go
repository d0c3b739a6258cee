package journal

// flushLogs has nothing to add to Badger's msync, which reaches the disk here.
func flushLogs(string) error { return nil }
