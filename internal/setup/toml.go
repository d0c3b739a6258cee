package setup

import (
	"bytes"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// tomlTables is TOML in which each server is a table with a header.
type tomlTables struct{}

func (tomlTables) decode(text []byte) (map[string]any, error) {
	values := map[string]any{}
	return values, toml.Unmarshal(text, &values)
}

// statement is a header, a key with its value, or a comment, with the blank lines after it.
type statement struct {
	kind unstable.Kind
	// path is the whole key. A comment has none.
	path []string
	text string
}

func statements(text []byte) ([]statement, error) {
	parser := unstable.Parser{KeepComments: true}
	parser.Reset(text)
	all, start := []statement{{kind: unstable.Comment}}, 0
	var table []string
	for parser.NextExpression() {
		node := parser.Expression()
		next, offset := statement{kind: node.Kind}, node.Raw.Offset
		if node.Kind != unstable.Comment {
			for key := node.Key(); key.Next(); {
				next.path, offset = append(next.path, string(key.Node().Data)), key.Node().Raw.Offset
			}
			if node.Kind == unstable.KeyValue {
				next.path = slices.Concat(table, next.path)
			} else {
				table = next.path
			}
		}
		line := bytes.LastIndexByte(text[:offset], '\n') + 1
		all[len(all)-1].text, start = string(text[start:line]), line
		all = append(all, next)
	}
	all[len(all)-1].text = string(text[start:])
	return all, parser.Error()
}

func joined(all []statement) []byte {
	var text []byte
	for _, s := range all {
		text = append(text, s.text...)
	}
	return text
}

func (tomlTables) set(text []byte, path []string, fields []field, newline string) ([]byte, error) {
	if len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
		text = slices.Concat(text, []byte(newline))
	}
	all, err := statements(text)
	if err != nil {
		return nil, err
	}
	find := func(path ...string) int {
		return slices.IndexFunc(all, func(s statement) bool { return slices.Equal(s.path, path) })
	}
	if find(path...) < 0 {
		if len(text) > 0 {
			all[len(all)-1].text += newline
		}
		all = append(all, statement{path: path, text: "[" + strings.Join(path, ".") + "]" + newline})
	}
	for _, field := range slices.Backward(fields) {
		line := field.name + " = " + quote(field.value)
		if i := find(append(slices.Clone(path), field.name)...); i >= 0 {
			all[i].text = line + all[i].text[len(strings.TrimRight(all[i].text, " \t\r\n")):]
		} else {
			all = slices.Insert(all, find(path...)+1, statement{text: line + newline})
		}
	}
	return joined(all), nil
}

func (tomlTables) remove(text []byte, path []string) ([]byte, error) {
	all, err := statements(text)
	if err != nil {
		return nil, err
	}
	within := func(s statement) bool { return len(s.path) >= len(path) && slices.Equal(s.path[:len(path)], path) }
	wasLast := within(all[len(all)-1])
	text = joined(slices.DeleteFunc(all, within))
	// The blank line that set put before it goes too.
	for _, newline := range []string{"\r\n", "\n"} {
		if wasLast && bytes.HasSuffix(text, []byte(newline+newline)) {
			return text[:len(text)-len(newline)], nil
		}
	}
	return text, nil
}
