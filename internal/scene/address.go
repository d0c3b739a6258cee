package scene

import (
	"regexp"
	"strconv"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/paging"
)

// A handle is the start of the file's hash and the number of a node's section. A node that has no
// section goes by its path from one that has.
var handleForm = regexp.MustCompile(`^@([0-9a-f]{8})#([0-9]{1,9})(?:/(.+))?$`)

func (n *Node) handle(stamp string) string {
	anchor := n
	for anchor.section == nil {
		anchor = anchor.parent
	}
	handle := "@" + stamp + "#" + strconv.Itoa(anchor.ordinal)
	if anchor != n {
		handle += "/" + anchor.pathTo(n)
	}
	return handle
}

// find returns the node that an operation names: by a path from the root, a %UniqueName or a handle.
func (s *Scene) find(given string) (*Node, error) {
	from, path := s.root, given
	if strings.HasPrefix(given, "@") {
		if parts := handleForm.FindStringSubmatch(given); parts != nil {
			var err error
			if from, err = s.byHandle(parts[1], parts[2]); err != nil || parts[3] == "" {
				return from, err
			}
			path = parts[3]
		}
	}
	if path == "" || path[0] == '/' {
		return nil, fault.Invalid("%q does not name a node", given).Next("Give a path from the scene's root, which is itself \".\".")
	}
	last := from
	if found := from.follow(path, func(passed *Node) { last = passed }); found != nil {
		return found, nil
	}
	return nil, s.noNode(given, last)
}

// findPresent is find for an operation that needs Godot to have the node.
func (s *Scene) findPresent(given string) (*Node, error) {
	n, err := s.find(given)
	if err == nil && n.vanished {
		return nil, fault.NotFound("%s is mentioned in the file, but no scene declares it", n).Next("Drop its lines with remove_node.")
	}
	return n, err
}

// findSaved is findPresent for an operation that changes the node.
func (s *Scene) findSaved(given string) (*Node, error) {
	n, err := s.findPresent(given)
	if err != nil {
		return nil, err
	}
	return n, n.checkSaved()
}

func (s *Scene) byHandle(stamp, digits string) (*Node, error) {
	sum, err := s.SHA256()
	if err != nil || stamp != paging.Stamp(sum) {
		return nil, fault.Conflict("the handle is from other bytes than %s has now", s.Path).
			Next("Name the node by its path, or get new handles from %s.", contract.ToolSceneTreeGet)
	}
	number, _ := strconv.Atoi(digits)
	if number >= len(s.loaded) || s.loaded[number].gone {
		return nil, fault.NotFound("%s has no node #%d, or the batch has removed it", s.Path, number).Next("Use a handle from %s.", contract.ToolSceneTreeGet)
	}
	return s.loaded[number], nil
}

func (s *Scene) noNode(given string, last *Node) error {
	problem := fault.NotFound("%s has no node %q", s.Path, given)
	if first, rest, _ := strings.Cut(given, "/"); first == s.root.name && last == s.root {
		return problem.Next("Paths start below the root, which is itself \".\": try %q.", strings.TrimSuffix("./"+rest, "/"))
	}
	if cause := last.whyHidden(); cause != nil && last.hidesChildren() {
		return problem.Next("The children of %s are not known: %s", last, strings.TrimSpace(fault.From(cause).Message+". "+fault.From(cause).Advised().Advice))
	}
	var names, paths []string
	for _, child := range last.allChildren() {
		names = append(names, child.name)
	}
	for name := range s.uniquesOf(s.root) {
		paths = append(paths, "%"+name)
	}
	s.root.walk(func(n *Node) { paths = append(paths, n.path()) })
	return problem.Next("The children of %s are: %s.", last, fault.Listed(names)).Suggest(given, paths)
}

// follow resolves a relative path as Node.get_node does, or returns nil. passing sees each node on the way.
func (n *Node) follow(path string, passing func(*Node)) *Node {
	if path == "" || path[0] == '/' {
		return nil
	}
	for name := range strings.SplitSeq(path, "/") {
		switch {
		case name == "." || name == "":
			continue
		case name == "..":
			n = n.parent
		case name[0] == '%':
			n = n.unique(name[1:])
		default:
			n = n.child(name)
		}
		if n == nil {
			return nil
		}
		if passing != nil {
			passing(n)
		}
	}
	return n
}
