package variant

import (
	"bytes"
	"math"
	"strconv"
)

const (
	// Godot writes an exponent when the decimal point falls outside these places.
	lowestPlainPoint  = -3
	highestPlainPoint = 15
	// A float64 holds every decimal of this many digits.
	exactDigits = 15
	// JSON numbers are exact up to here.
	largestExactInt = 1 << 53
)

// single rounds x as a 32-bit component holds it.
func single(x float64) float64 { return float64(float32(x)) }

// Shortest32 gives a 32-bit number the digits that a person would have typed.
func Shortest32(x float64) float64 {
	shortest, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', -1, 32), 64)
	return shortest
}

// printedBits gives the precision at which a 64-bit float is written. Godot takes one that fits 32
// bits for a widened float32 and drops the noise. That would also turn 2147483648.0 into
// 2147483600.0, so a number that is exactly a short decimal keeps its digits.
func printedBits(x float64) int {
	if single(x) != x || x == 0 || math.IsInf(x, 0) {
		return 64
	}
	// The shortest form will not do: that of a widened 0.8 is 0.800000011920929.
	var buffer [40]byte
	digits, _, _ := bytes.Cut(strconv.AppendFloat(buffer[:0], math.Abs(x), 'e', 2*exactDigits, 64), []byte("e"))
	if len(bytes.TrimRight(digits, "0")) <= exactDigits+len(".") {
		return 64
	}
	return 32
}

// appendFloat writes x as Godot does inside a constructor, where a whole number has no ".0".
func appendFloat(out []byte, x float64, bitSize int, style Style) []byte {
	if bitSize == 32 {
		x = single(x)
	}
	switch {
	case x == 0:
		return append(out, '0')
	case math.IsNaN(x):
		return append(out, "nan"...)
	case math.IsInf(x, 1):
		return append(out, "inf"...)
	case math.IsInf(x, -1) && style.Format < 4:
		return append(out, "inf_neg"...)
	case math.IsInf(x, -1):
		return append(out, "-inf"...)
	case x < 0:
		out, x = append(out, '-'), -x
	}
	var buffer [24]byte
	digits, exponent := grisu2(buffer[:0], x, bitSize)
	return appendDecimal(out, digits, len(digits)+exponent)
}

// appendDecimal lays out digits whose decimal point comes after the first point of them.
func appendDecimal(out, digits []byte, point int) []byte {
	const zeros = "000000000000000"
	switch {
	case point < lowestPlainPoint || point > highestPlainPoint:
		return appendScientific(out, digits, point-1)
	case point >= len(digits):
		return append(append(out, digits...), zeros[:point-len(digits)]...)
	case point > 0:
		return append(append(append(out, digits[:point]...), '.'), digits[point:]...)
	}
	return append(append(append(out, "0."...), zeros[:-point]...), digits...)
}

func appendScientific(out, digits []byte, exponent int) []byte {
	out = append(out, digits[0])
	if len(digits) > 1 {
		out = append(append(out, '.'), digits[1:]...)
	}
	sign := byte('+')
	if exponent < 0 {
		sign, exponent = '-', -exponent
	}
	out = append(out, 'e', sign)
	if exponent < 10 {
		out = append(out, '0')
	}
	return strconv.AppendInt(out, int64(exponent), 10)
}
