package testkit

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// Binary returns the real godot-mcp, built from this checkout.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := builtBinary()
	if err != nil {
		t.Fatal(err)
	}
	if Racing() {
		t.Cleanup(func() { failOnRaces(t) })
	}
	return path
}

// The packages under test share one binary: go build links nothing when it finds it current.
var builtBinary = sync.OnceValues(func() (string, error) {
	folder := "bin"
	if Racing() {
		folder = "bin-race"
	}
	path := filepath.Join(Repo(), ".cache", folder, "godot-mcp")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	return path, runAlone("build", "go", "build", "-buildvcs=false", fmt.Sprint("-race=", Racing()), "-o", path, "./cmd/godot-mcp")
})

// NodeModules returns the folder of the packages in .ci/package.json, and installs them if need be.
// Their commands are in its .bin.
func NodeModules(t testing.TB) string {
	t.Helper()
	if err := installedPackages(); err != nil {
		Lacks(t, "the npm packages: "+err.Error())
	}
	return filepath.Join(Repo(), ".ci", "node_modules")
}

var installedPackages = sync.OnceValue(func() error { return runAlone("npm", "bash", ".ci/get-npm") })

// NodeFolder returns a scratch folder in which scripts can import the npm packages.
func NodeFolder(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.Symlink(NodeModules(t), filepath.Join(dir, "node_modules")); err != nil {
		t.Fatal(err)
	}
	return dir
}

// runAlone runs a command at the top of the checkout, in one test process at a time.
func runAlone(job, program string, arguments ...string) error {
	cache := filepath.Join(Repo(), ".cache")
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(cache, job+".lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	command := exec.Command(program, arguments...)
	command.Dir = Repo()
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", command, err, output)
	}
	return nil
}

// Xvfb returns the path of xvfb-run.
func Xvfb(t testing.TB) string {
	t.Helper()
	path, err := exec.LookPath("xvfb-run")
	if err != nil {
		Lacks(t, "xvfb-run: run .ci/get-godot --xvfb")
	}
	return path
}

// ExportTemplate returns the Linux export template that goes with Godot. Mode is debug or release.
func ExportTemplate(t testing.TB, mode string) string {
	t.Helper()
	for _, dir := range []string{os.Getenv("GODOT_MCP_TEMPLATES"), filepath.Dir(Godot(t))} {
		// Debian's name, then those of Godot's own download.
		for _, name := range []string{"godot-template-" + mode, "linux_" + mode + ".x86_64", "linux_" + mode + ".arm64"} {
			path := filepath.Join(dir, name)
			if _, err := os.Stat(path); err == nil && dir != "" {
				return path
			}
		}
	}
	Lacks(t, "Godot's Linux export templates: set GODOT_MCP_TEMPLATES to their folder")
	return ""
}

// Demo returns the folder of one of Godot's demo projects, such as 2d/platformer, under
// GODOT_MCP_DEMOS. The demos are optional: without them it reports false, and the caller uses the
// example game.
func Demo(t testing.TB, name string) (string, bool) {
	t.Helper()
	demos := os.Getenv("GODOT_MCP_DEMOS")
	if demos == "" {
		return "", false
	}
	dir := filepath.Join(demos, name)
	if _, err := os.Stat(filepath.Join(dir, "project.godot")); err != nil {
		t.Fatalf("GODOT_MCP_DEMOS has no project %s: %v", name, err)
	}
	return dir, true
}
