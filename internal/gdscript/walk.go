package gdscript

import "slices"

// Walk visits a node and, if visit returns true, what it holds: parents first, in source order.
// It does not recurse, since a long chain such as a + b + c makes a tree of any depth.
func Walk(root Node, visit func(Node) bool) {
	stack := append(make(nodes, 0, 64), root)
	for len(stack) > 0 {
		last := len(stack) - 1
		node := stack[last]
		stack = stack[:last]
		if visit(node) {
			stack = stack.withChildren(node)
			slices.Reverse(stack[last:])
		}
	}
}

type nodes []Node

// with appends the children that are present.
func with[T interface {
	Node
	comparable
}](list nodes, children ...T) nodes {
	var absent T
	for _, child := range children {
		if child != absent {
			list = append(list, child)
		}
	}
	return list
}

func (n nodes) declaration(d *Declaration) nodes { return with(with(n, d.Annotations...), d.Name) }
func (n nodes) typed(t *Typed) nodes             { return with(with(n, t.Type), t.Value) }

func (n nodes) withChildren(parent Node) nodes {
	first := len(n)
	switch node := parent.(type) {
	case *Class:
		return with(with(n.declaration(&node.Declaration), node.Extends), node.Members...).sortedFrom(first)
	case *Extends:
		return with(with(n, node.Path), node.Names...)
	case *Annotation:
		return with(n, node.Arguments...)
	case *Variable:
		n = n.declaration(&node.Declaration).typed(&node.Typed)
		return with(with(n, node.Setter, node.Getter), node.SetterName, node.GetterName).sortedFrom(first)
	case *Constant:
		return n.declaration(&node.Declaration).typed(&node.Typed)
	case *Signal:
		return with(n.declaration(&node.Declaration), node.Parameters...)
	case *Enum:
		return with(n.declaration(&node.Declaration), node.Members...)
	case *EnumMember:
		return with(with(n, node.Name), node.Value)
	case *Function:
		return with(with(with(n.declaration(&node.Declaration), node.Parameters...), node.Returns), node.Body)
	case *Parameter:
		return with(n, node.Name).typed(&node.Typed)
	case *Type:
		return with(with(n, node.Names...), node.Elements...)
	case *Block:
		return with(n, node.Statements...)
	case *If:
		return with(with(n, node.Branches...), node.Else)
	case *Branch:
		return with(with(n, node.Condition), node.Body)
	case *While:
		return with(with(n, node.Condition), node.Body)
	case *For:
		return with(with(with(with(n, node.Variable), node.Type), node.In), node.Body)
	case *Match:
		return with(with(n, node.Value), node.Cases...)
	case *Case:
		return with(with(with(with(n, node.Annotations...), node.Patterns...), node.Guard), node.Body)
	case *Return:
		return with(n, node.Value)
	case *Assert:
		return with(n, node.Condition, node.Message)
	case *Assign:
		return with(n, node.Target, node.Value)
	case *Bind:
		return with(n, node.Name)
	case *ArrayPattern:
		return with(n, node.Items...)
	case *DictionaryPattern:
		return with(n, node.Pairs...)
	case *Array:
		return with(n, node.Items...)
	case *Dictionary:
		return with(n, node.Pairs...)
	case *Pair:
		return with(n, node.Key, node.Value)
	case *Paren:
		return with(n, node.Inner)
	case *Unary:
		return with(n, node.Operand)
	case *Binary:
		return with(n, node.Left, node.Right)
	case *Ternary:
		return with(n, node.Then, node.Condition, node.Else)
	case *TypeOp:
		return with(with(n, node.Value), node.Type)
	case *Attribute:
		return with(with(n, node.Base), node.Name)
	case *Index:
		return with(n, node.Base, node.Index)
	case *Call:
		return with(with(n, node.Callee), node.Arguments...)
	case *Preload:
		return with(n, node.Path)
	}
	return n
}

// sortedFrom orders parts that may be written either way round, such as class_name and extends.
func (n nodes) sortedFrom(first int) nodes {
	slices.SortFunc(n[first:], func(a, b Node) int { return a.Bounds().Start - b.Bounds().Start })
	return n
}
