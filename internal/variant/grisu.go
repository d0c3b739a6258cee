package variant

import (
	"math"
	"math/big"
	"math/bits"
	"sync"
)

// Godot prints floats with Loitsch's Grisu2, whose digits always read back but are not always the
// shortest or the nearest. strconv would give other digits, and the editor's next save a diff.

// wideFloat is mantissa * 2^exponent.
type wideFloat struct {
	mantissa uint64
	exponent int
}

func (x wideFloat) normalized() wideFloat {
	shift := bits.LeadingZeros64(x.mantissa)
	return wideFloat{x.mantissa << shift, x.exponent - shift}
}

func (x wideFloat) times(y wideFloat) wideFloat {
	high, low := bits.Mul64(x.mantissa, y.mantissa)
	return wideFloat{high + low>>63, x.exponent + y.exponent + 64}
}

const (
	lowestPower = -300
	powerStep   = 8
	// Scaling brings a binary exponent to this or a little above, where the whole part fits 32 bits.
	scaledExponent = -60
)

var powersOfTen = sync.OnceValue(func() (powers [79]wideFloat) {
	for i := range powers {
		decimal := lowestPower + i*powerStep
		exact := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(decimal, -decimal))), nil)
		ratio := new(big.Rat).SetInt(exact)
		if decimal < 0 {
			ratio.Inv(ratio)
		}
		rounded := new(big.Float).SetPrec(64).SetRat(ratio)
		exponent := rounded.MantExp(nil) - 64
		mantissa, _ := rounded.SetMantExp(rounded, -exponent).Uint64()
		powers[i] = wideFloat{mantissa, exponent}
	}
	return powers
})

// neighbourhood gives a positive finite x between the midpoints to the floats on either side.
func neighbourhood(x float64, bitSize int) (low, middle, high wideFloat) {
	pattern, fractionBits, bias := math.Float64bits(x), 52, 1075
	if bitSize == 32 {
		pattern, fractionBits, bias = uint64(math.Float32bits(float32(x))), 23, 150
	}
	fraction, biased := pattern&(1<<fractionBits-1), int(pattern>>fractionBits)
	middle = wideFloat{fraction, 1 - bias}
	if biased > 0 {
		middle = wideFloat{fraction | 1<<fractionBits, biased - bias}
	}
	high = wideFloat{2*middle.mantissa + 1, middle.exponent - 1}.normalized()
	low = wideFloat{2*middle.mantissa - 1, middle.exponent - 1}
	if fraction == 0 && biased > 1 {
		low = wideFloat{4*middle.mantissa - 1, middle.exponent - 2}
	}
	low = wideFloat{low.mantissa << (low.exponent - high.exponent), high.exponent}
	return low, middle.normalized(), high
}

// grisu2 appends the digits of a positive finite x to an empty buffer: x = digits * 10^exponent.
func grisu2(buffer []byte, x float64, bitSize int) (digits []byte, exponent int) {
	low, middle, high := neighbourhood(x, bitSize)
	needed := int(math.Ceil(float64(scaledExponent-high.exponent-1) * (math.Ln2 / math.Ln10)))
	index := (needed - lowestPower + powerStep - 1) / powerStep
	power := powersOfTen()[index]
	low, middle, high = low.times(power), middle.times(power), high.times(power)

	top := high.mantissa - 1
	width, target := top-(low.mantissa+1), top-middle.mantissa
	digits, exponent = buffer, -(lowestPower + index*powerStep)
	one := uint64(1) << -high.exponent
	unit := one
	for unit <= top/10 {
		unit *= 10
		exponent++
	}
	rest := top
	for {
		digits = append(digits, byte('0'+rest/unit))
		if rest %= unit; rest <= width {
			break
		}
		exponent--
		if unit > one {
			unit /= 10
		} else {
			rest, width, target = rest*10, width*10, target*10
		}
	}
	for rest < target && width-rest >= unit && (rest+unit < target || target-rest > rest+unit-target) {
		digits[len(digits)-1]--
		rest += unit
	}
	return digits, exponent
}
