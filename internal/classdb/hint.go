package classdb

import (
	"strconv"
	"strings"
)

// ChoicesOfHint reads the hint "A,B:5,C". An enum counts on from the value before, and flags go by
// their place.
func ChoicesOfHint(hint string, flags bool) []EnumValue {
	var choices []EnumValue
	next := int64(0)
	for i, label := range strings.Split(hint, ",") {
		if flags {
			next = 1 << i
		}
		if colon := strings.LastIndexByte(label, ':'); colon >= 0 {
			if value, err := strconv.ParseInt(strings.TrimSpace(label[colon+1:]), 10, 64); err == nil {
				label, next = label[:colon], value
			}
		}
		choices = append(choices, EnumValue{strings.TrimSpace(label), next})
		next++
	}
	return choices
}

// ConstantsOfHint turns "Top Left,Center:8" into TOP_LEFT = 0 and CENTER = 8.
func ConstantsOfHint(hint string, flags bool) []EnumValue {
	if hint == "" {
		return nil
	}
	constants := ChoicesOfHint(hint, flags)
	for i, choice := range constants {
		constants[i].Name = strings.ToUpper(strings.ReplaceAll(choice.Name, " ", "_"))
	}
	return constants
}

// ClassesOfHint parts the classes that a property takes from those, marked with -, that it does not.
func ClassesOfHint(names []string) (classes, excluded []string) {
	for _, name := range names {
		if class, ok := strings.CutPrefix(name, "-"); ok {
			excluded = append(excluded, class)
		} else {
			classes = append(classes, name)
		}
	}
	return classes, excluded
}
