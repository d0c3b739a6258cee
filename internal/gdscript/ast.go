package gdscript

// Span is a range of byte offsets, End excluded. File.Position turns one into a line and a column.
type Span struct{ Start, End int }

// Bounds makes whatever embeds a Span a Node.
func (s Span) Bounds() Span { return s }

// Node is a pointer to one of the types of this file. An optional part that is absent is nil.
type Node interface{ Bounds() Span }

// Expr is a Node that stands for a value.
type Expr = Node

// Declaration is what all named things share. Their Span leaves out their annotations.
type Declaration struct {
	// Name is nil for a script without class_name, and for an unnamed enum or lambda.
	Name        *Ident
	Annotations []*Annotation
	// Doc is the text of a member's ## comment, without the marks.
	Doc string
}

// Declared is a Node with a Declaration.
type Declared interface {
	Node
	Declares() *Declaration
}

// Declares makes whatever embeds a Declaration Declared.
func (d *Declaration) Declares() *Declaration { return d }

// Annotation returns the annotation of that name, such as "@tool", or nil.
func (d *Declaration) Annotation(name string) *Annotation {
	for _, annotation := range d.Annotations {
		if annotation.Name == name {
			return annotation
		}
	}
	return nil
}

// Declarations and their parts.
type (
	// Class is a script or an inner class.
	Class struct {
		Span
		Declaration
		Extends *Extends
		// Members are *Variable, *Constant, *Signal, *Enum, *Function and *Class, and *Annotation
		// for one that stands alone, as @export_group does.
		Members []Node
	}
	// Extends names a base class: a path, a chain of names, or a path and the inner classes in it.
	Extends struct {
		Span
		Path  *String
		Names []*Ident
	}
	// Annotation is @name(arguments). Name includes the @.
	Annotation struct {
		Span
		Name      string
		Arguments []Expr
	}
	// Typed is the `: Type = value` of a declaration. Inferred stands for `:=`.
	Typed struct {
		Type     *Type
		Inferred bool
		Value    Expr
	}
	// Variable is a member or a local. Accessors have a body (Setter) or name a method (SetterName).
	Variable struct {
		Span
		Declaration
		Typed
		Static                 bool
		Setter, Getter         *Function
		SetterName, GetterName *Ident
	}
	// Constant is a member or a local.
	Constant struct {
		Span
		Declaration
		Typed
	}
	// Signal declares a signal.
	Signal struct {
		Span
		Declaration
		Parameters []*Parameter
	}
	// Enum declares an enum.
	Enum struct {
		Span
		Declaration
		Members []*EnumMember
	}
	// EnumMember is a name in an enum, and its value if one is given.
	EnumMember struct {
		Span
		Declaration
		Value Expr
	}
	// Function is a method, an accessor or, as an Expr, a lambda. An abstract method has no Body.
	Function struct {
		Span
		Declaration
		Static     bool
		Parameters []*Parameter
		Returns    *Type
		Body       *Block
	}
	// Parameter belongs to a function or a signal. Rest stands for `...name`.
	Parameter struct {
		Span
		Name *Ident
		Typed
		Rest bool
	}
	// Type is A, A.B, A[B, C] or void.
	Type struct {
		Span
		Names    []*Ident
		Elements []*Type
	}
)

// Statements. A *Variable, a *Constant, an *Annotation and any Expr are statements too.
type (
	// Block is a list of statements.
	Block struct {
		Span
		Statements []Node
	}
	// If holds its `if` and `elif` branches in order.
	If struct {
		Span
		Branches []*Branch
		Else     *Block
	}
	// Branch is a condition and what it guards.
	Branch struct {
		Span
		Condition Expr
		Body      *Block
	}
	// While is a loop on a condition.
	While Branch
	// For is a loop over a collection.
	For struct {
		Span
		Variable *Ident
		Type     *Type
		In       Expr
		Body     *Block
	}
	// Match chooses a case by the shape of a value.
	Match struct {
		Span
		Value Expr
		Cases []*Case
	}
	// Case is one branch of a Match.
	Case struct {
		Span
		Annotations []*Annotation
		Patterns    []Node
		Guard       Expr
		Body        *Block
	}
	// Return leaves a function.
	Return struct {
		Span
		Value Expr
	}
	// Assert is assert(condition, message).
	Assert struct {
		Span
		Condition, Message Expr
	}
	// Assign is `=`, or a compound such as `+=`.
	Assign struct {
		Span
		Operator      string
		Target, Value Expr
	}
	// Keyword is a word that stands alone: the statements pass, break, continue and breakpoint,
	// the expressions self, super, null, true and false, and the patterns _ and `..`.
	Keyword struct {
		Span
		Word string
	}
)

// Patterns. A *Keyword and any Expr are patterns too.
type (
	// Bind is `var name`.
	Bind struct {
		Span
		Name *Ident
	}
	// ArrayPattern matches an array.
	ArrayPattern struct {
		Span
		Items []Node
	}
	// DictionaryPattern matches a dictionary. A key alone, and `..`, is a Pair without a Value.
	DictionaryPattern struct {
		Span
		Pairs []*Pair
	}
)

// StringKind tells the three string literals apart.
type StringKind uint8

// The kinds of "text", &"text" and ^"text".
const (
	PlainString StringKind = iota
	StringName
	NodePath
)

// Expressions. A *Function and a *Keyword may be expressions too.
type (
	// Ident is a name. PI, TAU, INF and NAN are names too.
	Ident struct {
		Span
		Name string
	}
	// Int is an integer literal. As in Godot, a sign that touches it may be part of it.
	Int struct {
		Span
		Value int64
	}
	// Float is a literal with a point or an exponent.
	Float struct {
		Span
		Value float64
	}
	// String is a string literal. Its Span covers the prefix and the quotes, and Content what lies
	// between them. Value has its escapes decoded. Raw stands for r"text".
	String struct {
		Span
		Content Span
		Value   string
		Kind    StringKind
		Raw     bool
	}
	// GetNode is $A/B, $"A/B" or %A. Path is what get_node would be given.
	GetNode struct {
		Span
		Path string
	}
	// Array is [items].
	Array struct {
		Span
		Items []Expr
	}
	// Dictionary is {key: value}, or with Lua {key = value}, where a key stands for its own name.
	Dictionary struct {
		Span
		Pairs []*Pair
		Lua   bool
	}
	// Pair is one entry of a Dictionary or a DictionaryPattern.
	Pair struct {
		Span
		Key, Value Node
	}
	// Paren is (inner).
	Paren struct {
		Span
		Inner Expr
	}
	// Unary is one of - + ~ not await. `!` is given as "not".
	Unary struct {
		Span
		Operator string
		Operand  Expr
	}
	// Binary is an operator between two values, "not in" included. && and || are "and" and "or".
	Binary struct {
		Span
		Operator    string
		Left, Right Expr
	}
	// Ternary is `then if condition else otherwise`.
	Ternary struct {
		Span
		Then, Condition, Else Expr
	}
	// TypeOp is one of "as", "is" and "is not".
	TypeOp struct {
		Span
		Operator string
		Value    Expr
		Type     *Type
	}
	// Attribute is base.name.
	Attribute struct {
		Span
		Base Expr
		Name *Ident
	}
	// Index is base[index].
	Index struct {
		Span
		Base, Index Expr
	}
	// Call is callee(arguments).
	Call struct {
		Span
		Callee    Expr
		Arguments []Expr
	}
	// Preload is preload(path).
	Preload struct {
		Span
		Path Expr
	}
)

// Target returns what a call is made on, which is nil for a bare name, and the name that it calls.
func (c *Call) Target() (receiver Expr, name string) {
	switch callee := Unparen(c.Callee).(type) {
	case *Ident:
		return nil, callee.Name
	case *Attribute:
		return callee.Base, callee.Name.Name
	}
	return nil, ""
}

// Unparen returns an expression without the parentheses around it.
func Unparen(expr Expr) Expr {
	for {
		paren, ok := expr.(*Paren)
		if !ok {
			return expr
		}
		expr = paren.Inner
	}
}
