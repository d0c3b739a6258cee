package files

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

// readText returns a file with its hash, and refuses one that a JSON string could not carry intact.
func readText(root *project.Root, given string) (file project.File, sum string, err error) {
	p, err := root.Resolve(given)
	if err != nil {
		return file, "", err
	}
	if file, err = root.Read(p); err != nil {
		return file, "", err
	}
	hashed := file.Hashing()
	reason := whyNotText(file.Data)
	if sum = hashed(); reason != "" {
		return file, "", fault.Unsupported("%s %s (%d bytes, sha256 %s)", p, reason, len(file.Data), sum).
			Next("Only UTF-8 text can be read or patched. The file can still be moved or deleted with that sha256.")
	}
	return file, sum, nil
}

func whyNotText(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")):
		return "is UTF-16, not UTF-8"
	case bytes.IndexByte(data, 0) >= 0:
		return "is binary"
	case utf8.Valid(data):
		return ""
	}
	number := 1
	for line := range bytes.Lines(data) {
		if !utf8.Valid(line) {
			break
		}
		number++
	}
	return fmt.Sprintf("is not UTF-8 at line %d", number)
}
