package importer

import (
	"fmt"
	"strings"
)

const mostNamed = 5

// Notes tell a caller what the import did to the project. There are none if it changed no file.
func (r Report) Notes() []string {
	var notes []string
	if count := len(r.Written); count > 0 {
		notes = append(notes, fmt.Sprintf("The project was imported first, and Godot wrote %d sidecar files, such as %s.", count, strings.Join(r.Written[:min(count, mostNamed)], ", ")))
	}
	for _, text := range r.Errors[:min(len(r.Errors), mostNamed)] {
		notes = append(notes, fmt.Sprintf("The import printed: %.300s", text))
	}
	return notes
}
