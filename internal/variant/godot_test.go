package variant

import (
	_ "embed"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/testkit"
)

//go:embed testdata/oracle.gd
var oracleScript string

// askGodot calls a function of the oracle script in a project that holds the files.
func askGodot(t *testing.T, function, argument string, files map[string]string, count int) []string {
	t.Helper()
	dir := t.TempDir()
	files["project.godot"], files["oracle.gd"] = "config_version=5\n", oracleScript
	testkit.Plant(t, dir, files)
	log := testkit.RunGodot(t, dir, "--quit", "--script", "oracle.gd", "--", function, argument)
	lines, _ := os.ReadFile(filepath.Join(dir, "answers.txt"))
	var answers []string
	for line := range strings.Lines(string(lines)) {
		answer, _ := hex.DecodeString(strings.TrimSpace(line))
		answers = append(answers, string(answer))
	}
	if len(answers) != count {
		t.Fatalf("Godot gave %d answers of %d:\n%s", len(answers), count, log)
	}
	return answers
}

// askAbout has Godot read each text from a file.
func askAbout(t *testing.T, function string, texts []string) []string {
	t.Helper()
	files := map[string]string{}
	for i, text := range texts {
		files[fmt.Sprintf("%d.cfg", i)] = "v=" + text + "\n"
	}
	return askGodot(t, function, strconv.Itoa(len(texts)), files, len(texts))
}

func TestDoublesMatchGodotDigitForDigit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	numbers := []float64{0, math.Copysign(0, -1), math.Inf(1), math.NaN(), math.MaxFloat64, math.SmallestNonzeroFloat64}
	for e := -1074; e < 1024; e++ {
		numbers = append(numbers, math.Ldexp(1, e), math.Pow(10, float64(e/4)))
	}
	for range 50_000 {
		numbers = append(numbers, math.Float64frombits(random.Uint64()), random.NormFloat64()*100,
			float64(random.IntN(1e6))/1000, float64(random.Float32()))
	}
	data, _ := binary.Append(nil, binary.LittleEndian, numbers)
	for i, want := range askGodot(t, "doubles", "res://numbers", map[string]string{"numbers": string(data)}, len(numbers)) {
		x, got := numbers[i], Text(Float(numbers[i]), Style{})
		if got == want {
			continue
		}
		godotLoses := numeral{text: want}.float() != x
		if exact := (numeral{text: got}).float() == x; !godotLoses || !exact || len(strconv.FormatFloat(math.Abs(x), 'e', -1, 64)) > len("1.23456789012345e+00") {
			t.Fatalf("%v: got %s, Godot writes %s", x, got, want)
		}
	}
}

func TestSinglesMatchGodotDigitForDigit(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	numbers := []float32{float32(math.Inf(-1)), math.MaxFloat32}
	for e := -149; e < 128; e++ {
		numbers = append(numbers, float32(math.Ldexp(1, e)), float32(math.Pow(10, float64(e/4))))
	}
	for range 70_000 {
		numbers = append(numbers, math.Float32frombits(random.Uint32()), float32(random.NormFloat64()*100), float32(random.IntN(1e8))/4)
	}
	data, _ := binary.Append(nil, binary.LittleEndian, numbers)
	for i, want := range askGodot(t, "singles", "res://numbers", map[string]string{"numbers": string(data)}, len(numbers)) {
		if got := Text(Floats{contract.TypePackedFloat32Array, []float64{float64(numbers[i])}}, Style{}); got != want {
			t.Fatalf("%v: got %s, Godot writes %s", numbers[i], got, want)
		}
	}
}

var spellings = []string{
	`[nil, null]`, `1.`, `1e3`, `1E+2`, `2e`, `-0.0`, `007`, `inf`, `nan`, `9223372036854775807`, `-9223372036854775808`,
	`#f80`, `#f808`, `#ff8800`, `#FF880040`, `@"old"`, `&"it's\n"`, `"\t\q\u0041\U000042\\"`, "\"two\nlines é 🙂\"",
	`Vector2 ( 1 , 2.5 )`, "Vector2(1, ; note\n2)", `Vector2(inf_neg, -inf)`, `Vector2i(2.9, -2.9)`, `Vector2i(4294967297, 0)`,
	`Quat(0, 0, 0, 1)`, `Rect3(1, 2, 3, 4, 5, 6)`, `Matrix32(1, 2, 3, 4, 5, 6)`, `Matrix3(1, 2, 3, 4, 5, 6, 7, 8, 9)`,
	`Transform(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12)`, `RID()`, `[1, [2,], ]`, `{"b": 1, "a": 2, "b": 3,}`, `{"a": 1, &"a": 2}`,
	`{2: 0, 1.5: 0, "s": 0, 10: 0, true: 0, false: 0, null: 0, Vector2(1, 2): 0, Vector2(1, 1): 0, [2]: 0, [1, 5]: 0}`,
	`{&"b": 0, "a": 0, "é": 0, &"Z": 0}`, `{Color(1, 0, 0, 1): 0, Color(0, 0, 0, 1): 0, NodePath("b"): 0, NodePath("a"): 0}`,
	`Array[float]([1])`, `Array[Resource]([null])`, `Array[Node]([])`, `Array[Variant]([1])`, `Array[StringName](["a"])`,
	`Dictionary[String, Variant]({"a": 1})`, `Dictionary[Resource, Resource]({})`, `Dictionary[Variant, int]({1: 1})`,
	`PackedByteArray("AQID")`, `PackedByteArray("")`, `PoolByteArray(1, 257)`, `IntArray(1, 2.5)`, `PoolRealArray(0.1)`,
	`PackedInt64Array(9007199254740993)`, `PackedFloat64Array(0.1, 1e+100, 2)`, `PoolStringArray("a", )`,
	`Vector2Array(1, 2, 3)`, `PoolColorArray(1, 1, 1, 1)`, `PoolVector3Array()`, `Vector4Array(1, 2, 3, 4)`,

	`.5`, `+1`, `-`, `-nan`, `True`, `info`, `Vector2(1)`, `Vector2(1, 2,)`, `Vector2(1, "2")`, `Color(1, 1, 1)`, `& "a"`,
	`[1 2]`, `[,]`, `{1}`, `{1: }`, `"open`, `"\u12"`, `"\ud800"`, `"\udc00"`, `NodePath(a)`, `Signal(1)`, `Array([])`,
	`Array[int]()`, `PackedByteArray("!")`, `PackedInt32Array(1,)`, `PackedStringArray(1)`, `Object(Resource)`, `String("a")`,
}

func TestReadsWhatGodotReads(t *testing.T) {
	for i, want := range askAbout(t, "rewritten", spellings) {
		got := `"refused"`
		if v, err := Parse(spellings[i]); err == nil {
			got = Text(v, Style{})
		}
		if got != want {
			t.Errorf("%s: got %s, Godot gives %s", spellings[i], got, want)
		}
	}
}

func TestEveryTypeIsSavedAsGodotSavesIt(t *testing.T) {
	values := []Value{Bytes(strings.Repeat("x", 64)), Bytes(strings.Repeat("x", 65))}
	for _, kind := range contract.ValueTypes {
		if builtinOf(kind) != contract.TypeObject && kind != contract.TypeNil {
			values = append(values, mustDecode(t, contract.ValueForms[kind].Example), Zero(kind))
		}
	}
	var texts []string
	styles := make([]Style, len(values))
	for i, v := range values {
		if styles[i].Format = 3; NeedsFormat4(v) {
			styles[i].Format = 4
		}
		texts = append(texts, Text(v, styles[i]))
	}
	for i, file := range askAbout(t, "saved", texts) {
		if !strings.HasSuffix(file, "metadata/v = ["+texts[i]+"]\n") || !strings.Contains(file, fmt.Sprint("format=", styles[i].Format)) {
			t.Errorf("wrote %s in format %d, but Godot saves\n%s", texts[i], styles[i].Format, file)
		}
	}
}

func TestObjectsAreWrittenAsGodotWritesThem(t *testing.T) {
	given := mustDecode(t, contract.ValueForms[contract.TypeObject].Example)
	want := askAbout(t, "rewritten", []string{Text(Array{Items: []Value{given, given}}, Style{})})[0]
	if got := Text(mustParse(t, want), Style{}); got != want || !strings.Contains(want, `"keycode":32,`) {
		t.Errorf("got %s, Godot writes %s", got, want)
	}
}

func TestGodotLoadsAnyTextAsGiven(t *testing.T) {
	var ascii strings.Builder
	for c := range byte(127) {
		ascii.WriteByte(c + 1)
	}
	var texts, wanted []string
	for _, text := range []string{ascii.String(), "a\r\nb\nc\r", `\u0041\`, "é 日本 🙂", "\"]\n[node name=\"x\"]", "x\uFEFF"} {
		for _, style := range []Style{{}, {CRLF: true}} {
			for _, v := range []Value{String(text), StringName(text), Strings{text}} {
				texts, wanted = append(texts, Text(v, style)), append(wanted, text)
			}
		}
	}
	texts = append(texts, Text(String("\uFEFFx"), Style{}), Text(Float(math.Inf(-1)), Style{}), Text(Float(1<<31), Style{}))
	wanted = append(wanted, "\uFEFFx", "-inf", "2147483648.0")
	for i, got := range askAbout(t, "contents", texts) {
		if got != wanted[i] {
			t.Errorf("%q loads as %q, want %q", texts[i], got, wanted[i])
		}
	}
}
