package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"godot-mcp/internal/classdb"
)

const dumpTimeout = 2 * time.Minute

// families are surveyed side by side, each in a Godot of its own, and a class belongs to the first
// that it descends from. They do not depend on the machine, since a survey builds on earlier ones.
var families = []string{"Control", "Node3D", "Node", "Material", "Object"}

// dumpClasses builds the class model of this Godot.
func (g Godot) dumpClasses(ctx context.Context) ([]byte, error) {
	data, err := g.dumpAPI(ctx, "--dump-extension-api")
	if err != nil {
		return nil, err
	}
	api, err := classdb.ParseAPI(data)
	if err != nil {
		return nil, err
	}
	members := map[string][]classdb.Subject{}
	for _, subject := range api.Subjects() {
		family := families[slices.IndexFunc(families, func(f string) bool { return slices.Contains(subject.Lineage, f) })]
		members[family] = append(members[family], subject)
	}
	var mu sync.Mutex
	surveys := map[string]classdb.Survey{}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.NumCPU() + 1)
	for _, family := range families {
		group.Go(func() error {
			found, err := g.surveyAll(ctx, members[family])
			mu.Lock()
			defer mu.Unlock()
			maps.Copy(surveys, found)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return classdb.Build(g.Version, api, surveys)
}

func (g Godot) dumpAPI(ctx context.Context, flag string) ([]byte, error) {
	return g.produce(ctx, "extension_api.json", nil, flag)
}

// produce runs a private Godot to its end, and returns the file that it was to write.
func (g Godot) produce(ctx context.Context, name string, files fs.FS, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, dumpTimeout)
	defer cancel()
	private, err := g.startPrivate(ctx, files, args...)
	if err != nil {
		return nil, err
	}
	defer private.stop()
	_, _ = io.Copy(io.Discard, private.stdout)
	<-private.exited
	// Godot's exit code says nothing of whether it did the work.
	data, err := os.ReadFile(filepath.Join(private.project, name))
	if err != nil {
		return nil, errors.Join(fmt.Errorf("it wrote no %s: %s", name, &private.stderr), private.exit)
	}
	return data, nil
}
