package scene

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"godot-mcp/internal/fault"
	"godot-mcp/internal/variant"
)

const (
	reservedInNames = `.:@/"%`
	uniqueProperty  = "unique_name_in_owner"
)

func isUnprintable(r rune) bool { return unicode.IsControl(r) || r == '\uFEFF' }

// checkName refuses a name that Godot would alter.
func checkName(name string) error {
	fit := strings.TrimSpace(strings.Map(func(r rune) rune {
		if strings.ContainsRune(reservedInNames, r) || isUnprintable(r) {
			return '_'
		}
		return r
	}, name))
	if fit == "" {
		return fault.Invalid("a node's name cannot be blank").Next("Give it one.")
	} else if fit != name {
		return fault.Invalid("Godot would not keep the name %q", name).
			Next("A name has none of %s, no control character and no space at either end. Use %q.", reservedInNames, fit)
	}
	return nil
}

// checkFree refuses a name that a child other than self has.
func (n *Node) checkFree(name string, self *Node) error {
	if taken := n.child(name); taken != nil && taken != self {
		return fault.Conflict("%s already has a child named %q", n, name).Next("Use another name, such as %q.", n.freeName(name))
	}
	return nil
}

// freeName counts up as the editor does: Coin, Coin2, Coin3, and Tile09, Tile10.
func (n *Node) freeName(wanted string) string {
	name := wanted
	if resume, ok := n.lastSerial[wanted]; ok {
		name = resume
	}
	for n.child(name) != nil {
		stem := strings.TrimRight(name, "0123456789")
		if number, err := strconv.ParseUint(name[len(stem):], 10, 63); err == nil {
			name = fmt.Sprintf("%s%0*d", stem, len(name)-len(stem), number+1)
		} else {
			name += "2"
		}
	}
	if n.lastSerial == nil {
		n.lastSerial = map[string]string{}
	}
	n.lastSerial[wanted] = name
	return name
}

// nameOfFile gives coin_pickup.tscn the root CoinPickup.
func nameOfFile(base string) string {
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(base, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		name.WriteString(string(letters))
	}
	return name.String()
}

// isUnique reports whether the node can be named as %Name.
func (n *Node) isUnique() bool {
	if n.section != nil {
		if entry := n.section.Get(uniqueProperty); entry != nil {
			return entry.Value() == variant.Bool(true)
		}
	}
	return !n.local && n.original != nil && n.original.isUnique()
}

// unique finds %name among the nodes that this one owns, and then among those of its owner.
func (n *Node) unique(name string) *Node {
	if _, isInstance := n.instancePath(); isInstance || n.parent == nil {
		if found := n.scene.uniquesOf(n)[name]; found != nil || n.parent == nil {
			return found
		}
	}
	return n.scene.uniquesOf(n.owner())[name]
}

func (s *Scene) uniquesOf(owner *Node) map[string]*Node {
	if known, ok := s.uniques[owner]; ok {
		return known
	}
	found := map[string]*Node{}
	var search func(n *Node)
	search = func(n *Node) {
		children := n.children
		if n == owner || !n.local && n.owner() == owner {
			children = n.allChildren()
		}
		for _, child := range children {
			if child.isUnique() && child.owner() == owner && found[child.name] == nil {
				found[child.name] = child
			}
			search(child)
		}
	}
	search(owner)
	if s.uniques == nil {
		s.uniques = map[*Node]map[string]*Node{}
	}
	s.uniques[owner] = found
	return found
}

// claimUnique refuses a second %Name, from which Godot would take the flag.
func (n *Node) claimUnique() error {
	if n.parent == nil {
		return nil
	}
	names := n.scene.uniquesOf(n.owner())
	if holder := names[n.name]; holder != nil && holder != n {
		return fault.Conflict("%s is already %%%s", holder, n.name).Next("Rename one of them, or clear %s on the other.", uniqueProperty)
	}
	names[n.name] = n
	return nil
}

func (n *Node) releaseUnique() {
	if len(n.scene.uniques) == 0 {
		return
	}
	if names := n.scene.uniques[n.owner()]; names[n.name] == n {
		delete(names, n.name)
	}
}

// changingUnique runs a change that may alter the node's name or its flag, and keeps %Names distinct.
func (n *Node) changingUnique(change func() error, mayClaim bool) error {
	if mayClaim && n.parent != nil {
		// The others' claims have to be known before this node makes one.
		n.scene.uniquesOf(n.owner())
	}
	was := n.isUnique()
	n.releaseUnique()
	err := change()
	if n.isUnique() && (mayClaim || was && len(n.scene.uniques) > 0) {
		if clash := n.claimUnique(); err == nil && mayClaim {
			return clash
		}
	}
	return err
}
