package fault

import (
	"cmp"
	"fmt"
	"strings"
)

// Listed joins names for a message, and cuts a long list short.
func Listed(names []string) string {
	const most = 20
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}
