package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/variant"
)

// Every saved connection has Object.CONNECT_PERSIST, and Godot leaves it out when it is the only flag.
const connectPersist = 2

func (s *Scene) connect(op *api.ConnectSignal, v *resource.Verdict) (*Node, error) {
	from, err := s.findSaved(op.Node)
	if err != nil {
		return nil, err
	}
	to, err := s.findPresent(op.Target)
	if err != nil {
		return from, err
	}
	if err := from.checkSignal(op.Signal, v); err != nil {
		return from, err
	}
	if !isIdentifier(op.Method) {
		return from, fault.Invalid("%q cannot name a method", op.Method).Next("Give the function's bare name.")
	}
	if err := refuseInherited(from, to, op.Signal, op.Method); err != nil {
		return from, err
	}
	if from.connectionTo(to, op.Signal, op.Method) != nil {
		return from, fault.Conflict("%s is already connected to %s", op.Signal, op.Method).Next("To change its flags or binds, apply disconnect_signal first.")
	}
	if err := to.checkMethod(op, v); err != nil {
		return from, err
	}
	section := s.Doc.NewSection(connectionSection)
	setAttr(section, "signal", op.Signal)
	setAttr(section, "method", op.Method)
	if flags := op.Flags.Value | connectPersist; flags != connectPersist {
		section.SetAttr("flags", variant.Int(flags))
	}
	if op.Unbinds.Value > 0 {
		section.SetAttr("unbinds", variant.Int(op.Unbinds.Value))
	}
	if len(op.Binds) > 0 {
		binds, err := from.object().Arguments(op.Binds, v)
		if err != nil {
			return from, fault.At(err, "binds")
		}
		section.SetAttr("binds", binds)
	}
	s.join(&connection{s.newLink(section, endpoint{node: from}), endpoint{node: to}})
	return from, nil
}

func isIdentifier(name string) bool {
	return name != "" && !unicode.IsDigit([]rune(name)[0]) &&
		!strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !unicode.In(r, unicode.L, unicode.Nd, unicode.M) })
}

func (n *Node) checkSignal(signal string, v *resource.Verdict) error {
	kind := n.object().Kind()
	var known []string
	if kind.Class != nil {
		known = kind.Class.SignalNames()
	}
	if kind.Script != nil {
		known = slices.Concat(kind.Script.Signals, known)
	}
	switch {
	case slices.Contains(known, signal):
	case isIdentifier(signal) && (kind.Class == nil || kind.Script != nil && !kind.Script.Complete):
		v.Notef("the signal %s was not checked: the signals of %s are not all known", signal, n)
	default:
		return fault.Invalid("%s has no signal %q", kind, signal).Next("Its signals are: %s.", fault.Listed(known)).Suggest(signal, known)
	}
	return nil
}

// checkMethod reports a method that the node lacks. Godot keeps a plain connection to one, and drops a bound one.
func (n *Node) checkMethod(op *api.ConnectSignal, v *resource.Verdict) error {
	kind, remedy := n.object().Kind(), "Attach a script that defines it."
	switch has, known := n.object().HasMethod(op.Method); {
	case has:
		return nil
	case !known:
		v.Notef("it was not checked that %s has the method %s", n, op.Method)
		return nil
	case kind.Script != nil:
		remedy = "Define it in " + n.object().ScriptPath() + "."
	}
	if len(op.Binds) > 0 || op.Unbinds.Value > 0 {
		return fault.NotFound("%s has no method %s, and without it Godot drops a connection that has binds or unbinds", n, op.Method).Next("%s", remedy)
	}
	v.Notef("%s has no method %s. %s", n, op.Method, remedy)
	return nil
}

// connectionTo finds a connection that this file makes.
func (n *Node) connectionTo(to *Node, signal, method string) *connection {
	links := n.links
	if len(to.links) < len(links) {
		links = to.links
	}
	for _, c := range links {
		if c.section != nil && c.from == (endpoint{node: n}) && c.to == (endpoint{node: to}) && c.is(signal, method) {
			return c
		}
	}
	return nil
}

func (c *connection) is(signal, method string) bool {
	return c.section.AttrString("signal") == signal && c.section.AttrString("method") == method
}

// refuseInherited refuses to touch a connection that comes with the nodes from another scene.
func refuseInherited(from, to *Node, signal, method string) error {
	for from.nearestLocal() == to.nearestLocal() && from.origin() != nil && to.origin() != nil {
		if from, to = from.original, to.original; from.connectionTo(to, signal, method) != nil {
			return resource.Refuse(contract.ReasonConnectionFromBaseScene,
				fmt.Sprintf("%s connects %s to %s", from.scene.Path, signal, method), "Change the connection in that scene.")
		}
	}
	return nil
}

func (s *Scene) disconnect(op *api.DisconnectSignal) (*Node, error) {
	from, err := s.find(op.Node)
	if err != nil {
		return nil, err
	}
	// The target need not exist: that is the connection most worth removing.
	target := s.endpointAt(op.Target)
	if to, err := s.find(op.Target); err == nil {
		target = endpoint{node: to}
		if err := refuseInherited(from, to, op.Signal, op.Method); err != nil {
			return from, err
		}
	} else if fault.Is(err, contract.CodeConflict) {
		return from, err
	}
	var others []string
	for _, c := range from.links {
		if c.section == nil || c.from != (endpoint{node: from}) {
			continue
		}
		if c.to == target && c.is(op.Signal, op.Method) {
			s.unlink(&c.link)
			return from, nil
		}
		others = append(others, c.String())
	}
	return from, fault.NotFound("%s:%s is not connected to %s:%s", from.path(), op.Signal, op.Target, op.Method).
		Next("Its connections are: %s.", fault.Listed(others))
}

func (c *connection) String() string {
	return fmt.Sprintf("%s:%s -> %s:%s", c.from.path(), c.section.AttrString("signal"), c.to.path(), c.section.AttrString("method"))
}

// ends gives what tells the connection from the others.
func (c *connection) ends() api.Connection {
	return api.Connection{Node: c.from.path(), Signal: c.section.AttrString("signal"), Target: c.to.path(), Method: c.section.AttrString("method")}
}

func (c *connection) describe() api.Connection {
	info := c.ends()
	if flags, err := strconv.Atoi(c.section.AttrString("flags")); err == nil {
		info.Flags.SetTo(flags)
	}
	if unbinds, err := strconv.Atoi(c.section.AttrString("unbinds")); err == nil && unbinds > 0 {
		info.Unbinds.SetTo(unbinds)
	}
	if attr := c.section.Attr("binds"); attr != nil {
		binds, _ := c.from.node.scene.Portable(attr.Value()).(variant.Array)
		for _, bind := range binds.Items {
			info.Binds = append(info.Binds, variant.JSON(bind))
		}
	}
	return info
}
