package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"time"
)

// Godot is an executable of Godot 4.
type Godot struct {
	Path string
	// Version is what --version prints, such as 4.6.3.stable.official.7d41c59c4.
	Version      string
	Major, Minor int

	// stamp changes whenever the executable does.
	stamp string
}

const versionTimeout = 15 * time.Second

var versionLine = regexp.MustCompile(`(?m)^(\d+)\.(\d+)\.(?:\d+\.)?[a-z]+\d*\.\S+`)

// identify starts the executable only the first time that it sees it.
func identify(ctx context.Context, path string) (Godot, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Godot{}, err
	}
	godot := Godot{Path: path, stamp: fmt.Sprintln(path, info.Size(), info.ModTime().UnixNano())}
	entry := cacheEntry("version", godot.stamp)
	match := versionLine.FindSubmatch(entry.read())
	if match == nil {
		output, err := godot.askVersion(ctx)
		if match = versionLine.FindSubmatch(output); match == nil {
			return Godot{}, errors.Join(fmt.Errorf("%s did not answer --version as Godot does", path), err)
		}
		entry.write(match[0])
	}
	godot.Version = string(match[0])
	godot.Major, _ = strconv.Atoi(string(match[1]))
	godot.Minor, _ = strconv.Atoi(string(match[2]))
	if godot.Major != 4 {
		return Godot{}, fmt.Errorf("%s is Godot %s, not Godot 4", path, godot.Version)
	}
	return godot, nil
}

func (g Godot) askVersion(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, versionTimeout)
	defer cancel()
	private, err := g.startPrivate(ctx, nil, "--version")
	if err != nil {
		return nil, err
	}
	defer private.stop()
	output, err := io.ReadAll(io.LimitReader(private.stdout, 64<<10))
	return output, errors.Join(err, ctx.Err())
}
