// Package options models what one build of Godot lets a person configure: the project settings, the
// options of each importer and those of each export platform.
package options

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/segmentio/encoding/json" // The catalog is read at most starts, and this takes half the time.
)

// Format changes whenever a catalog made by an older server would be misread.
const Format = 1

//go:embed snapshot.json
var snapshot []byte

// Catalog is safe for concurrent use, and what it gives must not be changed.
type Catalog struct {
	// Version is the build's major and minor version, such as 4.6.
	Version              string
	Settings             func() List
	Importers, Platforms func() []Group

	places func() map[string]int
}

// stored is a catalog's file.
type stored struct {
	Format    int     `json:"format"`
	Version   string  `json:"version"`
	Settings  List    `json:"settings"`
	Importers []Group `json:"importers"`
	Platforms []Group `json:"platforms"`
}

// Group is an importer or an export platform.
type Group struct {
	Name string `json:"name"`
	// Fields are the keys of a preset itself, as against those of its options.
	Fields  List `json:"fields,omitempty"`
	Options List `json:"options"`
}

// Embedded returns the catalog that is compiled in. Each list is decoded when it is first needed, since
// that takes longer than most calls.
var Embedded = sync.OnceValue(func() *Catalog {
	return newCatalog(embedded[string]("version")(), embedded[List]("settings"), embedded[[]Group]("importers"), embedded[[]Group]("platforms"))
})

// embedded decodes one field of the snapshot, which Build wrote. No option has a key of that name, and a
// quote in a string is escaped.
func embedded[T any](field string) func() T {
	return sync.OnceValue(func() (value T) {
		_, rest, _ := bytes.Cut(snapshot, []byte(`,"`+field+`":`))
		if _, err := json.Parse(rest, &value, json.ZeroCopy); err != nil {
			panic("the embedded catalog of options is damaged: " + err.Error())
		}
		return value
	})
}

// Build makes what Decode reads from the output of addon/optiondump, with one option on each line.
func Build(version string, dump []byte) ([]byte, error) {
	catalog := stored{Format: Format, Version: version}
	if err := json.Unmarshal(dump, &catalog); err != nil {
		return nil, err
	}
	data, err := json.Marshal(&catalog)
	return append(bytes.ReplaceAll(data, []byte(`{"name":`), []byte("\n"+`{"name":`)), '\n'), err
}

// Decode refuses a catalog that is damaged, incomplete or of another Format.
func Decode(data []byte) (*Catalog, error) {
	var s stored
	switch err := json.Unmarshal(data, &s); {
	case err != nil:
		return nil, err
	case s.Format != Format:
		return nil, fmt.Errorf("the catalog has format %d, not %d", s.Format, Format)
	case len(s.Settings) == 0 || len(s.Importers) == 0 || len(s.Platforms) == 0:
		return nil, errors.New("the catalog lacks settings, importers or platforms")
	}
	return newCatalog(s.Version, func() List { return s.Settings }, func() []Group { return s.Importers }, func() []Group { return s.Platforms }), nil
}

func newCatalog(version string, settings func() List, importers, platforms func() []Group) *Catalog {
	c := &Catalog{Version: version, Settings: settings, Importers: importers, Platforms: platforms}
	c.places = sync.OnceValue(func() map[string]int {
		places := make(map[string]int, len(c.Settings()))
		for i, setting := range c.Settings() {
			places[setting.Name] = i
		}
		return places
	})
	return c
}

// Setting returns the engine's setting of exactly that name, or nil.
func (c *Catalog) Setting(name string) *Option {
	if i, ok := c.places()[name]; ok {
		return c.Settings()[i]
	}
	return nil
}

// Declaring returns the setting whose type and hints hold for a name that may end in feature tags, or nil.
func (c *Catalog) Declaring(name string) *Option {
	if own := c.Setting(name); own != nil {
		return own
	}
	base, _, _ := strings.Cut(name, ".")
	return c.Setting(base)
}

// Place orders settings as Godot saves them. Those that it does not define share the last place.
func (c *Catalog) Place(name string) int {
	if i, ok := c.places()[name]; ok {
		return i
	}
	return len(c.Settings())
}

// Importer returns the importer of that name, or nil. One that has no options is not known.
func (c *Catalog) Importer(name string) *Group { return groupNamed(c.Importers(), name) }

// Platform returns the export platform of that name, or nil.
func (c *Catalog) Platform(name string) *Group { return groupNamed(c.Platforms(), name) }

func groupNamed(groups []Group, name string) *Group {
	if i := slices.IndexFunc(groups, func(g Group) bool { return g.Name == name }); i >= 0 {
		return &groups[i]
	}
	return nil
}

// IsSecret reports whether an export option of that name is a credential on some platform.
func (c *Catalog) IsSecret(name string) bool {
	return strings.HasSuffix(name, "password") || name == "script_encryption_key" ||
		slices.ContainsFunc(c.Platforms(), func(platform Group) bool {
			option := platform.Options.Find(name)
			return option != nil && option.Secret
		})
}
