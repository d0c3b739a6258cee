package options

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/variant"
)

type bounds struct{ least, most float64 }

func (o *Option) bounds() bounds {
	b := bounds{math.Inf(-1), math.Inf(1)}
	parts := strings.Split(strings.ReplaceAll(o.HintText, " ", ""), ",")
	if len(parts) < 2 {
		return b
	}
	if least, err := strconv.ParseFloat(parts[0], 64); err == nil && !slices.Contains(parts, "or_less") {
		b.least = least
	}
	if most, err := strconv.ParseFloat(parts[1], 64); err == nil && !slices.Contains(parts, "or_greater") {
		b.most = most
	}
	return b
}

func (b bounds) hold(value variant.Value) bool {
	converted, _ := variant.Convert(value, contract.TypeFloat)
	number, ok := converted.(variant.Float)
	return !ok || b.least <= float64(number) && float64(number) <= b.most
}

func (b bounds) String() string {
	text := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	switch noLeast, noMost := math.IsInf(b.least, 0), math.IsInf(b.most, 0); {
	case noLeast && noMost:
		return ""
	case noLeast:
		return "at most " + text(b.most)
	case noMost:
		return "at least " + text(b.least)
	}
	return text(b.least) + " to " + text(b.most)
}
