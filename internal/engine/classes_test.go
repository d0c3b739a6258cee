package engine

import (
	"slices"
	"testing"

	"godot-mcp/internal/classdb"
)

func TestModelIsCachedPerBuild(t *testing.T) {
	godot := realGodot(t)
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LOCALAPPDATA"} {
		t.Setenv(variable, t.TempDir())
	}
	godot.Version += ".other"
	godot.classCache().write([]byte("damaged"))
	built, err := godot.classes(t.Context())
	if err != nil || built.Version() != godot.Version || built.Class("Sprite2D").Property("texture") == nil {
		t.Fatalf("no model was built: %v", err)
	}
	godot.Path = "gone"
	if _, err := godot.classes(t.Context()); err != nil {
		t.Errorf("the model was not cached: %v", err)
	}
	godot.stamp = "rebuilt"
	if _, err := godot.classes(t.Context()); err == nil {
		t.Error("the model of another executable was used")
	}
}

func TestSurveyOutlivesACrash(t *testing.T) {
	godot := realGodot(t)
	if godot.Version != classdb.Embedded().Version() {
		t.Skip("the crash is known only of the snapshot's build")
	}
	known := needEditorWindow
	needEditorWindow = nil
	defer func() { needEditorWindow = known }()
	surveys, err := godot.surveyAll(t.Context(), []classdb.Subject{{Lineage: []string{"OccluderInstance3D"}, Saveable: true}})
	if survey := surveys["OccluderInstance3D"]; err != nil || !slices.Equal(survey.Unsafe, []string{"occluder"}) || survey.Parents == nil {
		t.Errorf("unsafe %v, %v", survey.Unsafe, err)
	}
}
