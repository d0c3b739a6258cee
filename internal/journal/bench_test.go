package journal

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
)

func sceneOf(size int) string {
	var scene strings.Builder
	for i := 0; scene.Len() < size; i++ {
		fmt.Fprintf(&scene, "[node name=\"Node%d\" type=\"Sprite2D\" parent=\".\"]\nposition = Vector2(%d, 4)\n\n", i, i)
	}
	return scene.String()
}

func BenchmarkWrite(b *testing.B) {
	for name, size := range map[string]int{"56KB": 56 << 10, "50MB": 50 << 20} {
		b.Run(name, func(b *testing.B) {
			base := []byte(sceneOf(size))
			f := newFixture(b, tree{"levels/level.tscn": string(base)})
			hash := project.Sum(base)
			data := bytes.Clone(base)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				data = fmt.Appendf(data[:len(base)], "[node name=\"New%d\"]\n", i)
				copy(data, fmt.Sprintf("%08d", i))
				hash = f.mustWrite("", Change{Path: "levels/level.tscn", Expected: hash, Data: data}).SHA256.Value
			}
		})
	}
}

func BenchmarkMoveFolder(b *testing.B) {
	const count = 20_000
	files := tree{}
	for i := range count {
		files[fmt.Sprintf("0/%d/%d.gd", i%200, i)] = fmt.Sprint(i)
	}
	f := newFixture(b, files)
	for round := 0; b.Loop(); round++ {
		changes := make([]Change, count)
		for i := range changes {
			name := fmt.Sprintf("/%d/%d.gd", i%200, i)
			changes[i] = move(fmt.Sprint(round)+name, fmt.Sprint(round+1)+name, fmt.Sprint(i))
		}
		f.mustWrite("", changes...)
	}
}

func BenchmarkLongHistory(b *testing.B) {
	f := newFixture(b, nil)
	f.mustWrite("first", create("first.gd", "1"))
	h := f.journal.home
	f.journal.pruning.Wait()
	template, _ := h.load(1)
	template.Files[0].Path = "other.gd"
	for h.ledger.Last < 100_000 {
		next := h.ledger
		var records []record
		for range 200 {
			next.Last++
			template.Serial, template.ID = next.Last, fmt.Sprintf(idFormat, next.Last, 0)
			records = append(records, record{keyOf(kindHeader, next.Last), encode(template.header)},
				record{pieceKey(next.Last, 0), encode(template.effect)}, record{keyOf(kindResult, next.Last), make([]byte, 700)})
		}
		testkit.Must(b, h.put(next, records))
	}
	b.Run("page", func(b *testing.B) {
		for b.Loop() {
			f.list(api.JournalListInput{})
		}
	})
	b.Run("by path", func(b *testing.B) {
		for b.Loop() {
			f.list(api.JournalListInput{Path: api.NonEmpty("first.gd")})
		}
	})
	b.Run("page from a copy", func(b *testing.B) {
		for reader := New(f.root, true); b.Loop(); {
			_, err := reader.List(b.Context(), &api.JournalListInput{})
			testkit.Must(b, err)
		}
	})
	b.Run("open, replay and close", func(b *testing.B) {
		for b.Loop() {
			f.restart()
			f.mustWrite("first", create("first.gd", "1"))
		}
	})
	testkit.Must(b, f.journal.Close())
	f.journal = nil
}
