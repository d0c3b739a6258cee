//go:build unix

package scene_test

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"

	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/goregular"
)

func TestAFontGoesToTheHelperOnceForEachContent(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	godot, sent := filepath.Join(dir, "godot"), filepath.Join(dir, "sent")
	wrapper := fmt.Sprintf("#!/usr/bin/env bash\nexec %q \"$@\" < <(exec tee -a %q 2>/dev/null)\n", testkit.Godot(t), sent)
	if err := os.WriteFile(godot, []byte(wrapper), 0o755); err != nil {
		t.Fatal(err)
	}
	p := mcptest.NewProject(t, crowded)
	p.Put("sheet.png", sheet(t))
	c := p.Serve(mcptest.WithGodot(godot))
	move := func(font []byte) string {
		p.Put("wide.ttf", string(font))
		return c.Write("scene_batch_apply", args{"path": "ui.tscn", "expectedSha256": c.Sum("ui.tscn"), "dryRun": true,
			"operations": []args{{"op": "move_node", "node": "Badge", "parent": "Box/Image"}}}).Diff
	}
	wide, narrow := move(gomonobold.TTF), move(goregular.TTF)
	if again := move(gomonobold.TTF); wide == narrow || again != wide {
		t.Errorf("the wide font gives\n%s\nthe narrow one\n%s\nand the wide one again\n%s", wide, narrow, again)
	}
	requests, err := os.ReadFile(sent)
	if count := strings.Count(string(requests), base64.StdEncoding.EncodeToString(gomonobold.TTF)); err != nil || count != 1 {
		t.Errorf("the font was sent %d times (%v)", count, err)
	}
}
