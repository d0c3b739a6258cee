package asset_test

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/project"
)

type args = mcptest.Args

func pngOf(width, height int) []byte {
	var out bytes.Buffer
	_ = png.Encode(&out, image.NewGray(image.Rect(0, 0, width, height)))
	return out.Bytes()
}

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func whole(path string, data []byte) args {
	return args{"path": path, "content": base64.StdEncoding.EncodeToString(data)}
}

func with(arguments args, name string, value any) args {
	arguments[name] = value
	return arguments
}

func chunk(path string, data []byte, from, to int) args {
	arguments := whole(path, data[from:to])
	arguments["sha256"], arguments["size"], arguments["offset"] = project.Sum(data), len(data), from
	return arguments
}

func status(c *mcptest.Client, path string) *api.AssetStatusResult {
	return mcptest.As[api.AssetStatusResult](c.Call(contract.ToolAssetStatus, args{"path": path}))
}

func uploads(p *mcptest.Project) []string {
	found, _ := filepath.Glob(filepath.Join(p.Dir, project.StateFolder, "uploads", "*"))
	return found
}

func TestPutReplaceAndDelete(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	before := c.Files()
	put := c.Write(contract.ToolAssetPut, whole("art/héro 1.png", pngOf(6, 4)))
	first := status(c, "art/héro 1.png")
	if first.SHA256 != put.SHA256 || first.Width.Value != 6 || first.Height.Value != 4 || !first.UID.Set || first.Import.Value.State != api.ImportStatusStatePending {
		t.Errorf("the status is %+v", first)
	}
	c.Refused(contract.ToolAssetPut, whole("art/héro 1.png", pngOf(2, 2)), contract.CodeConflict, "already exists")
	put = c.Write(contract.ToolAssetPut, with(whole("art/héro 1.png", pngOf(2, 2)), "expectedSha256", put.SHA256.Value))
	if second := status(c, first.UID.Value); second.Width.Value != 2 || second.UID != first.UID {
		t.Errorf("after the replacement the status is %+v", second)
	}
	c.Write(contract.ToolAssetDelete, args{"path": "art/héro 1.png", "expectedSha256": put.SHA256.Value, "confirm": true})
	c.Holds(before)
}

func TestOnlyWhatGodotImportsGetsASidecar(t *testing.T) {
	c := mcptest.NewProject(t, "-- raw/.gdignore --\n").Serve()
	for path, files := range map[string]int{"a.bin": 1, "raw/a.png": 1, "a.ogv": 2, "b.PNG": 2} {
		if got := c.Write(contract.ToolAssetPut, whole(path, pngOf(1, 1))).Files; len(got) != files {
			t.Errorf("%s wrote %v", path, got)
		}
	}
	c.Call(contract.ToolAssetPut, whole("wrong.jpg", pngOf(1, 1))).Says("may fail to import")
}

func TestPutRefusals(t *testing.T) {
	c := mcptest.NewProject(t, "-- taken.bin --\n").Serve()
	data := noise(10)
	unhashed := chunk("a.bin", data, 0, 5)
	delete(unhashed, "sha256")
	for says, arguments := range map[string]args{
		"not base64":         {"path": "a.png", "content": "data:image/png;base64,AAAA"},
		"not the one given":  with(whole("a.bin", data), "sha256", project.Sum(nil)),
		"file_create":        whole("a.gd", data),
		"limit of 8 MiB":     whole("a.bin", make([]byte, contract.MaxChunkBytes+1)),
		"limit of 2 GiB":     with(chunk("a.bin", data, 0, 5), "size", int64(contract.MaxAssetBytes)+1),
		"end past size":      with(chunk("a.bin", data, 0, 5), "offset", 6),
		"sha256 is missing":  unhashed,
		"not the whole file": with(whole("a.bin", data), "offset", 10),
	} {
		c.Refused(contract.ToolAssetPut, arguments, contract.CodeInvalidInput, says)
	}
	c.Refused(contract.ToolAssetPut, whole("../a.bin", data), contract.CodePermissionDenied)
	c.Refused(contract.ToolAssetPut, chunk("taken.bin", data, 0, 5), contract.CodeConflict, "already exists")
	c.Call(contract.ToolAssetPut, with(chunk("a.bin", data, 0, 5), "dryRun", true)).Says("Dry run")
	if left := uploads(c.Project); left != nil {
		t.Errorf("%v is left", left)
	}
}

func TestAnUploadSurvivesARestartAndAnyOrder(t *testing.T) {
	p := mcptest.NewProject(t, "-- big.bin --\nold\n")
	data, old := noise(1000), p.Sum("big.bin")
	part := func(from, to int) args { return with(chunk("big.bin", data, from, to), "expectedSha256", old) }
	t.Run("first server", func(t *testing.T) {
		c := p.For(t).Serve()
		c.Call(contract.ToolAssetPut, part(0, 300)).Says("not written yet", "offset 300")
		c.Call(contract.ToolAssetPut, part(800, 1000)).Says("500 of 1000", "offset 300")
		c.Call(contract.ToolAssetPut, part(200, 400)).Says("600 of 1000", "offset 400")
	})
	c := p.Serve()
	if got := status(c, "big.bin"); got.SHA256.Value != old || got.Upload.Value.NextOffset != 400 || got.Upload.Value.Received != 600 {
		t.Fatalf("the status is %+v", got)
	}
	last := with(part(400, 800), "idempotencyId", "last")
	done := c.Write(contract.ToolAssetPut, last)
	if c.Read("big.bin") != string(data) || done.SHA256.Value != project.Sum(data) || uploads(p) != nil {
		t.Fatalf("the last chunk gave %+v, and left %v", done, uploads(p))
	}
	if !c.Write(contract.ToolAssetPut, last).Replayed.Value || len(c.Write(contract.ToolAssetPut, part(0, 300)).Files) > 0 || uploads(p) != nil {
		t.Error("a repeated chunk was taken for a new upload")
	}
	undone := c.Write(contract.ToolJournalRevert, args{"transactionId": done.TransactionId.Value})
	if c.Read("big.bin") != "old\n" {
		t.Error("the revert did not restore the file")
	}
	if c.Write(contract.ToolJournalRevert, args{"transactionId": undone.TransactionId.Value}); c.Read("big.bin") != string(data) {
		t.Error("reverting the revert did not bring the upload back")
	}
}

func TestASpoiltUploadNeverAppears(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	data := noise(100)
	if first := c.Write(contract.ToolAssetPut, chunk("a.bin", data, 0, 50)); first.NextOffset.Value != 50 || first.SHA256.Set {
		t.Errorf("the first chunk gave %+v", first)
	}
	c.Call(contract.ToolAssetStatus, args{"path": "a.bin"}).Says("does not exist yet", "offset 50")
	c.Refused(contract.ToolAssetPut, with(chunk("a.bin", data, 0, 50), "offset", 50), contract.CodeInvalidInput, "do not have the sha256", "offset 0")
	c.Refused(contract.ToolAssetStatus, args{"path": "a.bin"}, contract.CodeNotFound)
}

func TestOnlyAWholeFileIsAStep(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	steps := func(put args) args {
		return args{"steps": []args{
			{"tool": contract.ToolAssetPut, "arguments": put},
			{"tool": contract.ToolAssetImportPatch, "arguments": args{"path": "a.png", "importer": "bitmap"}},
		}}
	}
	c.Refused(contract.ToolTransactionApply, steps(chunk("a.png", pngOf(1, 1), 0, 9)), contract.CodeInvalidInput, "cannot be a step")
	c.Write(contract.ToolTransactionApply, steps(whole("a.png", pngOf(1, 1))))
	c.Call(contract.ToolAssetStatus, args{"path": "a.png"}).Says("importer bitmap")
}

func TestAConflictKeepsTheUpload(t *testing.T) {
	c := mcptest.NewProject(t, "").Serve()
	data := noise(100)
	c.Write(contract.ToolAssetPut, chunk("a.bin", data, 0, 50))
	c.Put("a.bin", "someone else's")
	c.Refused(contract.ToolAssetPut, chunk("a.bin", data, 50, 100), contract.CodeConflict)
	if c.Write(contract.ToolAssetPut, with(chunk("a.bin", data, 99, 100), "expectedSha256", c.Sum("a.bin"))); c.Read("a.bin") != string(data) {
		t.Error("the file is not the upload")
	}
}

func TestAnAbandonedUploadIsCleared(t *testing.T) {
	p := mcptest.NewProject(t, "")
	t.Run("first server", func(t *testing.T) { p.For(t).Serve().Write(contract.ToolAssetPut, chunk("a.bin", noise(100), 0, 50)) })
	record := strings.TrimPrefix(uploads(p)[0], p.Dir) + "/record"
	p.Put(record, regexp.MustCompile(`"touched":"\d+`).ReplaceAllString(p.Read(record), `"touched":"2001`))
	c := p.Serve()
	c.Refused(contract.ToolAssetStatus, args{"path": "a.bin"}, contract.CodeNotFound)
	if c.Write(contract.ToolFileCreate, args{"path": "a.md", "content": "a"}); uploads(p) != nil {
		t.Errorf("%v is left", uploads(p))
	}
}
