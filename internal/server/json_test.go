package server

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func TestArgumentsDecodeAndEncodeAsInTheStandardLibrary(t *testing.T) {
	for _, text := range []string{
		` { "a" : [ 1 , -0.50 , 1e400 , 9007199254740993 , true , null , { } , [ ] ] , "" : "" } `,
		`{"a":1,"a":2,"\u00e9\n":3}`, ` 12 `, `-0`, `null`,
		`["\ud83d\ude00", "\ud83d", "\ude00x", "\ud83d\n", "\ud83d\u0041", "\/\b\u0000é"]`,
		`{"z": "<a & b>\u2028\u2029\f\t\r\u001f\u007f\"\\", "é": {"b": 1E+2, "B": []}, "<": false}`,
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
		// Journals hold digests of this form.
		if canonical, _ := json.Marshal(want); !bytes.Equal(encodeJSON(want, 0), canonical) {
			t.Errorf("%.100s: encoded as %.200s, want %.200s", text, encodeJSON(want, 0), canonical)
		}
	}
}
