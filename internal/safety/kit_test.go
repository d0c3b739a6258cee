package safety_test

import (
	"flag"
	"math/rand/v2"
	"os/exec"
	"testing"

	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/project"
	"godot-mcp/internal/testkit"
)

var (
	seed      = flag.Uint64("seed", 1, "the seed of the writes, the moments of kills, and the samples")
	everyCase = flag.Bool("every-case", false, "try every power cut and every damage, and not a sample")
)

type args = mcptest.Args

const (
	state    = project.StateFolder + "/"
	database = state + "journal"
	staging  = state + "staging"
)

// sample returns a few of the cases, or with -every-case all.
func sample[T any](cases []T) []T {
	const few = 8
	if *everyCase {
		return cases
	}
	rand.New(rand.NewPCG(*seed, 3)).Shuffle(len(cases), func(i, j int) { cases[i], cases[j] = cases[j], cases[i] })
	return cases[:few]
}

// run runs a program that has to succeed.
func run(t *testing.T, program string, arguments ...string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		testkit.Lacks(t, program)
	}
	if output, err := exec.CommandContext(t.Context(), program, arguments...).CombinedOutput(); err != nil {
		t.Fatalf("%s %q: %v\n%s", program, arguments, err, output)
	}
}

// at returns a project like p in another folder.
func at(t *testing.T, p *mcptest.Project, dir string) *mcptest.Project {
	other := *p.For(t)
	other.Dir = dir
	return &other
}

// three has a file in each of three folders.
const three = "-- a/a.txt --\na\n-- b/b.txt --\nb\n-- c/c.txt --\nc\n"

var threeFiles = []string{"a/a.txt", "b/b.txt", "c/c.txt"}

func rewrite(p *mcptest.Project, name, content string) args {
	return args{"path": name, "expectedSha256": p.Sum(name), "change": args{"content": content}}
}

// rewriteThree is one transaction over the three files, in order.
func rewriteThree(p *mcptest.Project, id, content string) args {
	var steps []args
	for _, name := range threeFiles {
		steps = append(steps, args{"tool": "file_patch", "arguments": rewrite(p, name, content)})
	}
	return args{"steps": steps, "idempotencyId": id}
}

func holdsThree(t *testing.T, p *mcptest.Project, contents ...string) {
	t.Helper()
	for i, name := range threeFiles {
		if got, want := p.Read(name), contents[i%len(contents)]; got != want {
			t.Errorf("%s holds %.40q, want %.40q", name, got, want)
		}
	}
}
