package mcptest

import (
	"os"
	"path/filepath"
)

// Remove deletes a file or folder behind the server's back.
func (p *Project) Remove(name string) {
	p.t.Helper()
	if err := os.RemoveAll(filepath.Join(p.Dir, name)); err != nil {
		p.t.Fatal(err)
	}
}
