package textformat

import "bytes"

// HasOnlyCR reports whether the lines of a text end in CR alone. Godot does not count that as the end
// of a line, so the first comment in such a file hides all the rest.
func HasOnlyCR(src []byte) bool {
	src = bytes.TrimSpace(src)
	return bytes.IndexByte(src, '\n') < 0 && bytes.IndexByte(src, '\r') >= 0
}

// HasBOM reports whether the file starts with a byte order mark.
func (d *Document) HasBOM() bool { return d.bom }
