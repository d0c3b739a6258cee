package patch

import "slices"

const mostCandidates = 5

// matches says at which lines, from 0, a run of lines is found.
type matches struct {
	count int
	first []int // at most mostCandidates
	last  int
}

// state is a node of an Aho-Corasick automaton whose letters are lines.
type state struct {
	depth    int
	fallback int     // the state of the longest proper suffix
	ends     matches // by the line after each
}

type step struct{ state, letter int }

type automaton struct {
	letters map[string]int
	next    map[step]int
	// states run from the shallowest to the deepest.
	states []state
}

// search finds all patterns in one pass, so that neither many hunks nor a file of like lines make
// the time more than linear.
func search(body []byte, patterns [][]string) []matches {
	a, finals := newAutomaton(patterns)
	for current, number := 0, 1; len(body) > 0; number++ {
		var line []byte
		line, _, body = cutLine(body)
		letter, known := a.letters[string(line)]
		if !known {
			current = 0
			continue
		}
		current = a.advance(current, letter)
		ends := &a.states[current].ends
		if ends.count, ends.last = ends.count+1, number; len(ends.first) < mostCandidates {
			ends.first = append(ends.first, number)
		}
	}
	// Wherever a run of lines ends, so does each of its suffixes.
	for _, s := range slices.Backward(a.states[1:]) {
		ends := &a.states[s.fallback].ends
		ends.count, ends.last = ends.count+s.ends.count, max(ends.last, s.ends.last)
		ends.first = append(ends.first, s.ends.first...)
		slices.Sort(ends.first)
		ends.first = ends.first[:min(len(ends.first), mostCandidates)]
	}
	found := make([]matches, len(patterns))
	for i, final := range finals {
		s := a.states[final]
		found[i] = matches{count: s.ends.count, last: s.ends.last - s.depth}
		for _, end := range s.ends.first {
			found[i].first = append(found[i].first, end-s.depth)
		}
	}
	return found
}

// newAutomaton also returns the state in which each pattern ends.
func newAutomaton(patterns [][]string) (*automaton, []int) {
	a := &automaton{letters: map[string]int{}, next: map[step]int{}, states: []state{{}}}
	reached := make([]int, len(patterns))
	unfinished := make([]int, len(patterns))
	for i := range unfinished {
		unfinished[i] = i
	}
	for depth := 0; len(unfinished) > 0; depth++ {
		unfinished = slices.DeleteFunc(unfinished, func(i int) bool { return len(patterns[i]) == depth })
		for _, i := range unfinished {
			reached[i] = a.extend(reached[i], patterns[i][depth])
		}
	}
	return a, reached
}

// extend needs every shallower state to exist already.
func (a *automaton) extend(from int, line string) int {
	letter, known := a.letters[line]
	if !known {
		letter = len(a.letters)
		a.letters[line] = letter
	}
	if to, ok := a.next[step{from, letter}]; ok {
		return to
	}
	added := state{depth: a.states[from].depth + 1}
	if from != 0 {
		added.fallback = a.advance(a.states[from].fallback, letter)
	}
	a.next[step{from, letter}] = len(a.states)
	a.states = append(a.states, added)
	return len(a.states) - 1
}

func (a *automaton) advance(from, letter int) int {
	for {
		if to, ok := a.next[step{from, letter}]; ok || from == 0 {
			return to
		}
		from = a.states[from].fallback
	}
}
