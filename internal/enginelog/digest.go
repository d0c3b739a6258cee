package enginelog

import (
	"fmt"
	"slices"
	"strings"
)

const (
	mostErrors = 12
	tailLines  = 25
	shownBytes = 500
)

// Digest keeps what a short result has room to tell of a run.
type Digest struct {
	// Errors are the first different ones, and Omitted counts those that came after.
	Errors  []string
	Omitted int
	tail    []string
}

// Add takes the next message.
func (d *Digest) Add(m *Message) {
	text := m.String()
	if text == "" || m.Level != Output && m.IsExitNoise() {
		return
	}
	d.tail = append(d.tail[max(0, len(d.tail)-tailLines+1):], Clip(text, shownBytes/2))
	switch text = Clip(text, shownBytes); {
	case m.Level != Error || slices.Contains(d.Errors, text):
	case len(d.Errors) < mostErrors:
		d.Errors = append(d.Errors, text)
	default:
		d.Omitted++
	}
}

// ErrorList returns the errors, each from the start of a line.
func (d *Digest) ErrorList() string {
	list := strings.Join(d.Errors, "\n")
	if d.Omitted > 0 {
		list += fmt.Sprintf("\nand %d more", d.Omitted)
	}
	return list
}

// Tail returns the last messages of any level.
func (d *Digest) Tail() string { return strings.Join(d.tail, "\n") }
