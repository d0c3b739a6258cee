package engine

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"godot-mcp/internal/classdb"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

var (
	givenStates = flag.Int("states", 120, "how many random objects TestStoresAsGiven edits")
	givenSeed   = flag.Uint64("seed", 1, "the seed of TestStoresAsGiven")
)

// The probes ran on objects outside any tree. This loads and saves real files in a real editor. After
// a change to the probes, run it with -states 5000.
func TestStoresAsGiven(t *testing.T) {
	editor, db := startEditor(t)
	classes := saveable(db)
	checked := 0
	for state := range *givenStates {
		random := randomValues{rand.New(rand.NewPCG(*givenSeed, uint64(state))), db}
		held := random.object(classes[random.IntN(len(classes))])
		if held.text = editor.settle(held.text); held.text == "" {
			continue
		}
		lines := held.lines(t)
		holds := func(name string) bool { return lines[name] != "" }
		for range 12 {
			p := random.property(held.class)
			v := random.value(p)
			if v != nil && held.class.StoresAsGiven(p, v, holds, held.parent) {
				checked++
				checkGiven(t, editor, held, p, v)
			}
		}
	}
	t.Logf("checked %d edits; the editor died of %d held states", checked, editor.deaths)
	if checked < *givenStates {
		t.Errorf("only %d edits of %d objects were said to be stored as given", checked, *givenStates)
	}
}

func checkGiven(t *testing.T, editor *editor, held object, p *classdb.Property, v variant.Value) {
	t.Helper()
	edited := held.with(p, v)
	want := edited.lines(t)
	check := func(how string, saved string) {
		if saved == "" {
			t.Errorf("%s.%s = %s: %s, the editor died\n%s", held.class.Name, p.Name, want[p.Name], how, held.text)
		} else if got := (object{text: saved}).lines(t); !maps.Equal(got, want) {
			t.Errorf("%s.%s = %s: %s, the editor saves %s\n%s", held.class.Name, p.Name, want[p.Name], how, changes(want, got), held.text)
		}
	}
	check("once loaded", editor.resave(edited.text, "", nil))
	if _, isResource := v.(variant.NewResource); !isResource {
		check("once set", editor.resave(held.text, p.Name, v))
	}
}

func changes(want, got map[string]string) (list []string) {
	both := maps.Clone(want)
	maps.Copy(both, got)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		if want[name] != got[name] {
			list = append(list, fmt.Sprintf("%s = %q for %q", name, got[name], want[name]))
		}
	}
	return list
}

func TestFresh(t *testing.T) {
	editor, db := startEditor(t)
	for _, class := range saveable(db) {
		for _, parent := range parentsOf(db, class) {
			fresh := untouched(class, parent)
			saved := editor.resave(fresh.text, "", nil)
			if saved == "" {
				t.Errorf("the editor died of an untouched %s", class.Name)
			} else if differences := changes(fresh.lines(t), object{text: saved}.lines(t)); differences != nil {
				t.Errorf("of an untouched %s the editor saves %s\n%s", class.Name, differences, fresh.text)
			}
		}
	}
}

var untestable = []string{
	"Script", "PackedScene", "GDExtension", "MissingNode", "MissingResource", // not saved under their class
	"CameraTexture", // opens a device
	"XROrigin3D",    // all share one world_scale
	"FontFile",      // saves its glyph cache
}

func saveable(db *classdb.DB) (classes []*classdb.Class) {
	for _, name := range db.ClassNames() {
		class := db.Class(name)
		other := slices.ContainsFunc(untestable, class.Is)
		if class.Instantiable && (class.Is("Node") || class.Is("Resource")) && !other {
			classes = append(classes, class)
		}
	}
	return classes
}

func parentsOf(db *classdb.DB, class *classdb.Class) []*classdb.Class {
	switch {
	case class.Is("Control"):
		return []*classdb.Class{db.Class("Node2D"), db.Class("Panel"), db.Class("VBoxContainer")}
	case class.Is("Node"):
		return []*classdb.Class{db.Class("Node")}
	}
	return []*classdb.Class{nil}
}

// object is a file whose last section is the node or the resource under test.
type object struct {
	class, parent *classdb.Class
	text          string
}

func untouched(class, parent *classdb.Class) object {
	text := fmt.Sprintf("[gd_resource type=%q format=3]\n\n[resource]\n", class.Name)
	if parent != nil {
		text = fmt.Sprintf("[gd_scene format=3]\n\n[node name=\"Root\" type=%q]\n\n[node name=\"Subject\" type=%q parent=\".\"]\n", parent.Name, class.Name)
	}
	for _, field := range class.Fresh(parent) {
		text += field.Name + " = " + variant.Text(field.Value, variant.Style{Format: 3}) + "\n"
	}
	return object{class, parent, text}
}

func (o object) lines(t *testing.T) map[string]string {
	t.Helper()
	document, err := textformat.Parse(o.text, textformat.Resource)
	if err != nil {
		t.Fatalf("%v\n%s", err, o.text)
	}
	lines := map[string]string{}
	for _, entry := range document.Last().Entries() {
		lines[entry.Key()] = entry.Raw()
	}
	return lines
}

// with writes the line where Godot would.
func (o object) with(p *classdb.Property, v variant.Value) object {
	document, _ := textformat.Parse(o.text, textformat.Resource)
	if resource, ok := v.(variant.NewResource); ok {
		id := fmt.Sprintf("%s_%d", resource.Class, len(o.text))
		section := document.NewSection("sub_resource")
		section.SetAttr("type", variant.String(resource.Class))
		section.SetAttr("id", variant.String(id))
		document.InsertAfter(document.First(), section)
		v = variant.SubRef(id)
	}
	subject := document.Last()
	subject.Delete(p.Name)
	if !p.IsDefault(v) {
		index := 0
		for i, entry := range subject.Entries() {
			if other := o.class.Property(entry.Key()); other != nil && other.Order < p.Order {
				index = i + 1
			}
		}
		subject.Insert(index, p.Name, p.AsStored(v))
	}
	o.text = string(document.Bytes())
	return o
}

// editor is a running Godot editor, started again when it dies.
type editor struct {
	surveyor
	t *testing.T
}

func startEditor(t *testing.T) (*editor, *classdb.DB) {
	t.Helper()
	t.Parallel()
	e := &editor{surveyor{godot: realGodot(t)}, t}
	t.Cleanup(e.stop)
	db, err := e.godot.classes(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return e, db
}

// resave returns what the editor saves of a file, after setting the property unless that is "". It
// returns "" if the editor died.
func (e *editor) resave(text, property string, v variant.Value) string {
	if e.private == nil {
		private, err := e.godot.startPrivate(e.t.Context(), os.DirFS("testdata"), "--editor", "--fixed-fps", "60", "--disable-crash-handler", "--script", "res://resave.gd")
		if err != nil {
			e.t.Fatal(err)
		}
		e.private, e.output = private, bufio.NewReader(private.stdout)
		if _, err := e.await("@ready", startTimeout); err != nil {
			e.t.Fatal(err)
		}
	}
	request := map[string]any{"text": []byte(text), "extension": "tres", "property": property}
	if strings.HasPrefix(text, "[gd_scene") {
		request["extension"] = "tscn"
	}
	if property != "" {
		request["value"] = []byte(variant.Text(v, variant.Style{Format: 3}))
	}
	_ = json.NewEncoder(e.private.stdin).Encode(request)
	answer, err := e.await("@saved ", stepTimeout)
	if err != nil {
		e.deaths++
		e.t.Logf("the editor died of\n%s", text)
		return ""
	}
	var saved string
	if err := json.Unmarshal([]byte(answer), &saved); err != nil {
		e.t.Fatal(err)
	}
	return saved
}

// settle returns a file that the editor would save as it is, or "" if it keeps changing this one.
func (e *editor) settle(text string) string {
	for range 3 {
		saved := e.resave(text, "", nil)
		if saved == text || saved == "" {
			return saved
		}
		text = saved
	}
	return ""
}
