package variant

import (
	"encoding/hex"
	"strings"
)

// hexColor reads rgb, rgba, rrggbb or rrggbbaa.
func hexColor(digits string) (color [4]float64, ok bool) {
	if len(digits) == 3 || len(digits) == 4 {
		var doubled strings.Builder
		for _, digit := range digits {
			doubled.WriteRune(digit)
			doubled.WriteRune(digit)
		}
		digits = doubled.String()
	}
	channels, err := hex.DecodeString(digits)
	if err != nil || len(channels) != 3 && len(channels) != 4 {
		return color, false
	}
	color[3] = 1
	for i, channel := range channels {
		color[i] = float64(float32(channel) / 255)
	}
	return color, true
}
