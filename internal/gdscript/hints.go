package gdscript

// habits gives the Godot 4 form of a word or a sign from Godot 3 or another language.
var habits = map[string]string{
	"tool":       `Godot 4 writes "@tool", at the top of the script.`,
	"onready":    `Godot 4 writes "@onready var name = value".`,
	"export":     `Godot 4 writes "@export var name: Type", with hints as annotations such as "@export_range(0, 10)".`,
	"setget":     `Godot 4 writes "var name: Type: set = setter, get = getter".`,
	"yield":      `Godot 4 writes "await object.signal_name".`,
	"remote":     `Godot 4 writes @rpc("any_peer") before "func".`,
	"sync":       `Godot 4 writes @rpc("any_peer", "call_local") before "func".`,
	"remotesync": `Godot 4 writes @rpc("any_peer", "call_local") before "func".`,
	"slave":      `Godot 4 writes @rpc("authority") before "func".`,
	"puppet":     `Godot 4 writes @rpc("authority") before "func".`,
	"puppetsync": `Godot 4 writes @rpc("authority", "call_local") before "func".`,
	"master":     `Godot 4 writes @rpc("any_peer") before "func", and checks is_multiplayer_authority() in it.`,
	"mastersync": `Godot 4 writes @rpc("any_peer", "call_local") before "func", and checks is_multiplayer_authority() in it.`,
	"def":        `GDScript declares a function with "func".`,
	"function":   `GDScript declares a function with "func".`,
	"?":          `GDScript writes "a if condition else b".`,
	"extends":    `"extends" goes once, at the top of its class.`,
	"class_name": `"class_name" goes once, at the top of the script.`,
}

// hint explains the current token, where that is not allowed.
func (p *parser) hint() string {
	rest := p.src[p.tok.Start:]
	switch {
	case hasAnyPrefix(rest, "<<<<<<<", "=======", ">>>>>>>"):
		return "This is the mark of a merge conflict that is still to be resolved."
	case hasAnyPrefix(rest, "//", "/*") || p.previous.kind == tSlash && hasAnyPrefix(p.src[p.previous.Start:], "//", "/*"):
		return `A comment starts with "#".`
	case p.is(tDot) && p.previous.kind == tCloseParen:
		return `Godot 4 calls the base constructor with "super(arguments)", in the body.`
	case p.is(tDot) && (p.previous.kind.isLayout() || p.previous.kind == tReturn || p.previous.kind == tAssign):
		return `Godot 4 calls a base method with "super.method()".`
	case p.is(tIf) && p.previous.kind == tElse:
		return `GDScript writes "elif".`
	case p.previous.Start > 0 && hasAnyPrefix(p.src[p.previous.Start-1:], "++", "--"):
		return `GDScript writes "+= 1" and "-= 1".`
	}
	return habits[p.text(p.tok)]
}
