package bench_test

import (
	"encoding/base64"
	"fmt"
	"hash/fnv"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/binaryformat"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
)

const (
	largeFiles        = 20_000
	largeNodes        = 50_000
	largeSceneBytes   = 50_000_000
	largeTransactions = 100_000

	crowdedScene = "large/crowded.tscn"
	heavyScene   = "large/heavy.tscn"
)

// largeGround is the small one with copies of real projects below it, two huge scenes and a long history.
func largeGround(b *testing.B) *ground {
	g := smallGround(b)
	g.isLarge = true
	sources := testkit.RealProjects(b)
	for copies, files := 0, 0; files < largeFiles; copies++ {
		files += g.embed(sources[copies%len(sources)], copies)
	}
	g.Put(crowdedScene, sceneOf(largeNodes))
	g.Put(heavyScene, heavySceneText())
	check(os.CopyFS(g.Dir, os.DirFS(longHistory(b))))
	return g
}

var (
	uidText      = regexp.MustCompile(`uid://\w+`)
	className    = regexp.MustCompile(`(?m)^class_name (\w+)`)
	importerLine = regexp.MustCompile(`(?m)^importer=.*$`)
	textKinds    = []string{".tscn", ".tres", ".gd", ".cs", ".gdshader", ".gdshaderinc", ".import", ".uid"}
)

// embed copies a project into a folder, with paths, UIDs and class names of its own, and counts its
// files. Its assets are kept as they are, since importing thousands would take most of the run.
func (g *ground) embed(source string, serial int) (files int) {
	folder, texts, classes := fmt.Sprintf("library/%d/%s_%d/", serial/50, filepath.Base(source), serial), map[string]string{}, []string{}
	check(fs.WalkDir(os.DirFS(source), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == string(project.Settings) {
			return err
		}
		files++
		content := string(must(os.ReadFile(filepath.Join(source, name))))
		if !slices.Contains(textKinds, filepath.Ext(name)) {
			g.Put(folder+name, content)
		} else if texts[name] = content; className.MatchString(content) {
			classes = append(classes, className.FindStringSubmatch(content)[1])
		}
		return nil
	}))
	usesClass := regexp.MustCompile(`(^|[^\w/$%"]|script_class=")(` + strings.Join(classes, "|") + `)\b`)
	for name, text := range texts {
		text = uidText.ReplaceAllStringFunc(strings.ReplaceAll(text, "res://", "res://"+folder), func(uid string) string {
			hash := fnv.New64a()
			fmt.Fprint(hash, serial, uid)
			return binaryformat.FormatUID(int64(hash.Sum64() >> 1))
		})
		if len(classes) > 0 {
			text = usesClass.ReplaceAllString(text, fmt.Sprintf("${1}${2}Of%d", serial))
		}
		g.Put(folder+name, importerLine.ReplaceAllString(text, `importer="keep"`))
	}
	return files
}

// heavySceneText has what makes real scenes heavy: collision meshes as numbers, and images as base64.
func heavySceneText() string {
	var resources, nodes strings.Builder
	random, pixels := rand.New(rand.NewPCG(3, 4)), make([]byte, 256*256*3)
	for i := 0; resources.Len() < largeSceneBytes; i++ {
		numbers := make([]string, 9*3000)
		for n := range numbers {
			numbers[n] = fmt.Sprint(float32(random.IntN(2_000_000)-1_000_000) / 1e4)
		}
		for n := range pixels {
			pixels[n] = byte(random.Uint32())
		}
		fmt.Fprintf(&resources, "\n[sub_resource type=\"ConcavePolygonShape3D\" id=\"Shape_%d\"]\ndata = PackedVector3Array(%s)\n", i, strings.Join(numbers, ", "))
		fmt.Fprintf(&resources, "\n[sub_resource type=\"Image\" id=\"Image_%d\"]\ndata = {\n\"data\": PackedByteArray(%q),\n\"format\": \"RGB8\",\n\"height\": 256,\n\"mipmaps\": false,\n\"width\": 256\n}\n", i, base64.StdEncoding.EncodeToString(pixels))
		fmt.Fprintf(&resources, "\n[sub_resource type=\"ImageTexture\" id=\"Texture_%d\"]\nimage = SubResource(\"Image_%[1]d\")\n", i)
		fmt.Fprintf(&nodes, "\n[node name=\"Ground%d\" type=\"CollisionShape3D\" parent=\".\"]\nshape = SubResource(\"Shape_%[1]d\")\n", i)
		fmt.Fprintf(&nodes, "\n[node name=\"Sign%d\" type=\"Sprite3D\" parent=\".\"]\ntexture = SubResource(\"Texture_%[1]d\")\n", i)
	}
	return "[gd_scene format=4]\n" + resources.String() + "\n[node name=\"Root\" type=\"StaticBody3D\"]\n" + nodes.String()
}

// longHistory returns a folder with a journal of real writes. Making it takes minutes, so it is kept,
// but only for a week: an old one would be pruned.
func longHistory(b *testing.B) string {
	year, week := time.Now().ISOWeek()
	cache := filepath.Join(must(os.UserCacheDir()), "godot-mcp-ci", "history")
	dir := filepath.Join(cache, fmt.Sprint(year, "-", week))
	if _, err := os.Stat(dir); err == nil {
		return dir
	}
	p := mcptest.NewProject(b, "")
	s, name := serve(b, p), func(i int) string { return fmt.Sprintf("history/%d.txt", i%100) }
	for i := range largeTransactions {
		if content := fmt.Sprintln(i / 100); i < 100 {
			s.call(contract.ToolFileCreate, mcptest.Args{"path": name(i), "content": content})
		} else {
			s.call(contract.ToolFilePatch, mcptest.Args{"path": name(i), "expectedSha256": p.Sum(name(i)), "change": mcptest.Args{"content": content}})
		}
	}
	s.close()
	p.Remove(string(project.Settings))
	check(os.RemoveAll(cache))
	check(os.CopyFS(dir+".part", os.DirFS(p.Dir)))
	check(os.Rename(dir+".part", dir))
	return dir
}
