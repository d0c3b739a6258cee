package resource

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strconv"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

const (
	sceneHeader     = "gd_scene"
	resourceHeader  = "gd_resource"
	externalSection = "ext_resource"
	subSection      = "sub_resource"
	mainSection     = "resource"

	// Godot 4 still loads the files of Godot 3, and projects have them.
	oldestFormat = 2
	usualFormat  = 3
	newestFormat = 4
)

// File is a typed view of a scene or a resource. Every change to it goes through its methods,
// which keep track of the references that are in use.
type File struct {
	*Library
	Path project.Path
	Doc  *textformat.Document
	// Random makes new ids. It is seeded from the file, so a dry run shows the ids that the write will use.
	Random *rand.Rand

	source   project.File
	expected string
	hashed   func() string // nil unless the hash was begun as the file was read
	header   *textformat.Section
	main     *textformat.Section

	// declared has the section of each variant.ExtRef and variant.SubRef.
	declared  map[variant.Value]*textformat.Section
	wasLoaded int
	resolved  map[variant.ExtRef]project.Path
	references
}

func newFile(l *Library, p project.Path, source project.File, doc *textformat.Document) (*File, error) {
	f := &File{
		Library: l, Path: p, Doc: doc, source: source, header: doc.First(),
		declared: map[variant.Value]*textformat.Section{}, resolved: map[variant.ExtRef]project.Path{},
	}
	if f.header == nil || f.header.Name() != sceneHeader && f.header.Name() != resourceHeader {
		return nil, Damaged(p, 1, "it does not start with [gd_scene] or [gd_resource]")
	}
	if format, err := strconv.Atoi(f.header.AttrString("format")); err == nil && (format < oldestFormat || format > newestFormat) {
		return nil, fault.Unsupported("%s has format=%d, and only %d to %d are known", p, format, oldestFormat, newestFormat).
			Next("Change it in the Godot that wrote it.")
	}
	for section := range doc.Sections() {
		switch section.Name() {
		case externalSection, subSection:
			f.declared[refOf(section)] = section
		case mainSection:
			f.main = section
		}
	}
	f.wasLoaded = len(f.declared)
	return f, nil
}

func refOf(declaration *textformat.Section) variant.Value {
	if declaration.Name() == subSection {
		return variant.SubRef(declaration.AttrString("id"))
	}
	return variant.ExtRef(declaration.AttrString("id"))
}

func (f *File) seed(content string) {
	f.Random = rand.New(rand.NewChaCha8(sha256.Sum256([]byte(string(f.Path) + content))))
}

// IsScene reports whether the file holds nodes.
func (f *File) IsScene() bool { return f.header.Name() == sceneHeader }

// SHA256 is the hash of the file as it was read.
func (f *File) SHA256() (string, error) {
	switch {
	case f.hashed != nil:
		return f.hashed(), nil
	case f.source.Path == f.Path:
		return f.source.SHA256(), nil
	}
	return f.Root.Hash(f.Path)
}

// Plan finishes the edit.
func (f *File) Plan() journal.Plan {
	f.sweep()
	f.orderSubs()
	f.countLoadSteps()
	plan := journal.Plan{Subject: f.Path}
	if f.Doc.HasBOM() {
		plan.Report.Notes = []string{BOMNote(f.Path)}
	}
	if data := f.Doc.Bytes(); !bytes.Equal(data, f.source.Data) {
		plan.Changes = []journal.Change{{Path: f.Path, Expected: f.expected, Data: data}}
	}
	return plan
}

// BOMNote is for a scene or a resource that starts with a byte order mark, which edits keep.
func BOMNote(p project.Path) string {
	return fmt.Sprintf(`Godot cannot load %s, because it starts with a BOM. Take that off with %s and the change {"removeBom": true}.`, p, contract.ToolFilePatch)
}

// countLoadSteps keeps the count that Godot wrote until 4.6. It moves a wrong count by the
// difference, so that undoing an edit restores the bytes.
func (f *File) countLoadSteps() {
	added := len(f.declared) - f.wasLoaded
	if added == 0 {
		return
	}
	steps, err := strconv.Atoi(f.header.AttrString("load_steps"))
	if err != nil {
		if f.wasLoaded > 0 || f.Since(6) {
			return
		}
		steps = 1
	}
	if steps += added; steps > 1 {
		f.header.SetAttr("load_steps", variant.Int(steps))
	} else {
		f.header.DeleteAttr("load_steps")
	}
}

// fitFormat raises the file's format where Godot would on saving the value.
func (f *File) fitFormat(value variant.Value) {
	if f.Doc.Style().Format < newestFormat && variant.NeedsFormat4(value) && f.Since(3) {
		f.header.SetAttr("format", variant.Int(newestFormat))
	}
}

// newID returns prefix_xxxxx, in the alphabet of Godot's own ids.
func (f *File) newID(prefix string) string {
	const alphabet = "abcdefghijklmnopqrstuvwxy012345678"
	for {
		id := []byte(prefix + "_")
		for range 5 {
			id = append(id, alphabet[f.Random.IntN(len(alphabet))])
		}
		if f.declared[variant.SubRef(id)] == nil && f.declared[variant.ExtRef(id)] == nil {
			return string(id)
		}
	}
}
