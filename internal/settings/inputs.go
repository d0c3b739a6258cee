package settings

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"godot-mcp/internal/classdb"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/options"
)

// inputNames are the names of one of Godot's enums of keys, buttons or axes.
type inputNames struct {
	what, enum, prefix string
	aliases            map[string]string
	// numbered is how many there are by number, since devices have more than Godot has names for.
	numbered int64

	once   sync.Once
	names  []string
	byName map[string]int64
	byCode map[int64]string
}

var (
	keys = &inputNames{what: "key", enum: "Key", prefix: "KEY_", aliases: map[string]string{
		"esc": "escape", "return": "enter", "control": "ctrl", "del": "delete", "spacebar": "space",
		"arrowleft": "left", "arrowright": "right", "arrowup": "up", "arrowdown": "down",
	}}
	mouseButtons = &inputNames{what: "mouse button", enum: "MouseButton", prefix: "MOUSE_BUTTON_"}
	joyButtons   = &inputNames{what: "joypad button", enum: "JoyButton", prefix: "JOY_BUTTON_", numbered: 128, aliases: map[string]string{
		"lb": "leftshoulder", "rb": "rightshoulder", "select": "back",
	}}
	joyAxes = &inputNames{what: "joypad axis", enum: "JoyAxis", prefix: "JOY_AXIS_", numbered: 10}
)

// notInputs are the constants that only count or mark the others.
var notInputs = []string{"NONE", "INVALID", "MAX", "SDL_MAX", "SPECIAL", "UNKNOWN"}

// load uses the embedded model, since Godot never renumbers these.
func (n *inputNames) load() {
	n.byName, n.byCode = map[string]int64{}, map[int64]string{}
	for _, constant := range classdb.Embedded().Class("Object").Enum(n.enum) {
		name := strings.TrimPrefix(constant.Name, n.prefix)
		if slices.Contains(notInputs, name) {
			continue
		}
		if name = strings.ToLower(name); n.enum == "Key" {
			name = strings.ToUpper(name[:1]) + name[1:]
		}
		n.names, n.byCode[constant.Value] = append(n.names, name), name
		n.byName[options.Squash(name)], n.byName[options.Squash(constant.Name)] = constant.Value, constant.Value
	}
	for alias, name := range n.aliases {
		n.byName[alias] = n.byName[name]
	}
}

func (n *inputNames) code(name string) (int64, error) {
	n.once.Do(n.load)
	if code, ok := n.byName[options.Squash(name)]; ok {
		return code, nil
	}
	if c, size := utf8.DecodeRuneInString(name); n == keys && size == len(name) && unicode.IsPrint(c) {
		return int64(unicode.ToUpper(c)), nil
	}
	if code, err := strconv.ParseInt(name, 10, 64); err == nil && code >= 0 && code < n.numbered {
		return code, nil
	}
	return 0, fault.Invalid("there is no %s %q", n.what, name).Next("The names are those of %s*: %s.", n.prefix, fault.Listed(n.names)).Suggest(name, n.names)
}

func (n *inputNames) name(code int64) string {
	n.once.Do(n.load)
	if name, ok := n.byCode[code]; ok {
		return name
	}
	if n == keys && code <= unicode.MaxRune && unicode.IsPrint(rune(code)) {
		return string(rune(code))
	}
	return strconv.FormatInt(code, 10)
}
