// Package resource edits what scenes and resources have in common: objects with properties, in a
// file with sub-resources and references to other files.
package resource

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/binaryformat"
	"godot-mcp/internal/classdb"
	"godot-mcp/internal/config"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/project"
	"godot-mcp/internal/script"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
	"godot-mcp/internal/workspace"
)

// Library opens each file once. It lives for one call, whose context it carries.
type Library struct {
	workspace.View
	Classes *classdb.DB
	Scripts *script.Reader

	ctx      context.Context
	files    map[project.Path]opened
	fonts    map[project.Path][]byte
	settings func() (*config.Settings, error)
}

type opened struct {
	file *File
	err  error
}

// NewLibrary starts a call.
func NewLibrary(ctx context.Context, view workspace.View) (*Library, error) {
	classes, err := view.Engine.Classes(ctx)
	if err != nil {
		return nil, err
	}
	return &Library{
		View: view, Classes: classes, Scripts: script.NewReader(view.Root, classes),
		ctx: ctx, files: map[project.Path]opened{}, fonts: map[project.Path][]byte{},
		settings: sync.OnceValues(func() (*config.Settings, error) { return config.OpenSettings(view.Root) }),
	}, nil
}

// Context is that of the call.
func (l *Library) Context() context.Context { return l.ctx }

// Open reads a scene or a resource: text, binary, or what Godot imported from an asset.
func (l *Library) Open(p project.Path) (*File, error) { return l.openOnce(p, false) }

// OpenToShow is Open for a file whose SHA256 will be asked for. It hashes the file while it parses it.
func (l *Library) OpenToShow(p project.Path) (*File, error) { return l.openOnce(p, true) }

func (l *Library) openOnce(p project.Path, hashing bool) (*File, error) {
	if _, ok := l.files[p]; !ok {
		file, err := l.open(p, hashing)
		l.files[p] = opened{file, err}
	}
	return l.files[p].file, l.files[p].err
}

func (l *Library) open(p project.Path, hashing bool) (*File, error) {
	stored := p
	if syntax, isText := textformat.SyntaxOf(string(p)); !isText || syntax != textformat.Resource {
		if imported, ok := l.importedFile(p); ok {
			stored = imported
		}
	}
	if hashing && stored == p {
		if file := l.unshelve(p); file != nil {
			return file, nil
		}
	}
	source, err := l.Root.Read(stored)
	if isModel := classByExtension(p) == "PackedScene" && !isSerialized(p); err != nil && stored != p || err == nil && stored == p && isModel {
		return nil, fault.NotFound("%s has not been imported", p).Next("Open the project in Godot once.")
	} else if err != nil {
		return nil, err
	}
	if !hashing || stored != p {
		return l.parse(p, source)
	}
	hashed := source.Hashing()
	file, err := l.parse(p, source)
	if err == nil {
		file.hashed = hashed
	}
	return file, err
}

func (l *Library) parse(p project.Path, source project.File) (*File, error) {
	if binaryformat.Is(source.Data) {
		doc, err := binaryformat.Decode(source.Data)
		if err != nil {
			return nil, fault.At(err, "%s", p)
		}
		return newFile(l, p, source, doc)
	}
	if !p.IsTextResource() {
		return nil, fault.Invalid("%s is not a scene or a resource", p).Next("Read a text file with %s.", contract.ToolFileGet)
	}
	if textformat.HasOnlyCR(source.Data) {
		return nil, fault.Invalid("the lines of %s end in CR alone", p).Next("Save it with LF or CRLF line ends.")
	}
	doc, err := textformat.Parse(source.Text(), textformat.Resource)
	if damage, ok := errors.AsType[*textformat.SyntaxError](err); ok {
		return nil, Damaged(p, damage.Line, damage.Message)
	} else if err != nil {
		return nil, err
	}
	return newFile(l, p, source, doc)
}

// Damaged reports a file that Godot would not load.
func Damaged(p project.Path, line int, problem string) error {
	return fault.Invalid("%s is damaged at line %d: %s", p, line, problem).
		Next("Read it with %s and repair it with %s.", contract.ToolFileGet, contract.ToolFilePatch)
}

// Edit opens a text file that still has the expected hash.
func (l *Library) Edit(given, expectedSha256 string) (*File, error) {
	p, err := l.Root.Resolve(given)
	if err != nil {
		return nil, err
	}
	l.shelf().take(p) // Otherwise two trees of a huge file would be held at once.
	source, err := l.Root.Read(p)
	if err != nil {
		return nil, err
	}
	if binaryformat.Is(source.Data) || l.Root.ImportedType(p) != "" {
		return nil, fault.Unsupported("%s is binary or imported, and can only be read", p).
			Next("Save it as .tscn or .tres in the editor, or make a scene that inherits it with %s.", contract.ToolSceneCreate)
	}
	hashed := source.Hashing()
	file, err := l.parse(p, source)
	if err := cmp.Or(journal.ExpectHash(p, hashed(), expectedSha256), err); err != nil {
		return nil, err
	}
	file.expected, file.hashed = expectedSha256, hashed
	file.seed(expectedSha256)
	l.files[p] = opened{file: file}
	return file, nil
}

// Create starts a file that has only its header. The extension says whether it is a scene.
func (l *Library) Create(given, extension string) (*File, error) {
	p, err := l.Root.Resolve(given)
	if err != nil {
		return nil, err
	}
	if p.Ext() != extension {
		return nil, fault.Invalid("path must end in %s, and %s does not", extension, p).Next("Choose such a path.")
	}
	if _, err := l.Root.Stat(p); err == nil {
		return nil, fault.Conflict("%s already exists", p).Next("Choose another path, or change the file that is there.")
	}
	doc := textformat.New(textformat.Resource)
	header := doc.NewSection(map[string]string{".tscn": sceneHeader, ".tres": resourceHeader}[extension])
	uid := l.Root.NewUID()
	header.SetAttr("format", variant.Int(usualFormat))
	header.SetAttr("uid", variant.String(uid))
	doc.InsertAfter(nil, header)
	file, err := newFile(l, p, project.File{}, doc)
	if err != nil {
		return nil, err
	}
	file.seed(uid)
	l.files[p] = opened{file: file}
	return file, nil
}
