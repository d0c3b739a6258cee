package bench_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/binaryformat"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/project"
)

// tenThousandFiles has 10,000 files in 200 folders: 2,000 each of scripts, scenes and images, with their
// sidecars. It returns the text files too.
func tenThousandFiles(b *testing.B) (*mcptest.Project, []string) {
	const units = 2000
	p, random := mcptest.NewProject(b, ""), rand.New(rand.NewPCG(7, 8))
	var texts []string
	put := func(name, content string) {
		p.Put(name, content)
		texts = append(texts, filepath.Join(p.Dir, name))
	}
	stem := func(i int) string { return fmt.Sprintf("world/zone_%d/room_%d/thing_%d", i/100, i/10, i) }
	uid := func(i, kind int) string { return binaryformat.FormatUID(1<<60 + int64(i*3+kind)) }
	for i := range units {
		var script, scene strings.Builder
		fmt.Fprintf(&script, "class_name Thing%d\nextends Node2D\n\nconst NEXT := preload(\"res://%s.tscn\")\n\n@onready var sprite: Sprite2D = $Part0\n", i, stem(i/2))
		for f := range 12 {
			fmt.Fprintf(&script, "\n\n## Moves towards another thing, and reports how far is left.\nfunc approach_%d(other: Thing%d, delta: float) -> float:\n"+
				"\tvar offset: Vector2 = other.position - position\n\tif offset.length() > 4.0 and Input.is_action_pressed(\"ui_accept\"):\n"+
				"\t\tposition += offset.normalized() * delta\n\treturn offset.length()\n", f, random.IntN(units))
		}
		fmt.Fprintf(&scene, "[gd_scene format=3 uid=%q]\n\n[ext_resource type=\"Script\" uid=%q path=\"res://%s.gd\" id=\"0\"]\n", uid(i, 0), uid(i, 1), stem(i))
		for id := 1; id <= 4; id++ {
			image := random.IntN(units)
			fmt.Fprintf(&scene, "[ext_resource type=\"Texture2D\" uid=%q path=\"res://%s.png\" id=\"%d\"]\n", uid(image, 2), stem(image), id)
		}
		scene.WriteString("\n[node name=\"Thing\" type=\"Node2D\"]\nscript = ExtResource(\"0\")\n")
		for n := range 30 {
			fmt.Fprintf(&scene, "\n[node name=\"Part%d\" type=\"Sprite2D\" parent=\".\"]\nposition = Vector2(%d, %d)\ntexture = ExtResource(\"%d\")\n", n, random.IntN(999), random.IntN(999), 1+n%4)
		}
		put(stem(i)+".gd", script.String())
		put(stem(i)+".gd.uid", uid(i, 1)+"\n")
		put(stem(i)+".tscn", scene.String())
		p.Put(stem(i)+".png", "\x89PNG"+strings.Repeat("\x00", 2000))
		cached := project.Path(stem(i)+".png").ImportedStem().String() + ".ctex"
		put(stem(i)+".png.import", fmt.Sprintf("[remap]\n\nimporter=\"texture\"\ntype=\"CompressedTexture2D\"\nuid=%q\npath=%q\n\n[deps]\n\nsource_file=\"res://%s.png\"\ndest_files=[%[2]q]\n\n[params]\n\n", uid(i, 2), cached, stem(i))+
			strings.Repeat("compress/lossy_quality=0.7\n", 20))
	}
	return p, texts
}

func BenchmarkLargeProject(b *testing.B) {
	p, texts := tenThousandFiles(b)
	readAll := func() time.Duration {
		start := time.Now()
		for _, name := range texts {
			if _, err := os.ReadFile(name); err != nil {
				b.Fatal(err)
			}
		}
		return time.Since(start)
	}
	const subject = "world/zone_5/room_50/thing_500.gd"
	references := func(s server) time.Duration {
		result, took := s.call(contract.ToolProjectReferencesGet, mcptest.Args{"path": subject})
		result.Says("thing_500.tscn:3 resource")
		return took
	}
	// This comes first, as a second server would only relay the call.
	took := medians(7, readAll, func() time.Duration {
		fresh := serve(b, p)
		defer fresh.Kill()
		return references(fresh)
	})
	reportRatio(b, "10,000 files, first reference query / reading the text files", took[1], took[0], atMost(3))

	s := serve(b, p)
	took = medians(15, readAll, func() time.Duration { return references(s) }, func() time.Duration {
		p.Put(subject, p.Read(subject)+"\n")
		return references(s)
	})
	reportRatio(b, "10,000 files, reading the text files / a later reference query", took[0], took[1], atLeast(20))
	reportRatio(b, "10,000 files, reading the text files / a reference query after an edit", took[0], took[2], atLeast(20))

	searchAgainstRipgrep(b, s, p.Dir)
	s.call(contract.ToolProjectSearch, mcptest.Args{"type": "Thing500"})
	checked, _ := s.call(contract.ToolProjectCheck, mcptest.Args{})
	checked.Says("No problem")
	report(b, "10,000 files, peak memory", s.peakMB(), "MB", atMost(200), "after these queries, a node search and a check")
}

func searchAgainstRipgrep(b *testing.B, s server, dir string) {
	if _, err := exec.LookPath("rg"); err != nil {
		b.Log("There is no ripgrep to compare a search with.")
		return
	}
	for _, query := range []struct {
		name, flags string
		arguments   mcptest.Args
	}{
		{"a rare text", "-nF", mcptest.Args{"text": "Thing500,"}},
		{"a common text", "-nF", mcptest.Args{"text": "position"}},
		{"a text in any case", "-nFi", mcptest.Args{"text": "THING500,", "ignoreCase": true}},
		{"a regex", "-n", mcptest.Args{"text": `approach_\d+\(other: Thing50\d,`, "regex": true}},
	} {
		var printed []byte
		took := medians(7, func() time.Duration {
			start := time.Now()
			var err error
			if printed, err = exec.Command("rg", query.flags, query.arguments["text"].(string), dir).Output(); err != nil {
				b.Fatal(err)
			}
			return time.Since(start)
		}, func() time.Duration {
			result, took := s.call(contract.ToolProjectSearch, query.arguments)
			result.Says(fmt.Sprintf(" of %d matches", bytes.Count(printed, []byte("\n"))))
			return took
		})
		reportRatio(b, "10,000 files, search for "+query.name+" / ripgrep", took[1], took[0], atMost(2))
	}
}
