package classdb

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"godot-mcp/internal/testkit"
	"godot-mcp/internal/textformat"
)

// Only a scene with unique_id is sure to have been saved by the 4.6 editor.
func TestOrderIsTheEditors(t *testing.T) {
	compared := 0
	err := filepath.WalkDir(filepath.Join(testkit.Corpus(t), "godot-demo-projects-4.6"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".tscn" {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		document, err := textformat.Parse(string(data), textformat.Resource)
		if err != nil {
			return err
		}
		for section := range document.Sections() {
			if section.Attr("unique_id") != nil {
				compared += checkOrder(t, path, document)
				break
			}
		}
		return nil
	})
	if err != nil || compared < 5000 {
		t.Fatalf("compared %d lines: %v", compared, err)
	}
}

func checkOrder(t *testing.T, path string, document *textformat.Document) (compared int) {
	t.Helper()
	for section := range document.Sections() {
		class := Embedded().Class(section.AttrString("type"))
		if class == nil {
			continue
		}
		var previous *Property
		for _, entry := range section.Entries() {
			p := class.Property(entry.Key())
			if p == nil {
				continue
			}
			// Only the helper knows the project's settings, and these are saved with physical light units.
			if !p.Stored && p.Name != "light_intensity_lumens" && p.Name != "light_temperature" {
				t.Errorf("%s:%d: %s.%s is said never to be saved", path, section.Line(), class.Name, p.Name)
			}
			// One demo has layout_direction out of the order in which control.cpp declares it.
			if previous != nil && previous.Order > p.Order && p.Name != "layout_direction" {
				t.Errorf("%s:%d: %s saves %s before %s", path, section.Line(), class.Name, previous.Name, p.Name)
			}
			previous = p
			compared++
		}
	}
	return compared
}
