package setup

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"godot-mcp/internal/fault"
)

// entryNames are tried in turn, since another Godot server may have the first.
var entryNames = []string{"godot", "godot-mcp", "godot-mcp-2"}

// format edits the text of a configuration file, and leaves all else in it as it is. Its text has no
// BOM, and newline is the line end to write.
type format interface {
	decode(text []byte) (map[string]any, error)
	// set gives the object at path the fields, and keeps its others.
	set(text []byte, path []string, fields []field, newline string) ([]byte, error)
	remove(text []byte, path []string) ([]byte, error)
}

var byteOrderMark = []byte("\uFEFF")

// config is a client's configuration file, parsed.
type config struct {
	client    *Client
	bom, text []byte
	values    map[string]any
	table     []string
}

func (c *Client) parse(content []byte) (*config, error) {
	text := bytes.TrimPrefix(content, byteOrderMark)
	values, err := c.format.decode(text)
	if err != nil {
		return nil, fault.Invalid("the file cannot be parsed, and was left as it is: %w", err).Next("Correct it, then run setup again.")
	}
	file := &config{client: c, bom: content[:len(content)-len(text)], text: text, values: values}
	for _, file.table = range c.tables {
		if objectAt(values, file.table) != nil {
			break
		}
	}
	return file, nil
}

func objectAt(values map[string]any, path []string) map[string]any {
	for _, key := range path {
		values, _ = values[key].(map[string]any)
	}
	return values
}

// own finds the entry that setup wrote. Without one it gives a free name, if there is any.
func (f *config) own(program string) (name string, command []string) {
	servers := objectAt(f.values, f.table)
	for _, name := range entryNames {
		command := commandOf(objectAt(servers, []string{name}))
		if slices.Contains(command, "--profile") && (command[0] == program || strings.HasPrefix(filepath.Base(command[0]), "godot-mcp")) {
			return name, command
		}
	}
	if free := slices.IndexFunc(entryNames, func(name string) bool { return servers[name] == nil }); free >= 0 {
		return entryNames[free], nil
	}
	return "", nil
}

func commandOf(entry map[string]any) (command []string) {
	for _, value := range []any{entry["command"], entry["args"]} {
		words, isList := value.([]any)
		if !isList {
			words = []any{value}
		}
		for _, word := range words {
			if text, ok := word.(string); ok {
				command = append(command, text)
			}
		}
	}
	return command
}

// Command returns the command with which a file starts godot-mcp, or nil.
func (c *Client) Command(content []byte, program string) ([]string, error) {
	file, err := c.parse(content)
	if err != nil {
		return nil, err
	}
	_, command := file.own(program)
	return command, nil
}

// With returns a file's content with an entry that runs command. An empty content is a new file.
func (c *Client) With(content []byte, command []string) ([]byte, error) {
	file, err := c.parse(content)
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(command, func(word string) bool { return strings.Contains(word, "${") }); at >= 0 {
		return nil, fault.Unsupported("a client may read the ${ in %q as a variable, and there is no escape for it", command[at]).Next("Rename the folder, then run setup again.")
	}
	name, before := file.own(command[0])
	switch {
	case name == "":
		return nil, fault.Conflict("other servers have the names %s", strings.Join(entryNames, ", ")).Next("Rename one, then run setup again.")
	case slices.Equal(before, command):
		return content, nil
	}
	newline := "\n"
	if bytes.Contains(file.text, []byte("\r\n")) {
		newline = "\r\n"
	}
	path, fields := append(slices.Clone(file.table), name), c.entry(command)
	entry := file.values
	for _, key := range path {
		if _, there := entry[key]; !there {
			entry[key] = map[string]any{}
		}
		if entry = objectAt(entry, []string{key}); entry == nil {
			return nil, fault.Invalid("%s in the file is not an object, and the file was left as it is", key).Next("Correct it, then run setup again.")
		}
	}
	for _, field := range fields {
		entry[field.name] = field.value
	}
	return file.verified(c.format.set(file.text, path, fields, newline))
}

// Without returns a file's content without godot-mcp's entry.
func (c *Client) Without(content []byte, program string) ([]byte, error) {
	file, err := c.parse(content)
	if err != nil {
		return nil, err
	}
	name, command := file.own(program)
	if command == nil {
		return content, nil
	}
	delete(objectAt(file.values, file.table), name)
	return file.verified(c.format.remove(file.text, append(slices.Clone(file.table), name)))
}

// verified lets an edit through only if the new text means exactly f.values.
func (f *config) verified(text []byte, err error) ([]byte, error) {
	var values map[string]any
	if err == nil {
		values, err = f.client.format.decode(text)
	}
	if err != nil || f.meaning(values) != f.meaning(f.values) {
		return nil, fault.Unsupported("%s is written in a form that setup cannot edit safely, and the file was left as it is", strings.Join(f.table, ".")).
			Next("Edit it by hand. setup --dry-run prints the command.")
	}
	return slices.Concat(f.bom, text), nil
}

// meaning overlooks an empty table of servers, which in TOML goes with its last entry.
func (f *config) meaning(values map[string]any) string {
	if len(objectAt(values, f.table)) == 0 {
		delete(objectAt(values, f.table[:len(f.table)-1]), f.table[len(f.table)-1])
	}
	return fmt.Sprintf("%q", values)
}

// quote writes a value as JSON, which for strings and lists of them is TOML too.
func quote(value any) string {
	if list, ok := value.([]string); ok {
		quoted := make([]string, len(list))
		for i, item := range list {
			quoted[i] = quote(item)
		}
		return "[" + strings.Join(quoted, ", ") + "]"
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	// TOML alone wants DEL escaped.
	return strings.ReplaceAll(strings.TrimSpace(text.String()), "\x7f", `\u007f`)
}
