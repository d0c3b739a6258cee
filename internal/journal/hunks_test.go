package journal

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"godot-mcp/internal/testkit"
)

func hunksOf(t *testing.T, before, after string) (diff string, whole bool) {
	var out strings.Builder
	whole, err := writeHunks(&out, textOf([]byte(before)), textOf([]byte(after)))
	testkit.Must(t, err)
	return out.String(), whole
}

var hunkHeader = regexp.MustCompile(`^@@ -(\d+)(,\d+)? \+(\d+)(,\d+)? @@`)

// patch applies a diff strictly: each line must be where its hunk says.
func patch(before, diff string) (string, error) {
	old := slices.Collect(strings.Lines(before))
	var patched []string
	at := 0
	lines := slices.Collect(strings.Lines(diff))
	for i, line := range lines {
		if i+1 < len(lines) && lines[i+1][0] == '\\' {
			line = strings.TrimSuffix(line, "\n")
		}
		switch line[0] {
		case '@':
			header := hunkHeader.FindStringSubmatch(line)
			start := func(group int) int {
				n, _ := strconv.Atoi(header[group])
				if header[group+1] != ",0" {
					n--
				}
				return n
			}
			if start(1) < at || len(patched)+start(1)-at != start(3) {
				return "", fmt.Errorf("misplaced %s", line)
			}
			patched, at = append(patched, old[at:start(1)]...), start(1)
		case '+':
			patched = append(patched, line[1:])
		case ' ', '-':
			if at >= len(old) || old[at] != line[1:] {
				return "", fmt.Errorf("line %d is not %q", at+1, line)
			}
			if at++; line[0] == ' ' {
				patched = append(patched, line[1:])
			}
		}
	}
	return strings.Join(append(patched, old[at:]...), ""), nil
}

func TestDiffTurnsOldIntoNew(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	line := func() string {
		if random.IntN(60) == 0 {
			return strings.Repeat("long", 300) + "\n"
		}
		return []string{"\n", "same\n", "crlf\r\n", fmt.Sprintln("line", random.IntN(1000))}[min(3, random.IntN(8))]
	}
	for round := range 1500 {
		old := make([]string, random.IntN([]int{4, 40, 1000}[round%3]))
		for i := range old {
			old[i] = line()
		}
		edited := slices.Clone(old)
		for range random.IntN(5) {
			at := random.IntN(len(edited) + 1)
			edited = slices.Replace(edited, at, min(len(edited), at+random.IntN(3)), []string{line(), line()}[:random.IntN(3)]...)
		}
		before, after := strings.Join(old, "")+[]string{"", "end"}[random.IntN(2)], strings.Join(edited, "")+[]string{"", "end"}[random.IntN(2)]
		diff, whole := hunksOf(t, before, after)
		if got, err := patch(before, diff); err != nil || whole && got != after || !whole && len(diff) <= diffRoom {
			t.Fatalf("round %d: %v, whole: %v\n%.2000s", round, err, whole, diff)
		}
	}
}

func TestDiffOfDistantChangesIsMinimal(t *testing.T) {
	t.Parallel()
	before := sceneOf(1 << 20)
	after := "[ext_resource]\n" + strings.Replace(before, "Vector2(7000, 4)", "Vector2(0, 0)", 1) + "[node]\n"
	want := strings.SplitAfterN(udiff.Unified("", "", before, after), "\n", 3)[2]
	if got, whole := hunksOf(t, before, after); got != want || !whole {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestHugeLinesDoNotCrowdOutTheChange(t *testing.T) {
	t.Parallel()
	huge := strings.Repeat("x", 100_000) + "\n"
	if got, whole := hunksOf(t, huge+"a\nb\n"+huge, huge+"a\nc\n"+huge); got != "@@ -2,2 +2,2 @@\n a\n-b\n+c\n" || !whole {
		t.Errorf("%v: %.200q", whole, got)
	}
	before, after := "a\n"+huge+"b\n", "A\n"+huge+"B\n"
	diff, whole := hunksOf(t, before, after)
	if got, err := patch(before, diff); got != after || !whole {
		t.Errorf("changes around a huge line: %v: %.200q", err, diff)
	}
	if _, whole := hunksOf(t, huge, "y"+huge); whole {
		t.Error("a change in a huge line is not marked as shortened")
	}
}
