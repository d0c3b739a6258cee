package server

import (
	"cmp"
	"encoding/json"
	"errors"

	"github.com/go-faster/jx"
	fastjson "github.com/segmentio/encoding/json"
)

// decodeJSON keeps numbers as they are spelt. encoding/json is ten times slower on a long string, so
// it only words the error. segmentio's decoder reads a value once more for each level around it.
func decodeJSON(text []byte) (value any, err error) {
	if !jx.Valid(text) {
		return nil, cmp.Or(json.Unmarshal(text, &value), errors.New("it is nested too deeply"))
	}
	return decodeValue(jx.DecodeBytes(text))
}

// encodeJSON writes what decodeJSON gave, with sorted keys, and several times faster than encoding/json.
func encodeJSON(value any, expectedSize int) []byte {
	text, _ := fastjson.Append(make([]byte, 0, expectedSize), value, fastjson.EscapeHTML|fastjson.SortMapKeys)
	return text
}

func decodeValue(d *jx.Decoder) (any, error) {
	switch d.Next() {
	case jx.Object:
		fields := map[string]any{}
		err := d.Obj(func(d *jx.Decoder, name string) (err error) {
			fields[name], err = decodeValue(d)
			return err
		})
		return fields, err
	case jx.Array:
		items := []any{}
		err := d.Arr(func(d *jx.Decoder) error {
			item, err := decodeValue(d)
			items = append(items, item)
			return err
		})
		return items, err
	case jx.String:
		return d.Str()
	case jx.Number:
		number, err := d.Num()
		return json.Number(number), err
	case jx.Bool:
		return d.Bool()
	}
	return nil, d.Null()
}
