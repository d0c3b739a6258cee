package classdb

// Subject is a class for the dump script to describe.
type Subject struct {
	// Lineage is the class, then its ancestors.
	Lineage []string
	// Saveable is whether it is a node or a resource that a game can make.
	Saveable bool
}

// Subjects lists every class, each after its parent.
func (api *API) Subjects() []Subject {
	var subjects []Subject
	for _, class := range api.inOrder {
		var lineage []string
		for ancestor := class; ancestor != nil; ancestor = ancestor.parent {
			lineage = append(lineage, ancestor.Name)
		}
		subjects = append(subjects, Subject{lineage, class.inGame() && (class.is("Node") || class.is("Resource"))})
	}
	return subjects
}

// Survey is what the dump script found out about one class.
type Survey struct {
	Properties []surveyedProperty
	Parents    map[string]parentRecord
	// Unsafe names the properties that the script had to keep clear of.
	Unsafe []string `json:"-"`
}

type surveyedProperty struct {
	Name       string
	Type       int
	ClassName  string `json:"class_name"`
	Hint       int
	HintString string `json:"hint_string"`
	Usage      int
	Default    string
	Saved      bool
	Single     bool
	Accepts    accepts
	Guards     []string
	Movers     []string
}
