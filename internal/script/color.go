package script

import (
	"encoding/hex"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/variant"
)

// color is Color(r, g, b), Color(r, g, b, a), or a colour or its code with another alpha.
func color(arguments []variant.Value) variant.Value {
	if len(arguments) == 2 {
		base, isColor := dataType{kind: contract.TypeColor}.convert(arguments[0]).(variant.Tuple)
		alpha, isNumber := number(arguments[1])
		if !isColor || !isNumber {
			return nil
		}
		return tuple(contract.TypeColor, base.Numbers[0], base.Numbers[1], base.Numbers[2], alpha)
	}
	channels := numbersOf(arguments, "")
	if len(channels) == 3 {
		channels = append(channels, 1)
	}
	return tuple(contract.TypeColor, channels...)
}

func color8(arguments []variant.Value) variant.Value {
	var channels []byte
	for _, argument := range arguments {
		channel, ok := argument.(variant.Int)
		if !ok || channel < 0 || channel > 255 {
			return nil
		}
		channels = append(channels, byte(channel))
	}
	return colorOfBytes(channels...)
}

func colorOfBytes(channels ...byte) variant.Value {
	if len(channels) == 3 {
		channels = append(channels, 255)
	}
	numbers := make([]float64, len(channels))
	for i, channel := range channels {
		numbers[i] = float64(channel) / 255
	}
	return tuple(contract.TypeColor, numbers...)
}

// colorOf reads an HTML code or a name.
func colorOf(code string) variant.Value {
	digits := strings.TrimPrefix(code, "#")
	if len(digits) == 3 || len(digits) == 4 {
		var doubled []rune
		for _, digit := range digits {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	if channels, err := hex.DecodeString(digits); err == nil {
		return colorOfBytes(channels...)
	}
	return namedColor(strings.ToUpper(strings.ReplaceAll(code, " ", "_")))
}

func namedColor(name string) variant.Value {
	rgba, ok := namedColors[name]
	if !ok {
		return nil
	}
	return colorOfBytes(byte(rgba>>24), byte(rgba>>16), byte(rgba>>8), byte(rgba))
}

// namedColors are Godot's constants, which follow X11's.
var namedColors = map[string]uint32{
	"ALICE_BLUE": 0xF0F8FFFF, "ANTIQUE_WHITE": 0xFAEBD7FF, "AQUA": 0x00FFFFFF, "AQUAMARINE": 0x7FFFD4FF,
	"AZURE": 0xF0FFFFFF, "BEIGE": 0xF5F5DCFF, "BISQUE": 0xFFE4C4FF, "BLACK": 0x000000FF,
	"BLANCHED_ALMOND": 0xFFEBCDFF, "BLUE": 0x0000FFFF, "BLUE_VIOLET": 0x8A2BE2FF, "BROWN": 0xA52A2AFF,
	"BURLYWOOD": 0xDEB887FF, "CADET_BLUE": 0x5F9EA0FF, "CHARTREUSE": 0x7FFF00FF, "CHOCOLATE": 0xD2691EFF,
	"CORAL": 0xFF7F50FF, "CORNFLOWER_BLUE": 0x6495EDFF, "CORNSILK": 0xFFF8DCFF, "CRIMSON": 0xDC143CFF,
	"CYAN": 0x00FFFFFF, "DARK_BLUE": 0x00008BFF, "DARK_CYAN": 0x008B8BFF, "DARK_GOLDENROD": 0xB8860BFF,
	"DARK_GRAY": 0xA9A9A9FF, "DARK_GREEN": 0x006400FF, "DARK_KHAKI": 0xBDB76BFF, "DARK_MAGENTA": 0x8B008BFF,
	"DARK_OLIVE_GREEN": 0x556B2FFF, "DARK_ORANGE": 0xFF8C00FF, "DARK_ORCHID": 0x9932CCFF, "DARK_RED": 0x8B0000FF,
	"DARK_SALMON": 0xE9967AFF, "DARK_SEA_GREEN": 0x8FBC8FFF, "DARK_SLATE_BLUE": 0x483D8BFF,
	"DARK_SLATE_GRAY": 0x2F4F4FFF, "DARK_TURQUOISE": 0x00CED1FF, "DARK_VIOLET": 0x9400D3FF, "DEEP_PINK": 0xFF1493FF,
	"DEEP_SKY_BLUE": 0x00BFFFFF, "DIM_GRAY": 0x696969FF, "DODGER_BLUE": 0x1E90FFFF, "FIREBRICK": 0xB22222FF,
	"FLORAL_WHITE": 0xFFFAF0FF, "FOREST_GREEN": 0x228B22FF, "FUCHSIA": 0xFF00FFFF, "GAINSBORO": 0xDCDCDCFF,
	"GHOST_WHITE": 0xF8F8FFFF, "GOLD": 0xFFD700FF, "GOLDENROD": 0xDAA520FF, "GRAY": 0xBEBEBEFF, "GREEN": 0x00FF00FF,
	"GREEN_YELLOW": 0xADFF2FFF, "HONEYDEW": 0xF0FFF0FF, "HOT_PINK": 0xFF69B4FF, "INDIAN_RED": 0xCD5C5CFF,
	"INDIGO": 0x4B0082FF, "IVORY": 0xFFFFF0FF, "KHAKI": 0xF0E68CFF, "LAVENDER": 0xE6E6FAFF,
	"LAVENDER_BLUSH": 0xFFF0F5FF, "LAWN_GREEN": 0x7CFC00FF, "LEMON_CHIFFON": 0xFFFACDFF, "LIGHT_BLUE": 0xADD8E6FF,
	"LIGHT_CORAL": 0xF08080FF, "LIGHT_CYAN": 0xE0FFFFFF, "LIGHT_GOLDENROD": 0xFAFAD2FF, "LIGHT_GRAY": 0xD3D3D3FF,
	"LIGHT_GREEN": 0x90EE90FF, "LIGHT_PINK": 0xFFB6C1FF, "LIGHT_SALMON": 0xFFA07AFF, "LIGHT_SEA_GREEN": 0x20B2AAFF,
	"LIGHT_SKY_BLUE": 0x87CEFAFF, "LIGHT_SLATE_GRAY": 0x778899FF, "LIGHT_STEEL_BLUE": 0xB0C4DEFF,
	"LIGHT_YELLOW": 0xFFFFE0FF, "LIME": 0x00FF00FF, "LIME_GREEN": 0x32CD32FF, "LINEN": 0xFAF0E6FF,
	"MAGENTA": 0xFF00FFFF, "MAROON": 0xB03060FF, "MEDIUM_AQUAMARINE": 0x66CDAAFF, "MEDIUM_BLUE": 0x0000CDFF,
	"MEDIUM_ORCHID": 0xBA55D3FF, "MEDIUM_PURPLE": 0x9370DBFF, "MEDIUM_SEA_GREEN": 0x3CB371FF,
	"MEDIUM_SLATE_BLUE": 0x7B68EEFF, "MEDIUM_SPRING_GREEN": 0x00FA9AFF, "MEDIUM_TURQUOISE": 0x48D1CCFF,
	"MEDIUM_VIOLET_RED": 0xC71585FF, "MIDNIGHT_BLUE": 0x191970FF, "MINT_CREAM": 0xF5FFFAFF,
	"MISTY_ROSE": 0xFFE4E1FF, "MOCCASIN": 0xFFE4B5FF, "NAVAJO_WHITE": 0xFFDEADFF, "NAVY_BLUE": 0x000080FF,
	"OLD_LACE": 0xFDF5E6FF, "OLIVE": 0x808000FF, "OLIVE_DRAB": 0x6B8E23FF, "ORANGE": 0xFFA500FF,
	"ORANGE_RED": 0xFF4500FF, "ORCHID": 0xDA70D6FF, "PALE_GOLDENROD": 0xEEE8AAFF, "PALE_GREEN": 0x98FB98FF,
	"PALE_TURQUOISE": 0xAFEEEEFF, "PALE_VIOLET_RED": 0xDB7093FF, "PAPAYA_WHIP": 0xFFEFD5FF,
	"PEACH_PUFF": 0xFFDAB9FF, "PERU": 0xCD853FFF, "PINK": 0xFFC0CBFF, "PLUM": 0xDDA0DDFF, "POWDER_BLUE": 0xB0E0E6FF,
	"PURPLE": 0xA020F0FF, "REBECCA_PURPLE": 0x663399FF, "RED": 0xFF0000FF, "ROSY_BROWN": 0xBC8F8FFF,
	"ROYAL_BLUE": 0x4169E1FF, "SADDLE_BROWN": 0x8B4513FF, "SALMON": 0xFA8072FF, "SANDY_BROWN": 0xF4A460FF,
	"SEA_GREEN": 0x2E8B57FF, "SEASHELL": 0xFFF5EEFF, "SIENNA": 0xA0522DFF, "SILVER": 0xC0C0C0FF,
	"SKY_BLUE": 0x87CEEBFF, "SLATE_BLUE": 0x6A5ACDFF, "SLATE_GRAY": 0x708090FF, "SNOW": 0xFFFAFAFF,
	"SPRING_GREEN": 0x00FF7FFF, "STEEL_BLUE": 0x4682B4FF, "TAN": 0xD2B48CFF, "TEAL": 0x008080FF,
	"THISTLE": 0xD8BFD8FF, "TOMATO": 0xFF6347FF, "TRANSPARENT": 0xFFFFFF00, "TURQUOISE": 0x40E0D0FF,
	"VIOLET": 0xEE82EEFF, "WEB_GRAY": 0x808080FF, "WEB_GREEN": 0x008000FF, "WEB_MAROON": 0x800000FF,
	"WEB_PURPLE": 0x800080FF, "WHEAT": 0xF5DEB3FF, "WHITE": 0xFFFFFFFF, "WHITE_SMOKE": 0xF5F5F5FF,
	"YELLOW": 0xFFFF00FF, "YELLOW_GREEN": 0x9ACD32FF,
}
