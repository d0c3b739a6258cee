package binaryformat_test

import (
	"bytes"
	"context"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"godot-mcp/internal/binaryformat"
	"godot-mcp/internal/testkit"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

var update = flag.Bool("update", false, "have Godot rewrite testdata/saved")

func TestBinaryFilesReadAsTheTextThatGodotSaves(t *testing.T) {
	godot, project, home := testkit.Godot(t), t.TempDir(), t.TempDir()
	check(t, os.CopyFS(project, os.DirFS("testdata/project")))
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	run := exec.CommandContext(ctx, godot, "--headless", "--editor", "--path", project, "--script", "save.gd")
	for _, name := range []string{"HOME", "APPDATA", "LOCALAPPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"} {
		run.Env = append(run.Environ(), name+"="+home)
	}
	if output, err := run.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	for _, file := range []string{"values.tres", "mesh.tres", "level.tscn", "inherited.tscn", "repacked.tscn"} {
		stem, extension, _ := strings.Cut(file, ".t")
		for _, form := range []string{"plain", "zstd", "big_endian", "big_endian_zstd", "deflate", "gzip"} {
			t.Run(stem+"/"+form, func(t *testing.T) {
				binary := read(t, filepath.Join(project, "out", stem+"."+form+"."+extension))
				sameAsText(t, binary, read(t, filepath.Join(project, "out", file)))
			})
		}
	}
	if *update {
		for _, file := range append([]string{"level.tscn", "values.tres"}, savedFiles...) {
			check(t, os.WriteFile(filepath.Join("testdata/saved", file), read(t, filepath.Join(project, "out", file)), 0o644))
		}
	}
}

func sameAsText(t *testing.T, binary, text []byte) {
	t.Helper()
	decoded, err := binaryformat.Decode(binary)
	check(t, err)
	got, want := carried(t, decoded.Bytes()), carried(t, text)
	if got != want {
		t.Errorf("the documents differ:\n%.4000s", udiff.Unified("text", "binary", want, got))
	}
	header, err := binaryformat.ReadHeader(bytes.NewReader(binary))
	check(t, err)
	if uid := decoded.First().AttrString("uid"); header.UID != uid {
		t.Errorf("the header has the UID %q, and the document %q", header.UID, uid)
	}
}

// carried prints a document without what the two forms cannot share: the file's own UID, the ids and
// order of external resources, element types, and the nulls of resources.
func carried(t *testing.T, text []byte) string {
	t.Helper()
	doc, err := textformat.Parse(string(text), textformat.Resource)
	check(t, err)
	doc.First().DeleteAttr("uid")
	paths := map[variant.ExtRef]string{}
	var externals []*textformat.Section
	for s := range doc.Sections() {
		if s.Name() == "ext_resource" {
			paths[variant.ExtRef(s.AttrString("id"))] = s.AttrString("path")
			s.DeleteAttr("id")
			externals = append(externals, s)
		}
		for _, attr := range []string{"instance", "binds"} {
			if e := s.Attr(attr); e != nil {
				s.SetAttr(attr, untyped(e.Value(), paths))
			}
		}
		for _, e := range slices.Clone(s.Entries()) {
			if value := e.Value(); e.Raw() == "null" && s.Name() != "node" {
				s.Delete(e.Key())
			} else {
				s.Set(e.Key(), untyped(value, paths))
			}
		}
	}
	slices.SortFunc(externals, func(a, b *textformat.Section) int { return strings.Compare(a.AttrString("path"), b.AttrString("path")) })
	for _, s := range externals {
		doc.InsertAfter(doc.First(), s)
	}
	return string(doc.Bytes())
}

func untyped(v variant.Value, paths map[variant.ExtRef]string) variant.Value {
	switch v := v.(type) {
	case variant.ExtRef:
		return variant.Resource(paths[v])
	case variant.Array:
		for i, item := range v.Items {
			v.Items[i] = untyped(item, paths)
		}
		return variant.Array{Items: v.Items}
	case variant.Dictionary:
		for i, pair := range v.Pairs {
			v.Pairs[i] = variant.Pair{Key: untyped(pair.Key, paths), Value: untyped(pair.Value, paths)}
		}
		return variant.Dictionary{Pairs: v.Pairs}
	}
	return v
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}
