package engine

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// cacheFile is a file in the user's cache folder, or "" for a user who has none. The cache only
// saves time, so a failure to use it is no error.
type cacheFile string

func cacheEntry(kind, key string) cacheFile {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	sum := sha256.Sum256([]byte(key))
	return cacheFile(filepath.Join(dir, "godot-mcp", fmt.Sprintf("%s-%x", kind, sum[:12])))
}

func (c cacheFile) read() []byte {
	data, _ := os.ReadFile(string(c))
	return data
}

// write replaces the file in one step, since other servers may be reading it.
func (c cacheFile) write(data []byte) {
	dir := filepath.Dir(string(c))
	if c == "" || os.MkdirAll(dir, 0o700) != nil {
		return
	}
	draft, err := os.CreateTemp(dir, "draft-*")
	if err != nil {
		return
	}
	_, err = draft.Write(data)
	if errors.Join(err, draft.Close()) != nil || os.Rename(draft.Name(), string(c)) != nil {
		_ = os.Remove(draft.Name())
	}
}
