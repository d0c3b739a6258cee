package variant

import "strings"

// Most of a heavy scene is lists of numbers, as Godot writes them: 1, -2.5, 3e-07. An automaton checks
// those without a branch for each digit. A state is the place of its six bits in a row of the table.
const (
	stuck = 6 * iota
	beforeNumber
	afterSign
	inWhole
	inFraction
	afterE
	inExponent
	afterComma
)

var numberSteps = func() (steps [256]uint64) {
	for bytes, moves := range map[string]map[uint64]uint64{
		"0123456789": {beforeNumber: inWhole, afterSign: inWhole, inWhole: inWhole, inFraction: inFraction, afterE: inExponent, inExponent: inExponent},
		"-":          {beforeNumber: afterSign, afterE: inExponent},
		"+":          {afterE: inExponent},
		".":          {inWhole: inFraction},
		"e":          {inWhole: afterE, inFraction: afterE},
		",":          {inWhole: afterComma, inFraction: afterComma, inExponent: afterComma},
		" ":          {afterComma: beforeNumber},
	} {
		for _, c := range []byte(bytes) {
			for from, to := range moves {
				steps[c] |= to << from
			}
		}
	}
	return steps
}()

// skimNumbers passes over as much of a list as is written that way, and stops in front of a number.
func (s *scanner) skimNumbers() {
	const mask = 63
	state := uint64(beforeNumber)
	sound := s.at
	for rest := s.src[s.at:]; len(rest) >= 8; rest = rest[8:] {
		state = numberSteps[rest[0]] >> (state & mask)
		state = numberSteps[rest[1]] >> (state & mask)
		state = numberSteps[rest[2]] >> (state & mask)
		state = numberSteps[rest[3]] >> (state & mask)
		state = numberSteps[rest[4]] >> (state & mask)
		state = numberSteps[rest[5]] >> (state & mask)
		state = numberSteps[rest[6]] >> (state & mask)
		state = numberSteps[rest[7]] >> (state & mask)
		if state&mask == stuck {
			break
		}
		sound += 8
	}
	s.at += strings.LastIndexByte(s.src[s.at:sound], ',') + 1
}
