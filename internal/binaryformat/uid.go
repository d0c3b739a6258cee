package binaryformat

import "slices"

func (r *reader) uid() string {
	if id := int64(r.uint64()); id >= 0 {
		return FormatUID(id)
	}
	return ""
}

// UIDDigits is the alphabet that Godot writes UIDs in. It lacks z and 9, though Godot reads them.
const UIDDigits = "abcdefghijklmnopqrstuvwxy012345678"

// FormatUID gives the uid:// text of an id, which must not be negative.
func FormatUID(id int64) string {
	const base = int64(len(UIDDigits))
	digits := []byte{UIDDigits[id%base]}
	for id /= base; id > 0; id /= base {
		digits = append(digits, UIDDigits[id%base])
	}
	slices.Reverse(digits)
	return "uid://" + string(digits)
}
