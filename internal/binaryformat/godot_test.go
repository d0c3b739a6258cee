package binaryformat_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"godot-mcp/internal/binaryformat"
	"godot-mcp/internal/testkit"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

var update = flag.Bool("update", false, "have Godot rewrite testdata/saved")

func TestBinaryFilesReadAsTheTextThatGodotSaves(t *testing.T) {
	project := t.TempDir()
	testkit.Must(t, os.CopyFS(project, os.DirFS("testdata/project")))
	testkit.RunGodot(t, project, "--editor", "--script", "save.gd")

	for _, file := range []string{"values.tres", "mesh.tres", "level.tscn", "inherited.tscn", "repacked.tscn"} {
		stem, extension, _ := strings.Cut(file, ".t")
		for _, form := range []string{"plain", "zstd", "big_endian", "big_endian_zstd", "deflate", "gzip"} {
			t.Run(stem+"/"+form, func(t *testing.T) {
				binary := testkit.Read(t, filepath.Join(project, "out", stem+"."+form+"."+extension))
				sameAsText(t, binary, testkit.Read(t, filepath.Join(project, "out", file)))
			})
		}
	}
	if *update {
		for _, file := range append([]string{"level.tscn", "values.tres"}, savedFiles...) {
			testkit.Must(t, os.WriteFile(filepath.Join("testdata/saved", file), testkit.Read(t, filepath.Join(project, "out", file)), 0o644))
		}
	}
}

func sameAsText(t *testing.T, binary, text []byte) {
	t.Helper()
	decoded, err := binaryformat.Decode(binary)
	testkit.Must(t, err)
	got, want := carried(t, decoded.Bytes()), carried(t, text)
	if got != want {
		t.Errorf("the documents differ:\n%.4000s", udiff.Unified("text", "binary", want, got))
	}
	header, err := binaryformat.ReadHeader(bytes.NewReader(binary))
	testkit.Must(t, err)
	if uid := decoded.First().AttrString("uid"); header.UID != uid {
		t.Errorf("the header has the UID %q, and the document %q", header.UID, uid)
	}
}

// carried prints a document without what the two forms cannot share: the file's own UID, the ids and
// order of external resources, element types, and the nulls of resources.
func carried(t *testing.T, text []byte) string {
	t.Helper()
	doc, err := textformat.Parse(string(text), textformat.Resource)
	testkit.Must(t, err)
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
