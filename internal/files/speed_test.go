package files_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

func measure(b *testing.B, name string, do func() error) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			if err := do(); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func calling(c *mcptest.Client, tool string, arguments args) func() error {
	return func() error {
		c.Call(tool, arguments)
		return nil
	}
}

func readAndHash(path string) error {
	data, err := os.ReadFile(path)
	sha256.Sum256(data)
	return err
}

// rewrite is the least that a safe patch does: hash the old and the new bytes, sync and rename.
func rewrite(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	sha256.Sum256(data)
	sha256.Sum256(data)
	file, err := os.Create(path + ".new")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Sync(), file.Close(), os.Rename(file.Name(), path))
}

func BenchmarkFile(b *testing.B) {
	for _, size := range []int{4 << 10, 100 << 20} {
		c := mcptest.NewProject(b, "").Serve()
		c.Put("f.txt", strings.Repeat("\tvar value := something_else(1)\n", size/32))
		path, sum, serial := filepath.Join(c.Dir, "f.txt"), c.Sum("f.txt"), 0
		measure(b, fmt.Sprint(size, "/bare read"), func() error { return readAndHash(path) })
		measure(b, fmt.Sprint(size, "/get"), calling(c, contract.ToolFileGet, args{"path": "f.txt"}))
		measure(b, fmt.Sprint(size, "/bare rewrite"), func() error { return rewrite(path) })
		measure(b, fmt.Sprint(size, "/patch"), func() error {
			serial++
			sum = c.Write(contract.ToolFilePatch, args{"path": "f.txt", "expectedSha256": sum, "change": replacing(100, fmt.Sprint(serial))}).SHA256.Value
			return nil
		})
	}
}

func BenchmarkCreate(b *testing.B) {
	c, serial := mcptest.NewProject(b, "").Serve(), 0
	for b.Loop() {
		serial++
		c.Call(contract.ToolFileCreate, args{"path": fmt.Sprint(serial, ".tscn"), "content": scene})
	}
}

func BenchmarkProject(b *testing.B) {
	for _, count := range []int{100, 20_000} {
		c := mcptest.NewProject(b, "").Serve()
		for i := range count {
			c.Put(fmt.Sprintf("game/%d/%d%s", i/100, i, []string{".gd", ".tscn", ".png", ".png.import"}[i%4]), strings.Repeat("# text\n", 300))
		}
		walking := func(visit func(path string) error) func() error {
			return func() error {
				return filepath.WalkDir(c.Dir, func(path string, entry fs.DirEntry, err error) error {
					if err != nil || entry.IsDir() {
						return err
					}
					return visit(path)
				})
			}
		}
		measure(b, fmt.Sprint(count, "/bare walk"), walking(func(string) error { return nil }))
		measure(b, fmt.Sprint(count, "/list"), calling(c, contract.ToolProjectFilesList, args{}))
		measure(b, fmt.Sprint(count, "/glob"), calling(c, contract.ToolProjectFilesList, args{"glob": "game/0/*.gd"}))
		measure(b, fmt.Sprint(count, "/info"), calling(c, contract.ToolProjectInfoGet, args{}))
		measure(b, fmt.Sprint(count, "/bare hashing"), walking(readAndHash))
		measure(b, fmt.Sprint(count, "/digest"), calling(c, contract.ToolProjectFilesList, args{"path": "game"}))
	}
}
