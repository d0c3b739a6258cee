package classdb

import (
	"slices"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/variant"
)

func TestClasses(t *testing.T) {
	db := Embedded()
	for name, want := range map[string]bool{"Sprite2D": true, "CircleShape2D": true, "CanvasItem": false, "EditorPlugin": false} {
		if got := db.Class(name).Instantiable; got != want {
			t.Errorf("%s: Instantiable = %v", name, got)
		}
	}
	for _, name := range []string{"", "sprite2d", "Sprite2D ", GlobalScope} {
		if db.Class(name) != nil || slices.Contains(db.ClassNames(), name) {
			t.Errorf("%q is a class", name)
		}
	}
	button := db.Class("Button")
	if !button.Is("CanvasItem") || button.Is("Node2D") {
		t.Error("Button has the wrong ancestors")
	}
	if !button.Signal("pressed") || !button.Signal("ready") || button.Signal("press") || !slices.Contains(button.SignalNames(), "resized") {
		t.Error("Button has the wrong signals")
	}
	if !button.Method("queue_free") || !button.Method("free") || !button.Method("_ready") || button.Method("queue") {
		t.Error("Button has the wrong methods")
	}
}

func TestConstants(t *testing.T) {
	db := Embedded()
	for name, want := range map[string]int64{
		"KEY_A": 65, "Key.KEY_A": 65, "Variant.Type.TYPE_INT": 2, "Control.PRESET_CENTER": 8,
		"Label.PRESET_CENTER": 8, "Control.LayoutPreset.PRESET_CENTER": 8, "Node.NOTIFICATION_READY": 13,
	} {
		if got, ok := db.Constant(name); !ok || got != want {
			t.Errorf("%s = %d, %v", name, got, ok)
		}
	}
	for _, name := range []string{"", "PRESET_CENTER", "Node.PRESET_CENTER", "Node.KEY_A", "Side.KEY_A", "Control"} {
		if _, ok := db.Constant(name); ok {
			t.Errorf("%q is a constant", name)
		}
	}
	for name, want := range map[string]int64{"PRESET_CENTER": 8, "KEY_A": 65, "TextServer.AUTOWRAP_WORD": 2} {
		if got, ok := db.Class("Label").Constant(name); !ok || got != want {
			t.Errorf("in a Label, %s = %d, %v", name, got, ok)
		}
	}
}

func property(t *testing.T, path string) (*Class, *Property) {
	t.Helper()
	className, name, _ := strings.Cut(path, ".")
	class := Embedded().Class(className)
	if class == nil || class.Property(name) == nil {
		t.Fatalf("there is no %s", path)
	}
	return class, class.Property(name)
}

func TestProperties(t *testing.T) {
	db := Embedded()
	for path, holds := range map[string]func(*Property) bool{
		"Node2D.rotation_degrees":    func(p *Property) bool { return !p.Stored && !p.ReadOnly },
		"Timer.time_left":            func(p *Property) bool { return p.ReadOnly },
		"Control.mouse_filter":       func(p *Property) bool { return p.Default == variant.Int(0) },
		"Label.mouse_filter":         func(p *Property) bool { return p.Default == variant.Int(2) },
		"Label.theme_type_variation": func(p *Property) bool { return p.Type == contract.TypeStringName },
		"Label.horizontal_alignment": func(p *Property) bool { return p.Enum[1] == EnumValue{"HORIZONTAL_ALIGNMENT_CENTER", 1} },
		"Label.anchors_preset":       func(p *Property) bool { return slices.Contains(p.Enum, EnumValue{"PRESET_FULL_RECT", 15}) },
		"Label.size_flags_vertical":  func(p *Property) bool { return p.Flags && slices.Contains(p.Enum, EnumValue{"SIZE_EXPAND_FILL", 3}) },
		"Control.shortcut_context":   func(p *Property) bool { return p.Type == contract.TypeNode },
		"CodeEdit.delimiter_strings": func(p *Property) bool { return p.Type == contract.TypeArray },
		"Font.fallbacks":             func(p *Property) bool { return p.Element.Name == "Font" },
		"Sprite2D.texture": func(p *Property) bool {
			return p.Default == variant.Nil{} && p.Takes(db.Class("AtlasTexture")) && !p.Takes(db.Class("BoxMesh"))
		},
		"PointLight2D.texture":                   func(p *Property) bool { return !p.Takes(db.Class("AtlasTexture")) },
		"Label.theme_override_colors/font_color": func(p *Property) bool { return p.Stored && p.Default == nil },
		"CameraTexture.camera_is_active":         func(p *Property) bool { return p.Unsafe },
		"Node2D.rotation":                        func(p *Property) bool { return p.AsStored(variant.Float(0.123456789)) == variant.Float(0.12345679) },
		"Timer.wait_time":                        func(p *Property) bool { return p.AsStored(variant.Float(0.123456789)) == variant.Float(0.123456789) },
	} {
		if _, p := property(t, path); !holds(p) {
			t.Errorf("%s is %+v", path, *p)
		}
	}
}

func TestEveryClassDecodes(t *testing.T) {
	db, err := Decode([]byte(snapshot))
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range db.ClassNames() {
		class := db.Class(name)
		for _, record := range class.record.Properties {
			if p := class.Property(record.Name); record.Default != "" && p.Default == nil || record.Enum != "" && p.Enum == nil {
				t.Errorf("%s.%s lost part of %+v", name, record.Name, record)
			}
		}
	}
}

func TestDecodeRefusesDamage(t *testing.T) {
	for name, model := range map[string]string{
		"empty":          "",
		"cut short":      snapshot[:len(snapshot)/2],
		"changed":        strings.Replace(snapshot, "Sprite2D", "Sprite4D", 1),
		"another format": strings.Replace(snapshot, "godot-mcp-classes ", "godot-mcp-classes 9", 1),
	} {
		if _, err := Decode([]byte(model)); err == nil {
			t.Errorf("a model that is %s was decoded", name)
		}
	}
}

func BenchmarkFirstLookup(b *testing.B) {
	for b.Loop() {
		open(snapshot).Class("Sprite2D").Property("position")
	}
}
