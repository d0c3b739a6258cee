package patch_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"pgregory.net/rapid"

	"godot-mcp/internal/patch"
)

// Few lines, so that they repeat, and all of them easy to mistake for a diff's own syntax.
var awkwardLine = rapid.SampledFrom([]string{"a", "b", "", " ", "\ta", "-- a", "++ a", "@@", "```", `\ a`, "diff a", "é"})

func text(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}

func marked(mark string, lines []string) string {
	var out strings.Builder
	for _, line := range lines {
		out.WriteString(mark + line + "\n")
	}
	return out.String()
}

func TestCorrectDiffsApply(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := rapid.SliceOfN(awkwardLine, 0, 40).Draw(t, "before")
		after := slices.Clone(before)
		for range rapid.IntRange(1, 4).Draw(t, "changes") {
			from := rapid.IntRange(0, len(after)).Draw(t, "from")
			to := rapid.IntRange(from, min(from+2, len(after))).Draw(t, "to")
			after = slices.Replace(after, from, to, rapid.SliceOfN(awkwardLine, 0, 2).Draw(t, "added")...)
		}
		old := strings.TrimSuffix(text(before), rapid.SampledFrom([]string{"", "\n"}).Draw(t, "old cut"))
		want := strings.TrimSuffix(text(after), rapid.SampledFrom([]string{"", "\n"}).Draw(t, "new cut"))
		diff, err := udiff.ToUnified("f", "f", old, udiff.Lines(old, want), rapid.IntRange(1, 3).Draw(t, "context"))
		if err != nil || old == want {
			t.Skip()
		}
		if got, err := patch.Diff([]byte(old), diff); err != nil || string(got) != want {
			t.Fatalf("got %q, %v; want %q from %q and\n%s", got, err, want, old, diff)
		}
	})
}

func TestBareHunksApplyOnlyWhereUnique(t *testing.T) {
	line := rapid.SampledFrom([]string{"a", "b", "c"})
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(line, 1, 14).Draw(t, "lines")
		diff, placeable := "", true
		added := map[int]string{}
		for i, context := range rapid.SliceOfN(rapid.SliceOfN(line, 1, 3), 1, 3).Draw(t, "contexts") {
			diff += fmt.Sprintf("@@\n%s+new %d\n", marked(" ", context), i)
			var ends []int
			for end := len(context); end <= len(lines); end++ {
				if slices.Equal(lines[end-len(context):end], context) {
					ends = append(ends, end)
				}
			}
			if placeable = placeable && len(ends) == 1 && added[ends[0]] == ""; placeable {
				added[ends[0]] = fmt.Sprintf("new %d\n", i)
			}
		}
		want := ""
		for i, line := range lines {
			want += line + "\n" + added[i+1]
		}
		got, err := patch.Diff([]byte(text(lines)), diff)
		if placeable != (err == nil) || placeable && string(got) != want {
			t.Fatalf("got %q, %v; want %q, %t", got, err, want, placeable)
		}
	})
}

func TestEveryKindOfChangeKeepsTheForm(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ends := rapid.SliceOfN(rapid.SampledFrom([]string{"\n", "\r\n"}), 2, 12).Draw(t, "ends")
		start := rapid.SampledFrom([]string{"", bom}).Draw(t, "bom")
		if rapid.Bool().Draw(t, "unterminated") {
			ends[len(ends)-1] = ""
		}
		var plain, saved []string
		for i, end := range ends {
			plain, saved = append(plain, fmt.Sprint("line ", i)), append(saved, fmt.Sprint("line ", i, end))
		}
		old := []byte(start + strings.Join(saved, ""))
		at := rapid.IntRange(0, len(ends)-1).Draw(t, "at")
		diff := fmt.Sprintf("@@\n-%s\n+new\n", plain[at])
		plain[at], saved[at] = "new", "new"+ends[at]
		edited, editErr := patch.Edit(old, []patch.LineEdit{{StartLine: at + 1, EndLine: at + 1, Text: "new"}})
		diffed, diffErr := patch.Diff(old, diff)
		for kind, got := range [][]byte{patch.Replace(old, text(plain)), edited, diffed} {
			if want := start + strings.Join(saved, ""); string(got) != want {
				t.Fatalf("kind %d: got %q, want %q (%v, %v)", kind, got, want, editErr, diffErr)
			}
		}
	})
}

func TestSkipAgreesWithSplitting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var lines []string
		for _, length := range rapid.SliceOf(rapid.IntRange(0, 1500)).Draw(t, "lengths") {
			lines = append(lines, strings.Repeat("x", length))
		}
		count := rapid.IntRange(0, len(lines)).Draw(t, "count")
		if got := patch.Skip([]byte(text(lines)), count); string(got) != text(lines[count:]) {
			t.Fatalf("%d bytes are left, not %d", len(got), len(text(lines[count:])))
		}
	})
}

func TestAnyDiffIsAppliedOrRefused(t *testing.T) {
	piece := rapid.SampledFrom([]string{"\n", "\n", "\n", "\r", " ", "-", "+", "a", "b", "@@", "@@ -1,0 +2 @@", "@@ -0,0 +1 @@", "@@ -0 +0 @@", "--- ", "+++ ", `\ `, "```", bom})
	rapid.Check(t, func(t *rapid.T) {
		old := strings.Join(rapid.SliceOf(piece).Draw(t, "old"), "")
		if got, err := patch.Diff([]byte(old), strings.Join(rapid.SliceOfN(piece, 0, 40).Draw(t, "diff"), "")); (got == nil) == (err == nil) {
			t.Fatalf("got %q and %v", got, err)
		}
	})
}

func BenchmarkLargeFile(b *testing.B) {
	const count = 3_000_000
	var content, hunks strings.Builder
	for i := range count {
		fmt.Fprintf(&content, "\tvar value_%07d := something()\n", i)
		if i%300 == 0 {
			fmt.Fprintf(&hunks, "@@\n-\tvar value_%07d := something()\n+x\n", i)
		}
	}
	distinct := []byte(content.String())
	alike := []byte(strings.Repeat("\tvar value_0000000 := something()\n", count) + "end\n")
	run := func(name string, change func()) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(distinct)))
			for b.Loop() {
				change()
			}
		})
	}
	diff := func(data []byte, diff string, applies bool) func() {
		return func() {
			if _, err := patch.Diff(data, diff); (err == nil) != applies {
				b.Fatal(err)
			}
		}
	}
	run("copy", func() { _ = slices.Clone(distinct) })
	run("edit", func() { _, _ = patch.Edit(distinct, []patch.LineEdit{{StartLine: count, EndLine: count, Text: "x"}}) })
	run("replace", func() { patch.Replace(distinct, content.String()) })
	run("one hunk", diff(distinct, "@@\n-\tvar value_2999999 := something()\n+x\n", true))
	run("10000 hunks", diff(distinct, hunks.String(), true))
	run("like lines", diff(alike, "@@\n"+strings.Repeat(" \tvar value_0000000 := something()\n", 10_000)+"-end\n", true))
	run("miss", diff(distinct, "@@\n-    var value_2999999 := something()\n+x\n", false))
}
