package journal

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/options"
	"godot-mcp/internal/project"
)

const (
	shortenedMark = "... the diff is shortened here; the write is not.\n"
	diffRoom      = contract.MaxDiffChars - len(shortenedMark)
	noFile        = "/dev/null"
	// As in git, a NUL near the start makes a file binary.
	sniffBytes = 8000
)

// describe returns the unified diff of the actions, and reads no more than it needs for that.
func describe(root *project.Root, h *home, actions []action) (string, error) {
	var out strings.Builder
	whole := true
	for _, a := range actions {
		if whole = whole && out.Len() <= diffRoom; !whole {
			break
		}
		var err error
		if whole, err = describeAction(&out, root, h, a); err != nil {
			return "", err
		}
	}
	diff := out.String()
	if slices.ContainsFunc(actions, func(a action) bool { return a.Path.MayHoldCredentials() }) {
		diff = options.HideSecrets(diff)
	}
	return shortened(diff, whole), nil
}

// shortened cuts a diff to its room, and marks one that is not whole.
func shortened(diff string, whole bool) string {
	diff = strings.ToValidUTF8(diff, "\uFFFD")
	cut := func(room int) { diff, whole = diff[:strings.LastIndexByte(diff[:room], '\n')+1], false }
	if len(diff) > diffRoom {
		cut(diffRoom)
	}
	// A control character takes six in JSON.
	for quotedSize(diff) > resultRoom/2 {
		cut(len(diff) / 2)
	}
	if !whole {
		diff += shortenedMark
	}
	return diff
}

func describeAction(out *strings.Builder, root *project.Root, h *home, a action) (whole bool, err error) {
	replaced := a.slot
	if a.source != nil {
		replaced = *a.source
		fmt.Fprintf(out, "rename from %s\nrename to %s\n", string(replaced.Path), string(a.Path))
	}
	if a.renames() {
		return true, nil
	}
	before, after := textOf(nil), textOf(a.data)
	beforeName, afterName := noFile, noFile
	if replaced.Old.exists() {
		file, err := root.Stream(replaced.Path)
		if err != nil {
			return false, err
		}
		defer file.Close()
		before, beforeName = textIn(file), "a/"+string(replaced.Path)
	}
	if a.New.exists() {
		afterName = "b/" + string(a.Path)
	}
	if a.New.exists() && a.data == nil {
		file, err := h.openContent(a.slot)
		if err != nil {
			return false, notKept(a.Path)
		}
		defer file.Close()
		after = textIn(file)
	}
	if before.isBinary() || after.isBinary() {
		fmt.Fprintf(out, "Binary files %s and %s differ\n", beforeName, afterName)
		return true, nil
	}
	fmt.Fprintf(out, "--- %s\n+++ %s\n", beforeName, afterName)
	return writeHunks(out, before, after)
}

// text is one side of a diff, read in pieces. A read that fails comes up short: the file is changing,
// and the hash check before publishing refuses the write.
type text struct {
	source io.ReaderAt
	size   int64
}

func textOf(data []byte) text { return text{bytes.NewReader(data), int64(len(data))} }

func textIn(file fs.File) text {
	info, err := file.Stat()
	source, ok := file.(io.ReaderAt)
	if err != nil || !ok {
		return textOf(nil)
	}
	return text{source, info.Size()}
}

func (t text) into(buffer []byte, from, to int64) []byte {
	n, _ := t.source.ReadAt(buffer[:to-from], from)
	return buffer[:n]
}

func (t text) read(from, to int64) []byte {
	from, to = max(from, 0), min(to, t.size)
	return t.into(make([]byte, max(to-from, 0)), from, max(to, from))
}

func (t text) isBinary() bool { return bytes.IndexByte(t.read(0, sniffBytes), 0) >= 0 }
