package game_test

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/game"
	"godot-mcp/internal/testkit"
)

func (l lab) picture(tool, arguments string) image.Image {
	l.t.Helper()
	picture, err := png.Decode(bytes.NewReader(l.Call(tool, arguments).Images[0]))
	if err != nil {
		l.t.Fatal(err)
	}
	return picture
}

func isRed(picture image.Image, x, y int) bool {
	r, g, b, _ := picture.At(x, y).RGBA()
	return r > 0x6000 && g < 0x3000 && b < 0x3000
}

func differing(a, b image.Image) (pixels int) {
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			if a.At(x, y) != b.At(x, y) {
				pixels++
			}
		}
	}
	return pixels
}

func TestAScreenshotShowsThePresentFrame(t *testing.T) {
	testkit.Xvfb(t)
	l := newLab(t)
	l.start(`{}`)
	// The window is twice the viewport.
	if first := l.picture("game_screenshot", `{}`); first.Bounds().Dx() != 640 || !isRed(first, 40, 300) || isRed(first, 100, 300) {
		t.Error("frame 0 does not have the hero in its place")
	}
	l.step(`{"frames":30,"inputs":[{"action":"right","pressed":true}]}`)
	if moved := l.picture("game_screenshot", `{"maxSize":320}`); moved.Bounds().Dx() != 320 || isRed(moved, 20, 150) || !isRed(moved, 50, 150) {
		t.Error("the picture does not follow a step")
	}
	l.Call("game_node_patch", `{"node":"Hero","properties":{"color":{"type":"Color","value":"#00ff00"}}}`)
	if isRed(l.picture("game_screenshot", `{}`), 100, 300) {
		t.Error("the picture does not follow a patch")
	}
	l.has(".:ticks", "31")
	if entries := l.logs(`{}`).Entries; len(entries) > 0 {
		t.Errorf("drawing printed %+v", entries)
	}
}

func TestAnySceneIsFramedAndLit(t *testing.T) {
	testkit.Xvfb(t)
	l := newLab(t)
	before := l.Files()
	flat := l.picture("scene_screenshot", `{"path":"far.tscn"}`)
	for name, picture := range map[string]image.Image{"2D": flat, "3D": l.picture("scene_screenshot", `{"path":"cube.tscn"}`)} {
		if !isRed(picture, 320, 200) || isRed(picture, 5, 200) || isRed(picture, 320, 5) {
			t.Errorf("the %s scene is not in the middle of its picture", name)
		}
	}
	for _, overlay := range []string{"collisions", "labels"} {
		if differing(flat, l.picture("scene_screenshot", `{"path":"far.tscn","`+overlay+`":true}`)) < 100 {
			t.Errorf("%s are not drawn", overlay)
		}
	}
	l.Holds(before)
}

func TestDrawsOnADisplayThatIsThere(t *testing.T) {
	t.Parallel()
	p := labProject(t)
	command := p.Command("serve", "--profile", "full", "--godot", testkit.Godot(t))
	// xvfb-run would mix the server's stderr into its stdout.
	command.Args = append([]string{"xvfb-run", "-a", "sh", "-c", `exec "$@" 2>/dev/null`, "sh", command.Path}, command.Args[1:]...)
	command.Path = testkit.Xvfb(t)
	server := p.StartCommand(command)
	defer server.Stop()
	l := lab{server.Client, t}
	if notes := l.start(`{}`).Notes; len(notes) > 0 {
		t.Errorf("the start said %v", notes)
	}
	l.step(`{"inputs":[{"action":"right","hold":30},{"frame":40,"click":"Pause"}]}`)
	l.has(".:clicks", "1")
	if !isRed(l.picture("game_screenshot", `{}`), 100, 300) {
		t.Error("the hero is not in its place")
	}
}

func TestAHeadlessGameHasNoScreenshot(t *testing.T) {
	playing(t).Refused("game_screenshot", `{}`, contract.CodeUnsupported, "headless")
}

func TestAPictureOfNoiseFitsAResult(t *testing.T) {
	noise := image.NewGray(image.Rect(0, 0, 1100, 1000))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	var file bytes.Buffer
	if err := png.Encode(&file, noise); err != nil {
		t.Fatal(err)
	}
	data, size, err := game.Shrink(file.Bytes(), game.DefaultPictureSize)
	if err != nil || len(data) > contract.MaxImageBytes || size != noise.Rect.Size() {
		t.Errorf("%d bytes became %d, of %v: %v", file.Len(), len(data), size, err)
	}
}
