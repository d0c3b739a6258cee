package resource

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"godot-mcp/internal/textformat"
)

// ItemOf splits the name of a list's line, such as tracks/3/path under the prefix "tracks/".
func ItemOf(name, prefix string) (number int, field string, ok bool) {
	item, isItem := strings.CutPrefix(name, prefix)
	digits, field, _ := strings.Cut(item, "/")
	number, err := strconv.Atoi(digits)
	return number, field, isItem && err == nil
}

// DropItems removes some items of such a list, and numbers the rest anew.
func (f *File) DropItems(section *textformat.Section, prefix string, dropped []int) {
	slices.Sort(dropped)
	for _, entry := range slices.Clone(section.Entries()) {
		number, field, ok := ItemOf(entry.Key(), prefix)
		if !ok {
			continue
		}
		if before, isDropped := slices.BinarySearch(dropped, number); isDropped {
			f.DeleteEntry(section, entry.Key())
		} else if before > 0 {
			section.Rename(entry.Key(), fmt.Sprintf("%s%d/%s", prefix, number-before, field))
		}
	}
}
