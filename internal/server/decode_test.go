package server

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func TestArgumentsDecodeAsInTheStandardLibrary(t *testing.T) {
	for _, text := range []string{
		` { "a" : [ 1 , -0.50 , 1e400 , 9007199254740993 , true , null , { } , [ ] ] , "" : "" } `,
		`{"a":1,"a":2,"\u00e9\n":3}`, ` 12 `, `-0`, `null`,
		`["\ud83d\ude00", "\ud83d", "\ude00x", "\ud83d\n", "\ud83d\u0041", "\/\b\u0000é"]`,
		// A decoder that rereads each level takes a minute over this.
		strings.Repeat("[", 9000) + strings.Repeat("1,", 500_000) + "1" + strings.Repeat("]", 9000),
	} {
		var want any
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		if err := decoder.Decode(&want); err != nil {
			t.Fatal(err)
		}
		if got, err := decodeJSON([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%.100s: got %.100q and %v, want %.100q", text, got, err, want)
		}
	}
}
