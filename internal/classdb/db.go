// Package classdb models the classes of one build of Godot: what they have, and what they save.
package classdb

import (
	"bytes"
	_ "embed"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/segmentio/encoding/json" // Most first calls decode a dozen classes, and this takes half the time.
)

// To regenerate it from the Godot that GODOT names: go test ./internal/engine -run TestSnapshot -update
//
//go:embed snapshot.txt
var snapshot string

// DB is the class model of one build of Godot. It is safe for concurrent use, and what it returns
// must not be changed.
type DB struct {
	version string
	lines   func() map[string]string
	classes sync.Map
}

var embedded = open(snapshot)

// Embedded returns the model that is compiled in.
func Embedded() *DB { return embedded }

// Decode reads what Build made, and refuses a model that is damaged or of another Format.
func Decode(data []byte) (*DB, error) {
	if _, err := versionOf(data); err != nil {
		return nil, err
	}
	return open(string(data)), nil
}

// versionOf checks a stored text against its header.
func versionOf(data []byte) (string, error) {
	first, body, _ := bytes.Cut(data, []byte("\n"))
	version, _, _ := strings.Cut(string(first), " ")
	if string(first) != header(version, body) {
		return "", errors.New("it is damaged or of another format")
	}
	return version, nil
}

func open(model string) *DB {
	first, body, _ := strings.Cut(model, "\n")
	version, _, _ := strings.Cut(first, " ")
	return &DB{version: version, lines: sync.OnceValue(func() map[string]string {
		lines := make(map[string]string, 1024)
		for line := range strings.Lines(body) {
			name, record, _ := strings.Cut(line, " ")
			lines[name] = record
		}
		return lines
	})}
}

// Version names the build that the model describes, as its --version does.
func (db *DB) Version() string { return db.version }

// Class returns the class of that name, or nil.
func (db *DB) Class(name string) *Class {
	if name == GlobalScope {
		return nil
	}
	return db.scope(name)
}

func (db *DB) scope(name string) *Class {
	if class, ok := db.classes.Load(name); ok {
		return class.(*Class)
	}
	var record classRecord
	if json.Unmarshal([]byte(db.lines()[name]), &record) != nil {
		return nil
	}
	class, _ := db.classes.LoadOrStore(name, newClass(db, name, record))
	return class.(*Class)
}

// ClassNames returns every class's name, sorted.
func (db *DB) ClassNames() []string {
	names := slices.Sorted(maps.Keys(db.lines()))
	return slices.DeleteFunc(names, func(name string) bool { return name == GlobalScope })
}

// Constant resolves a global constant, such as KEY_A, or a class's, such as Control.PRESET_CENTER.
// The enum may be named too, as in Key.KEY_A and Control.LayoutPreset.PRESET_CENTER.
func (db *DB) Constant(name string) (int64, bool) {
	className, rest, qualified := strings.Cut(name, ".")
	if class := db.Class(className); qualified && class != nil {
		return class.inheritedConstant(rest)
	}
	return db.scope(GlobalScope).inheritedConstant(name)
}
