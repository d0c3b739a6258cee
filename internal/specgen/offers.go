package specgen

import (
	"regexp"
	"slices"
	"strings"
)

type resource struct {
	term
	URI  string
	Tool *tool
}

type prompt struct {
	term
	Arguments     []term
	Text, Profile string
}

var (
	placeholder = regexp.MustCompile(`\{\+?(\w+)\}`)
	toolMention = regexp.MustCompile("`(\\w+)`")
)

func (m *model) tool(name string) *tool {
	for _, t := range m.Tools {
		if t.ID == name || t.Name == name {
			return t
		}
	}
	return nil
}

func (m *model) expandResources() error {
	for name, entry := range m.doc.at("x-resources").children() {
		t := m.tool(entry.text("tool"))
		if t == nil || t.Safety != "read" {
			return entry.errorf("the resource %s needs a read tool", name)
		}
		input := m.resolve(request(t.spec).at("schema"))
		for _, variable := range placeholder.FindAllStringSubmatch(entry.text("uri"), -1) {
			if !input.at("properties").has(variable[1]) {
				return entry.errorf("%s has no field %s", t.ID, variable[1])
			}
		}
		m.Resources = append(m.Resources, resource{term{name, entry.text("description")}, entry.text("uri"), t})
	}
	return nil
}

func (m *model) expandPrompts() error {
	profiles := m.doc.at("x-profiles").keys
	for name, entry := range m.doc.at("x-prompts").children() {
		p := prompt{term: term{name, entry.text("description")}, Arguments: terms(entry.at("arguments")), Text: entry.text("text")}
		for _, argument := range p.Arguments {
			if !strings.Contains(p.Text, "{"+argument.Name+"}") {
				return entry.errorf("the prompt %s does not use {%s}", name, argument.Name)
			}
		}
		widest := 0
		for _, mention := range toolMention.FindAllStringSubmatch(p.Text, -1) {
			t := m.tool(mention[1])
			if t == nil {
				return entry.errorf("the prompt %s names %s, which is no tool", name, mention[1])
			}
			widest = max(widest, slices.Index(profiles, t.Profile))
		}
		p.Profile = profiles[widest]
		m.Prompts = append(m.Prompts, p)
	}
	return nil
}
