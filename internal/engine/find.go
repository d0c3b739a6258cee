package engine

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"godot-mcp/internal/fault"
)

// ErrNoGodot is wrapped by the error of a search in which no Godot was named and none was found.
var ErrNoGodot = errors.New("no Godot 4 was found")

// None is the name that turns the search for a Godot off.
const None = "none"

const howToName = "Pass --godot PATH or set GODOT to the executable of Godot 4."

// AnyVersion stands for the minor version of a project that declares none.
const AnyVersion = -1

// Prefer says how to learn the minor version that a search should favour. Call it before any use.
func (e *Engine) Prefer(minor func() int) { e.wanted = minor }

func find(ctx context.Context, godotFlag string, wanted func() int) (Godot, error) {
	if godotFlag != "" {
		return named(ctx, "--godot", godotFlag)
	}
	if name := os.Getenv("GODOT"); name != "" {
		return named(ctx, "GODOT", name)
	}
	if wanted == nil {
		return search(ctx, AnyVersion)
	}
	return search(ctx, wanted())
}

// search takes the first Godot of the wanted minor version. Failing that it takes the first newer one,
// since an older one may not read the project.
func search(ctx context.Context, wanted int) (Godot, error) {
	var found []Godot
	var passedOver []string
	for _, path := range candidates() {
		godot, err := identify(ctx, path)
		switch {
		case ctx.Err() != nil, err == nil && (wanted == AnyVersion || godot.Minor == wanted):
			return godot, err
		case err == nil:
			found = append(found, godot)
		default:
			passedOver = append(passedOver, "; "+err.Error())
		}
	}
	if len(found) == 0 {
		return Godot{}, fault.Unavailable("engine: %w on PATH or in the usual places%s", ErrNoGodot, strings.Join(passedOver, "")).
			Next(howToName)
	}
	return found[max(0, slices.IndexFunc(found, func(godot Godot) bool { return godot.Minor > wanted }))], nil
}

// named never falls back: another Godot than the one that the user chose would give other results.
func named(ctx context.Context, source, name string) (Godot, error) {
	if name == None {
		return Godot{}, fault.Unavailable("engine: %w, since %s is %q", ErrNoGodot, source, None).Next(howToName)
	}
	path, err := executable(name)
	if err != nil {
		return Godot{}, fault.Unavailable("engine: %s names %q, which cannot be run: %w", source, name, err).Next(howToName)
	}
	godot, err := identify(ctx, path)
	if err != nil && ctx.Err() == nil {
		return Godot{}, fault.Unavailable("engine: %s names the wrong program: %w", source, err).Next(howToName)
	}
	return godot, err
}

// executable gives an absolute path, since a private Godot runs in a folder of its own.
func executable(name string) (string, error) {
	if strings.HasSuffix(filepath.Clean(name), ".app") {
		name = filepath.Join(name, "Contents", "MacOS", "Godot")
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", errors.Unwrap(err)
	}
	return filepath.Abs(path)
}
