package asset_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

const drawing = `<?xml version="1.0" encoding="ISO-8859-1"?><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 6 4"><rect width="6" height="4"/></svg>`

func samples() map[string][]byte {
	var photo, bitmap, sound bytes.Buffer
	_ = jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 6, 4)), nil)
	_ = bmp.Encode(&bitmap, image.NewRGBA(image.Rect(0, 0, 6, 4)))
	for _, field := range []any{[]byte("RIFF"), uint32(236), []byte("WAVEfmt "), uint32(16), [2]uint16{1, 1}, [2]uint32{8000, 16000}, [2]uint16{2, 16}, []byte("data"), uint32(200), [200]byte{}} {
		_ = binary.Write(&sound, binary.LittleEndian, field)
	}
	return map[string][]byte{
		"a.png": pngOf(6, 4), "a.jpg": photo.Bytes(), "a.bmp": bitmap.Bytes(), "a.svg": []byte(drawing), "a.wav": sound.Bytes(),
		"a.tga":  append([]byte{2: 2, 12: 6, 14: 4, 16: 24, 17: 0}, make([]byte, 6*4*3+26)...),
		"a.obj":  []byte("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"),
		"a.gltf": []byte(`{"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"name":"A"}]}`),
		"a.csv":  []byte("keys,en\nHI,Hello\n"),
	}
}

func importPatch(c *mcptest.Client, path string, options args) args {
	return args{"path": path, "expectedSha256": c.Sum(path + ".import"), "options": options}
}

func TestImageSizes(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	for _, name := range []string{"a.png", "a.jpg", "a.bmp", "a.svg", "a.tga"} {
		c.Put(name, string(samples()[name]))
		c.Call(contract.ToolAssetStatus, args{"path": name}).Says("6x4 pixels", "import pending")
	}
}

func TestImportOptionsAreChecked(t *testing.T) {
	c := mcptest.NewProject(t, `
-- notes.md --
-- by hand.svg --
-- level.ldtk --
-- level.ldtk.import --
[remap]

importer="ldtk"
valid=false

[params]

; Ours.
scale=1.0
`).Serve()
	c.Write(contract.ToolAssetPut, whole("a.png", pngOf(1, 1)))
	yes := mcptest.Tagged("bool", true)
	for says, arguments := range map[string]args{
		"Did you mean mipmaps/generate": importPatch(c, "a.png", args{"mipmap/generate": yes}),
		"takes int":                     importPatch(c, "a.png", args{"compress/mode": yes}),
		"1=Lossy":                       importPatch(c, "a.png", args{"compress/mode": mcptest.Tagged("int", 9)}),
		`no option "svg/scale"`:         importPatch(c, "a.png", args{"svg/scale": mcptest.Tagged("float", 2)}),
		"Its importers are: texture":    with(importPatch(c, "a.png", nil), "importer", "wav"),
		"expectedSha256 is missing":     {"path": "a.png", "importer": "image"},
		"does not import":               {"path": "notes.md", "importer": "keep"},
		"takes float":                   importPatch(c, "level.ldtk", args{"scale": yes}),
	} {
		c.Refused(contract.ToolAssetImportPatch, arguments, contract.CodeInvalidInput, says)
	}
	c.Refused(contract.ToolAssetImportPatch, args{"path": "a.png", "importer": "image", "expectedSha256": c.Sum("a.png")}, contract.CodeConflict, c.Sum("a.png.import"))

	before := c.Read("a.png.import")
	c.Write(contract.ToolAssetImportPatch, importPatch(c, "a.png", args{"compress/mode": mcptest.Tagged("int", "Lossy")}))
	if got := status(c, "a.png").Import.Value.Options; len(got) != 1 || string(got[0].Value) != `{"type":"int","value":1}` {
		t.Errorf("the options that differ are %+v", got)
	}
	if c.Write(contract.ToolAssetImportPatch, importPatch(c, "a.png", args{"compress/mode": mcptest.Tagged("Nil", nil)})); c.Read("a.png.import") != before {
		t.Errorf("Nil did not restore the default:\n%s", c.Read("a.png.import"))
	}
	c.Write(contract.ToolAssetImportPatch, importPatch(c, "level.ldtk", args{"scale": mcptest.Tagged("int", 2)}))
	if got := c.Read("level.ldtk.import"); got != "[remap]\n\nimporter=\"ldtk\"\n\n[params]\n\n; Ours.\nscale=2.0\n" {
		t.Errorf("got\n%s", got)
	}
	c.Write(contract.ToolAssetImportPatch, args{"path": "by hand.svg", "options": args{"svg/scale": mcptest.Tagged("float", 2)}})
	c.Call(contract.ToolAssetStatus, args{"path": "by hand.svg", "options": true}).Says(`svg/scale = {"type":"float","value":2`, "0=Lossless", "other importers: svg, image")
}

func paramsOf(sidecar string) []string {
	_, params, _ := strings.Cut(sidecar, "[params]")
	return slices.Sorted(strings.Lines(params))
}

func TestGodotImportsAsIfItHadMadeTheSidecars(t *testing.T) {
	t.Parallel()
	c := mcptest.NewProject(t, `
-- project.godot --
config_version=5

[importer_defaults]

texture={
&"mipmaps/generate": true
}
`).Serve()
	ours := map[string]*api.AssetStatusResult{}
	for name, data := range samples() {
		c.Put("theirs/"+name, string(data))
		c.Write(contract.ToolAssetPut, whole(name, data))
		ours[name] = status(c, name)
	}
	for _, importer := range []string{"svg", "image", "bitmap", "2d_array_texture", "3d_texture", "keep"} {
		name := importer + ".svg"
		c.Write(contract.ToolAssetPut, whole(name, []byte(strings.ReplaceAll(drawing, "0 0 6 4", "0 0 64 64"))))
		c.Write(contract.ToolAssetImportPatch, with(importPatch(c, name, nil), "importer", importer))
		ours[name] = status(c, name)
	}
	c.Write(contract.ToolAssetPut, whole("big.svg", []byte(drawing)))
	c.Write(contract.ToolAssetImportPatch, importPatch(c, "big.svg", args{"svg/scale": mcptest.Tagged("float", 3)}))
	c.Write(contract.ToolSceneCreate, args{"path": "main.tscn", "rootType": "Sprite2D", "operations": []args{
		{"op": "set_property", "node": ".", "property": "texture", "value": mcptest.Tagged("Resource", "res://big.svg")},
	}})
	c.Write(contract.ToolAssetPut, whole("broken.png", []byte("no image")))
	if uid := status(c, "big.svg").UID.Value; uid == "" || !strings.Contains(c.Read("main.tscn"), uid) {
		t.Fatalf("the scene lacks the UID %q:\n%s", uid, c.Read("main.tscn"))
	}

	c.Godot("--import")
	for name, before := range ours {
		after := status(c, name)
		if after.UID != before.UID || after.Import.Value.Type != before.Import.Value.Type || after.Import.Value.State != api.ImportStatusStateImported {
			t.Errorf("%s was %+v, and is %+v", name, before, after)
		}
	}
	for name := range samples() {
		if got, want := paramsOf(c.Read(name+".import")), paramsOf(c.Read("theirs/"+name+".import")); !slices.Equal(got, want) {
			t.Errorf("%s has the options %q, and Godot alone gives it %q", name, got, want)
		}
	}
	output := c.Script("func run() -> void:\n\tvar sprite: Sprite2D = load(\"res://main.tscn\").instantiate()\n\tprint(sprite.texture.get_size())\n\tsprite.free()\n")
	if !strings.Contains(output, "(18.0, 12.0)") || mcptest.Complaints(output) != nil {
		t.Errorf("Godot printed\n%s", output)
	}
	c.Call(contract.ToolAssetStatus, args{"path": "broken.png"}).Says("import failed")
	c.Write(contract.ToolAssetPut, with(whole("broken.png", pngOf(1, 1)), "expectedSha256", c.Sum("broken.png")))
	c.Write(contract.ToolAssetImportPatch, importPatch(c, "a.wav", args{"edit/loop_mode": mcptest.Tagged("int", "Forward")}))
	for _, name := range []string{"broken.png", "a.wav"} {
		c.Call(contract.ToolAssetStatus, args{"path": name}).Says("import pending")
	}
}

func TestASidecarThatNamesNoImporterOfGodots(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	c.Put("a.png", string(pngOf(1, 1)))
	c.Put("a.png.import", "[remap]\n\nimporter=\"TEXTURE\"\n")
	c.Call(contract.ToolAssetStatus, args{"path": "a.png"}).Says(`no importer "TEXTURE"`, "it uses texture")
	c.Put("a.png.import", "")
	if got := status(c, "a.png"); got.Import.Value.Importer != "texture" || got.Notes != nil {
		t.Errorf("with an empty .import the status is %+v", got)
	}
	c.Write(contract.ToolAssetPut, with(whole("a.png", pngOf(2, 2)), "expectedSha256", c.Sum("a.png")))
	if !status(c, "a.png").UID.Set {
		t.Errorf("the asset has no UID in:\n%s", c.Read("a.png.import"))
	}
}
