package binaryformat_test

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/binaryformat"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/testkit"
	"godot-mcp/internal/textformat"
)

// savedFiles are in testdata/saved, as Godot wrote them.
var savedFiles = []string{"level.plain.scn", "level.zstd.scn", "values.plain.res", "values.big_endian_zstd.res"}

func saved(t testing.TB, name string) []byte { return testkit.Read(t, "testdata/saved/"+name) }

func TestSavedFilesReadAsTheirText(t *testing.T) {
	for _, name := range savedFiles {
		parts := strings.Split(name, ".")
		text := saved(t, parts[0]+".t"+parts[2])
		sameAsText(t, saved(t, name), bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
		if !binaryformat.Is(saved(t, name)) || binaryformat.Is(text) {
			t.Errorf("Is does not tell %s from its text", name)
		}
	}
}

func TestHeaderNamesTheClassAndDependencies(t *testing.T) {
	for _, name := range []string{"values.plain.res", "values.big_endian_zstd.res"} {
		got, err := binaryformat.ReadHeader(iotest.OneByteReader(bytes.NewReader(saved(t, name))))
		testkit.Must(t, err)
		want := binaryformat.Header{Type: "Resource", ScriptClass: "Holder", UID: got.UID, Dependencies: []binaryformat.Dependency{
			{Type: "Script", Path: "res://holder.gd", UID: "uid://c4holder"},
			{Type: "PackedScene", Path: "res://part.tscn", UID: "uid://c4part"},
		}}
		if !reflect.DeepEqual(got, want) || !strings.HasPrefix(got.UID, "uid://") {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

// meshes is a resource with sub-resources of a megabyte each, which pack about as well as meshes do.
func meshes(count int) file {
	var f file
	random := rand.New(rand.NewPCG(1, 2))
	for range count {
		data := make([]byte, 1<<20)
		for i := range data {
			data[i] = byte(random.IntN(1 << (i % 4 * 2)))
		}
		f.resources = append(f.resources, stored("ArrayMesh", "data", 31, len(data), data))
	}
	f.resources = append(f.resources, stored("Resource", "mesh", 24, 2, 0))
	return f
}

func TestHeaderLeavesTheBodyUnread(t *testing.T) {
	f := meshes(1)
	for _, data := range [][]byte{f.plain(), f.compressed()} {
		r := bytes.NewReader(data)
		_, err := binaryformat.ReadHeader(r)
		testkit.Must(t, err)
		if taken := len(data) - r.Len(); taken > 16<<10 {
			t.Errorf("read %d bytes of %d", taken, len(data))
		}
	}
}

func nested(depth int) []byte { return append(bytes.Repeat(pack(30, 1), depth), pack(1)...) }

func TestValuesOfOtherBuilds(t *testing.T) {
	const doubles = 4
	for _, c := range []struct {
		format, flags int
		value         []byte
		want          string
	}{
		{4, 0, pack(3, -1), "-1"},
		{5, 0, pack(30, uint32(1|1<<31), 2, 1), "[true]"},
		{6, 0, pack(5, "a\xffb\x00c"), "\"a\uFFFDb\""},
		{6, 0, pack(22, uint16(1), uint16(0), uint32(1|1<<31), []byte("A")), `NodePath("A")`},
		{6, 0, nested(contract.MaxValueDepth), strings.Repeat("[", contract.MaxValueDepth) + "null" + strings.Repeat("]", contract.MaxValueDepth)},
		{6, doubles, pack(4, 0.1), "0.1"},
		{6, doubles, pack(10, 1.5, 2.0), "Vector2(1.5, 2)"},
		{6, doubles, pack(45, 1, 2), "Vector2i(1, 2)"},
		{6, doubles, pack(20, []float32{1, 0.5, 0, 1}), "Color(1, 0.5, 0, 1)"},
		{6, doubles, pack(33, 1, float32(0.5)), "PackedFloat32Array(0.5)"},
		{6, doubles, pack(35, 1, 1.0, 2.0, 3.0), "PackedVector3Array(1, 2, 3)"},
		{6, doubles, pack(36, 1, []float32{1, 0.5, 0, 1}), "PackedColorArray(1, 0.5, 0, 1)"},
	} {
		f := holding(c.value)
		f.format, f.flags = c.format, c.flags
		doc, err := binaryformat.Decode(f.plain())
		testkit.Must(t, err)
		if got := doc.Last().Get("v"); got.Raw() != c.want || got.Value() == nil {
			t.Errorf("got %s, want %s", got.Raw(), c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	const invalid, unsupported = contract.CodeInvalidInput, contract.CodeUnsupported
	rscc, names, long := []byte("RSCC"), []string{"Node"}, []string{strings.Repeat("n", 4<<20)}
	root := []int32{-1, -1, 0, 0, -1, 0, 0}
	manyGroups := slices.Concat(root[:6], []int32{1000}, make([]int32, 1000))
	newerBundle := file{resources: [][]byte{stored("PackedScene", "_bundled", 26, 1, 5, "version", 3, 4)}}
	wrongBlock := holding(1).compressed()
	wrongBlock[20]++
	for name, c := range map[string]struct {
		data []byte
		code contract.Code
		says string
	}{
		"text":            {[]byte("[gd_scene]"), invalid, "not one of Godot's binary resources"},
		"Godot 3":         {file{major: 3, format: 3}.plain(), unsupported, "Godot 3.0"},
		"Godot 5":         {file{major: 5}.plain(), unsupported, "Godot 5.0"},
		"newer format":    {file{format: 7}.plain(), unsupported, "format 7"},
		"newer bundle":    {newerBundle.plain(), unsupported, "version 4"},
		"FastLZ":          {pack(rscc, 0, 4096, 10), unsupported, "FastLZ"},
		"no block size":   {pack(rscc, 2, 0, 10), invalid, "size of 0"},
		"too large":       {pack(rscc, 2, contract.MaxTextFileBytes, contract.MaxTextFileBytes+1, 0, 0), invalid, "limit"},
		"wrong block":     {wrongBlock, invalid, "cannot be unpacked"},
		"no resource":     {file{}.plain(), invalid, "no resource"},
		"unknown type":    {holding(25).plain(), invalid, "unknown type 25"},
		"huge count":      {holding(53, -1).plain(), invalid, "count of 4294967295"},
		"too deep":        {holding(nested(contract.MaxValueDepth + 1)).plain(), invalid, "nested deeper"},
		"no sub-resource": {holding(24, 2, 9).plain(), invalid, "sub-resource 9"},
		"no dependency":   {holding(24, 3, 0).plain(), invalid, "external resource 0"},
		"overlap":         {file{resources: [][]byte{stored("Resource", "v", 3), stored("Resource", "v", 1)}}.plain(), invalid, "inside another"},
		"own parent":      {scene(names, pack(1), 1, 0, -1, 0, 0, -1, 0, 0).plain(), invalid, "node 0 of 0"},
		"missing nodes":   {scene(names, pack(1), 1<<30, root...).plain(), invalid, "cut off"},
		"repeated name":   {scene(long, pack(1), 1, manyGroups...).plain(), invalid, "as text"},
	} {
		if _, err := binaryformat.Decode(c.data); !fault.Is(err, c.code) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestEveryTruncationIsInvalid(t *testing.T) {
	for _, name := range savedFiles {
		data := saved(t, name)
		data = bytes.TrimSuffix(data, []byte("RSCC")) // This copy of the magic number follows the content.
		for size := range data {
			if _, err := binaryformat.Decode(data[:size]); !fault.Is(err, contract.CodeInvalidInput) {
				t.Fatalf("%s cut to %d bytes: got %v", name, size, err)
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, name := range savedFiles {
		f.Add(saved(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, headerErr := binaryformat.ReadHeader(bytes.NewReader(data))
		doc, err := binaryformat.Decode(data)
		for _, err := range []error{headerErr, err} {
			if fault.Is(err, contract.CodeInternal) {
				t.Fatal(err)
			}
		}
		if err != nil {
			return
		}
		testkit.Must(t, headerErr)
		_, err = textformat.Parse(string(doc.Bytes()), textformat.Resource)
		testkit.Must(t, err)
	})
}

func BenchmarkDecode(b *testing.B) {
	const nodeCount = 50_000
	nodes := []int32{-1, -1, 0, 0, -1, 0, 0}
	for i := range int32(nodeCount - 1) {
		nodes = append(nodes, i/100, 0, 0, 0, -1, 1, 1, 0, 0)
	}
	tree := scene([]string{"Node2D", "position"}, pack(10, []float32{1.5, 2}), nodeCount, nodes...).compressed()
	heavy := meshes(20).compressed()
	for _, c := range []struct {
		name string
		data []byte
	}{{"20MB", heavy}, {"50000 nodes", tree}} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, err := binaryformat.Decode(c.data)
				testkit.Must(b, err)
			}
		})
	}
}
