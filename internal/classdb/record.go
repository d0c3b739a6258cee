package classdb

import (
	"fmt"
	"hash/crc32"

	"godot-mcp/gen/contract"
)

// A model is text: a header, then one line for each class, its name and a classRecord in JSON. A
// line is decoded only when its class is asked for.
const (
	// Format changes whenever a model made by an older server would be misread or incomplete.
	Format = 1
	// GlobalScope names the record, and the page of the reference, that has the global functions and constants.
	GlobalScope = "@GlobalScope"
)

func header(version string, body []byte) string {
	return fmt.Sprintf("%s godot-mcp-classes %d %08x", version, Format, crc32.ChecksumIEEE(body))
}

// classRecord holds only what a class adds to its parent. Lists of names are joined with spaces,
// which decodes several times faster than an array.
type classRecord struct {
	Parent       string `json:"parent,omitempty"`
	Instantiable bool   `json:"instantiable,omitempty"`
	Signals      string `json:"signals,omitempty"`
	Methods      string `json:"methods,omitempty"`
	// Enums holds "NAME=1 OTHER=2" by the enum's name. Constants of no enum are under "".
	Enums map[string]string `json:"enums,omitempty"`
	// Like is the ancestor whose properties are the nearest to this class's. An abstract parent, of
	// which no object could be probed, has little in common with it.
	Like       string           `json:"like,omitempty"`
	Properties []propertyRecord `json:"properties,omitempty"`
	// Parents is by the class of the parent node, with "" for any other and for none.
	Parents map[string]parentRecord `json:"parents,omitempty"`
}

type propertyRecord struct {
	// Inherit stands for the properties of Like from one index up to another.
	Inherit []int `json:"inherit,omitempty"`

	Name    string             `json:"name,omitempty"`
	Type    contract.ValueType `json:"type,omitempty"`
	Classes string             `json:"classes,omitempty"`
	Key     string             `json:"key,omitempty"`
	Element string             `json:"element,omitempty"`
	// Default is in Godot's text form.
	Default string `json:"default,omitempty"`
	// Enum is "Class.Enum".
	Enum     string  `json:"enum,omitempty"`
	Flags    bool    `json:"flags,omitempty"`
	Stored   bool    `json:"stored,omitempty"`
	ReadOnly bool    `json:"readOnly,omitempty"`
	Single   bool    `json:"single,omitempty"`
	Unsafe   bool    `json:"unsafe,omitempty"`
	Accepts  accepts `json:"accepts,omitzero"`
	Guards   string  `json:"guards,omitempty"`
	Movers   string  `json:"movers,omitempty"`
}

type parentRecord struct {
	Fresh []fieldRecord `json:"fresh,omitempty"`
	// Unsaved names the properties that this parent takes over.
	Unsaved []string `json:"unsaved,omitempty"`
}

type fieldRecord struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}
