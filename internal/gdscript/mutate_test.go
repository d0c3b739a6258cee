package gdscript_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

var (
	piece     = regexp.MustCompile(`[\pL_][\pL\d_]*|\d+|[ \t]+|(?s:.)`)
	intruders = strings.Fields(`( ) [ ] { } , : ; . .. ... = := == -> + - * ** / % ! ? $ @ \ " ' """ # & ^ _ 1 -1 0x 1.5 1e x é
		if elif else for in while match when break continue pass return var const func static class class_name extends
		enum signal await yield self super not and is as void null assert preload get set @export @tool @onready
		@abstract @warning_ignore("unused_variable") @export_group("g") func(): func(a): "text"`)
	margins = []string{"\t", " ", "    ", "\n", "\n\t", "\r\n", "\r", "\\\n"}
)

// mutate makes one slip of the kind that a hand or a model makes.
func mutate(random *rand.Rand, source string) string {
	parts := piece.FindAllString(source, -1)
	if random.IntN(4) == 0 {
		parts = strings.SplitAfter(source, "\n")
	}
	if len(parts) == 0 {
		return source
	}
	at, other := random.IntN(len(parts)), random.IntN(len(parts))
	intruder := intruders[random.IntN(len(intruders))]
	switch random.IntN(12) {
	case 0, 1, 2:
		parts[at] = ""
	case 3:
		parts[at] = intruder
	case 4:
		parts[at] += intruder
	case 5:
		parts[at] = " " + intruder + " " + parts[at]
	case 6:
		parts[at] = margins[random.IntN(len(margins))] + parts[at]
	case 7:
		parts[at] += parts[at]
	case 8:
		parts = slices.Insert(parts, at, parts[other])
	case 9:
		parts[at], parts[other] = parts[other], parts[at]
	case 10:
		parts[at] = strings.TrimSuffix(strings.TrimPrefix(parts[at], "\t"), "\n") + " "
	case 11:
		parts = parts[:at]
	}
	return strings.Join(parts, "")
}

func mutations(seed uint64, sources []string, count int) []string {
	random := rand.New(rand.NewPCG(seed, seed))
	mutated := make([]string, count)
	for i := range mutated {
		mutated[i] = mutate(random, sources[random.IntN(len(sources))])
		if random.IntN(10) == 0 {
			mutated[i] = asOnWindows(mutated[i])
		}
	}
	return mutated
}

func asOnWindows(source string) string {
	return "\uFEFF" + strings.ReplaceAll(strings.TrimRight(source, "\n"), "\n", "\r\n")
}
