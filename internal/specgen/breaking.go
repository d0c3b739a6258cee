package specgen

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

// CheckVersions compares a schema bundle with the last published one. It fails for each change that
// would break a client or an installed add-on, unless the version that covers it has been raised.
func CheckVersions(published, current []byte) error {
	before, err := parse(published, "published.json")
	if err != nil {
		return err
	}
	after, err := parse(current, "../gen/schema.json")
	if err != nil {
		return err
	}
	contract := func(bundle *object) string { return "v" + bundle.at("properties", "contractVersion").text("const") }
	bridge := func(bundle *object) int { return field[int](bundle.at("properties", "bridgeVersion"), "const") }
	if semver.Compare(contract(after), contract(before)) < 0 || bridge(after) < bridge(before) {
		return errors.New("a version in spec/openapi.yaml is lower than the published one")
	}
	var problems []error
	if semver.Major(contract(after)) == semver.Major(contract(before)) {
		problems = append(problems, newComparison(before, after).tools().err("the major part of info.version"))
	}
	if bridge(after) == bridge(before) {
		problems = append(problems, newComparison(before, after).bridge().err("x-bridge-version"))
	}
	return errors.Join(problems...)
}

// direction says who reads a value.
type direction bool

const (
	// The new side reads what the old one wrote, so it must accept all that was accepted.
	inbound direction = true
	// The old side reads, so all that was promised must hold. It ignores new fields, names and cases.
	outbound direction = false
)

type comparison struct {
	before, after *object
	seen          map[visit]bool
	breaks        []string
}

type visit struct {
	before, after *object
	direction
}

func newComparison(before, after *object) *comparison {
	return &comparison{before: before, after: after, seen: map[visit]bool{}}
}

func (c *comparison) note(place, format string, args ...any) {
	c.breaks = append(c.breaks, place+": "+fmt.Sprintf(format, args...))
}

func (c *comparison) err(version string) error {
	if len(c.breaks) == 0 {
		return nil
	}
	return fmt.Errorf("undo these breaking changes, or raise %s in spec/openapi.yaml:\n  %s", version, strings.Join(slices.Compact(c.breaks), "\n  "))
}

// each visits the entries of an index, and notes those that have gone.
func (c *comparison) each(index string, compare func(name string, before, after *object)) {
	for name, before := range c.before.at("properties", index, "properties").children() {
		if after := c.after.at("properties", index, "properties", name); after == nil {
			c.note(name, "was removed")
		} else {
			compare(name, before, after)
		}
	}
}

func (c *comparison) tools() *comparison {
	c.each("tools", func(name string, before, after *object) {
		before, after = before.at("properties"), after.at("properties")
		for _, fact := range []string{"toolset", "safety", "profile"} {
			c.schema(name+" "+fact, before.at(fact), after.at(fact), inbound)
		}
		if floor := after.at("godot").text("const"); semver.Compare("v"+floor, "v"+before.at("godot").text("const")) > 0 {
			c.note(name, "now needs Godot %s", floor)
		}
		c.schema(name+" input", before.at("input"), after.at("input"), inbound)
		c.schema(name+" result", before.at("result"), after.at("result"), outbound)
	})
	for _, name := range []string{"errorCode", "reason"} {
		c.schema(name, c.before.at("properties", name), c.after.at("properties", name), inbound)
	}
	return c
}

// bridge looks both ways, since either the server or the add-on may be the older.
func (c *comparison) bridge() *comparison {
	for _, index := range []string{"commands", "envelopes"} {
		c.each(index, func(name string, before, after *object) {
			c.schema(name, before, after, inbound)
			c.schema(name, before, after, outbound)
		})
	}
	return c
}

func (c *comparison) schema(place string, before, after *object, way direction) {
	if c.seen[visit{before, after, way}] {
		return
	}
	c.seen[visit{before, after, way}] = true
	was, is := forms(c.before, before), forms(c.after, after)
	if is[anyForm] != nil && way == inbound || was[anyForm] != nil && way == outbound {
		return
	}
	for _, key := range slices.Sorted(maps.Keys(was)) {
		if is[key] != nil {
			c.form(place, was[key], is[key], way)
		} else if way == inbound {
			c.note(place, "no longer takes %s", key)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(is)) {
		if way == outbound && was[key] == nil && !strings.Contains(key, "=") {
			c.note(place, "may now be %s", key)
		}
	}
}

const anyForm = "anything"

// forms lists the choices of a schema by what tells them apart: a tag, else the JSON type.
func forms(bundle, schema *object) map[string]*object {
	for schema.has("$ref") {
		schema = bundle.at("$defs", strings.TrimPrefix(schema.text("$ref"), defsPrefix))
	}
	all := map[string]*object{}
	for _, choice := range slices.Concat(schema.list("oneOf"), schema.list("anyOf")) {
		maps.Copy(all, forms(bundle, choice.(*object)))
	}
	if len(all) > 0 {
		return all
	}
	key := strings.Replace(cmp.Or(schema.text("type"), anyForm), "integer", "number", 1)
	if schema.has("const") {
		key = compact(schema.get("const"))
	}
	for name, property := range schema.at("properties").children() {
		if property.has("const") {
			key = name + "=" + compact(property.get("const"))
		}
	}
	return map[string]*object{key: cmp.Or(schema, obj())}
}

func (c *comparison) form(place string, before, after *object, way direction) {
	writer, reader := before, after
	if way == outbound {
		writer, reader = after, before
	}
	for _, keyword := range stricter(reader, writer) {
		c.note(place, "%s changed from %s to %s", keyword, compact(before.get(keyword)), compact(after.get(keyword)))
	}
	for _, name := range reader.list("required") {
		if !slices.Contains(writer.list("required"), name) {
			c.note(place, "whether %s is required has changed", name)
		}
	}
	if way == inbound && after.has("enum") && (!before.has("enum") || !isSubset(before.list("enum"), after.list("enum"))) {
		c.note(place, "now takes only %s", compact(after.get("enum")))
	}
	if way == inbound && after.get("additionalProperties") == false && before.get("additionalProperties") != false {
		c.note(place, "no longer takes other fields")
	}
	for name, property := range before.at("properties").children() {
		if now := after.at("properties", name); now == nil {
			c.note(place+"."+name, "was removed")
		} else {
			c.schema(place+"."+name, property, now, way)
		}
	}
	for _, key := range []string{"items", "additionalProperties"} {
		if reader.at(key) != nil {
			c.schema(place+"[]", before.at(key), after.at(key), way)
		}
	}
}

// stricter lists the keywords by which a reader refuses some of what a writer may send.
func stricter(reader, writer *object) (keywords []string) {
	for _, keyword := range reader.keys {
		bound, limit := number(reader.get(keyword)), number(writer.get(keyword))
		lower, upper := strings.Contains(strings.ToLower(keyword), "min"), strings.Contains(strings.ToLower(keyword), "max")
		switch {
		case lower && (!writer.has(keyword) || bound > limit),
			upper && (!writer.has(keyword) || bound < limit),
			keyword == "pattern" && reader.text(keyword) != writer.text(keyword),
			keyword == "type" && reader.text(keyword) == "integer" && writer.text(keyword) == "number":
			keywords = append(keywords, keyword)
		}
	}
	return keywords
}

func number(value any) float64 {
	if whole, ok := value.(int); ok {
		return float64(whole)
	}
	fraction, _ := value.(float64)
	return fraction
}

func isSubset(part, whole []any) bool {
	return !slices.ContainsFunc(part, func(item any) bool { return !slices.Contains(whole, item) })
}
