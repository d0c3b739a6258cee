package specgen

// model is what the templates see.
type model struct {
	doc *object

	Version                 string
	BridgeVersion           int
	BridgeSubprotocolPrefix string
	Instructions            string
	Profiles                []term
	Safeties                []term
	Places                  []term
	Toolsets                []term
	Errors                  []term
	Reasons                 []term
	CallFields              []term
	Limits                  []limit
	Values                  []valueType
	Tools                   []*tool
	Commands                []*operation
	Resources               []resource
	Prompts                 []prompt
}

// term is one name of a closed set.
type term struct{ Name, Description string }

type limit struct {
	term
	Value int
}

type valueType struct {
	term
	Width   int
	Integer bool
	Keys    string
	Element string
	Example string
}

// operation is a tool or a command sent to Godot. Its Go names come from ogen's IR.
type operation struct {
	spec *object

	ID, Name, Title, Description string
	Method, Input, Result        string
}

type tool struct {
	operation
	Toolset, Safety, Profile, Godot string
	Runs, Example                   string
	// Adds names the call fields that it takes.
	Adds []string
	// Images is whether the result has the field images, which clients get as MCP images.
	Images bool
}

// Handled is whether the tool has a handler and a presenter.
func (t *tool) Handled() bool { return t.Runs != "session" }

func terms(set *object) []term {
	var all []term
	for _, name := range set.keys {
		all = append(all, term{name, set.text(name) + set.at(name).text("description")})
	}
	return all
}

func (m *model) schemas() *object { return m.doc.at("components", "schemas") }
