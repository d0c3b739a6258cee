package gdscript

// Excerpt returns a line for a message. Of a long one it gives the part around a column.
func (f *File) Excerpt(line, column int) string {
	return Excerpt(f.LineText(min(max(line, 1), len(f.lineStarts))), column)
}

// Excerpt cuts a long line down to the part around a column.
func Excerpt(line string, column int) string {
	const longest = 200
	runes := []rune(line)
	if len(runes) <= longest {
		return string(runes)
	}
	start := min(max(column-longest/2, 0), len(runes)-longest)
	text := string(runes[start : start+longest])
	if start > 0 {
		text = "…" + text
	}
	if start+longest < len(runes) {
		text += "…"
	}
	return text
}
