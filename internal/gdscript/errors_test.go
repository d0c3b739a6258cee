package gdscript_test

import (
	"slices"
	"strings"
	"testing"

	"godot-mcp/internal/gdscript"
)

// oddities look wrong, but Godot's parser accepts them.
var oddities = []string{
	"", "\n\n", "# only a comment", "\uFEFF", "@abstract",
	"var a = \"two\nlines\"",
	"func f(a:, b =):\n\tpass",
	"func f\n(a):\n\tpass",
	"enum E\n{A}",
	"func f():\n\t(a) = 1\n\t(f)(1)",
	"func f(a):\n\tmatch a:\n\t\t[1]\n\t\t: pass",
	"func f():\n\tpass\n\t@warning_ignore(\"unused_variable\")\nvar a",
	"func f():\n\tvar a\n\tvar b = func(a): return a",
	"func f():\n\tif true:\n\t\tvar a\n\tvar a",
	"func f():\n\tprint(1,\n \t2)",
	"var a = 1 \\\n",
	"var a = 99999999999999999999",
	"var PI",
	"func f()\\\n:",
	"var a = \\\n1",
	"var a = [func(): ] ",
	"var a = [func(): pass]",
	"func f():\n\tg(func():\n\t\tpass\n)",
	"func f():\n\tg([func(): pass])",
	"var a\x00 and what follows a NUL",
	"extends Node\nclass_name A extends Node2D",
}

var mistakes = []struct{ source, want string }{
	{"tool\nextends Node", `1:1: Expected a declaration such as "var" or "func", found "tool". Godot 4 writes "@tool"`},
	{"onready var a = $A", `"@onready var`},
	{"export(int, 0, 9) var a = 1", `"@export var`},
	{"var a = 1 setget set_a", `1:11: Expected the end of the statement, found "setget". Godot 4 writes "var name: Type: set =`},
	{"remote func f():\n\tpass", `@rpc("any_peer")`},
	{"puppetsync func f():\n\tpass", `@rpc("authority", "call_local")`},
	{"func f():\n\tyield(a, \"b\")", `2:2: "yield" was removed in Godot 4. Godot 4 writes "await`},
	{"func f():\n\t.f()", `"super.method()"`},
	{"func _init(a).(a):\n\tpass", `"super(arguments)"`},
	{"class_name A, \"res://a.png\"", `@icon("path")`},
	{"var a = @\"A/B\"", `^"path"`},
	{"var a = b ? 1 : 2", `"a if condition else b"`},
	{"func f():\n\ti++", `"+= 1"`},
	{"var a = 1 // one", `starts with "#"`},
	{"func f():\n\tif a: pass\n\telse if b: pass", `"elif"`},
	{"func f():\n\tif a = 1: pass", `2:7: An assignment cannot be part of an expression. To compare`},
	{"<<<<<<< HEAD\nvar a", "merge conflict"},
	{"var é = \"é\" 1", "1:13: "},
	{"\uFEFFvar 1", "1:5: "},
	{"func f()\n\tpass", `2:2: This line is indented, but the function above has no body.`},
	{"func f():\npass", `1:10: Expected the indented body of the function, found "pass". See line 2.`},
	{"func f():\n\tpass\n    pass", "The indentation is of spaces, but earlier lines use tabs. See line 3."},
	{"func f():\n\t\tpass\n\tpass", "matches no enclosing block. See line 3."},
	{"func f():\n\tg(func(): pass)", "End the file with a line break."},
	{"var a = (1]", `"]" cannot close the "(" of line 1.`},
	{"var a = \"b", "1:9: The string is never closed."},
	{`var a = "\d"`, "1:10: The string holds an invalid escape."},
	{`var a = "\ud83d"`, "invalid escape"},
	{"var a = \"\u202e\"", `\u202e`},
	{"var a = 1__0", `"1__0" is not a valid number.`},
	{"var a = 0x", "not a valid number"},
	{"var a = (1\n-1)", `found "-1"`},
	{"var a\nfunc a(): pass", `2:6: "a" is already declared.`},
	{"enum {A}\nconst A = 1", `"A" is already declared.`},
	{"func f(a):\n\tfor a in 3: pass", "already declared in this scope"},
	{"func f():\n\twhile a:\n\t\tvar b = func(): break", "only in a loop"},
	{"static func f(): return self", `no "self"`},
	{"func _init(): return 1", "constructor cannot return"},
	{"func f(a = 1, b): pass", "without a default value cannot follow"},
	{"var a: Array[Array[int]]", "another typed collection"},
	{"@exprot var a", `no annotation "@exprot"`},
	{"@export_range(1) var a", "needs 2"},
	{"@export func f(): pass", "cannot be applied to a function"},
	{"extends Node\n@tool", "goes at the top"},
	{"var a\n@export", "Nothing that @export applies to"},
	{"@warning_ignore_restore(\"unused_signal\")", "not being ignored"},
}

func TestAcceptsOddities(t *testing.T) {
	for _, source := range oddities {
		if got := gdscript.Parse(source).Diagnostics; got != nil {
			t.Errorf("%q: %v", source, got)
		}
	}
}

func TestExplainsEachMistakeOnce(t *testing.T) {
	for _, mistake := range mistakes {
		got := gdscript.Parse(mistake.source).Diagnostics
		if len(got) != 1 || !strings.Contains(got[0].String(), mistake.want) {
			t.Errorf("%q:\n got %v\nwant %s", mistake.source, got, mistake.want)
		}
	}
}

func TestRefusesInvalidUTF8(t *testing.T) {
	if got := gdscript.Parse("var a\n# caf\xe9").Diagnostics; len(got) != 1 || got[0].Line != 2 || got[0].Column != 6 {
		t.Errorf("got %v", got)
	}
}

func TestRecoversAfterEachError(t *testing.T) {
	file := gdscript.Parse(`extends Node
onready var a = 1
var table = {
	"a": 1 2,
	"b": 3,
}
func first(a b):
	if a > :
		print(1 2)
	else:
		call(func():
			var = 1
			pass
		)
	for in a:
		break
	match a:
		1 2:
			pass
		3:
			return )
	print(a
	var fine = 1
class Inner:
	var 1
	var kept
func last():
	pass
`)
	var lines []int
	for _, diagnostic := range file.Diagnostics {
		lines = append(lines, diagnostic.Line)
	}
	if want := []int{2, 4, 7, 8, 9, 12, 15, 18, 21, 22, 25}; !slices.Equal(lines, want) {
		t.Errorf("got %v, want lines %v", file.Diagnostics, want)
	}
	var names []string
	for _, declared := range nodesOf[gdscript.Declared](file.Class) {
		if name := declared.Declares().Name; name != nil {
			names = append(names, name.Name)
		}
	}
	if want := []string{"first", "fine", "Inner", "kept", "last"}; !slices.Equal(names, want) {
		t.Errorf("kept %v, want %v", names, want)
	}
}

func TestStopsAtMaxDiagnostics(t *testing.T) {
	if got := len(gdscript.Parse(strings.Repeat("var 1\n", 100_000)).Diagnostics); got != gdscript.MaxDiagnostics {
		t.Errorf("got %d diagnostics", got)
	}
}

func TestBoundsNesting(t *testing.T) {
	for _, nested := range []struct{ before, repeated string }{
		{"var a = ", "("}, {"var a = ", "[{"}, {"var a = ", "not "}, {"var a = ", "func(): return "},
		{"var a = ", "func(a = "}, {"var a = ", "1 if a else "}, {"var a: ", "A["}, {"", "class A: "},
		{"func f(): ", "if a: "}, {"func f():\n\tmatch a:\n\t\t", "[{1: "},
	} {
		got := gdscript.Parse(nested.before + strings.Repeat(nested.repeated, 100_000)).Diagnostics
		if got == nil || !strings.Contains(got[0].Message, "nested more than") {
			t.Errorf("%q: got %v", nested.repeated, got)
		}
	}
}

func TestLongChainsAreNotNesting(t *testing.T) {
	const length = 50_000
	file := gdscript.Parse("func f():\n\tif a" + strings.Repeat(" + a.b()", length) + ": pass\n" +
		strings.Repeat("\telif a: pass\n", length))
	calls := len(nodesOf[*gdscript.Call](file.Class))
	if file.Diagnostics != nil || calls != length {
		t.Errorf("got %d calls and %v", calls, file.Diagnostics)
	}
}
