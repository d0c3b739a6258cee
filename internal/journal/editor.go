package journal

import (
	"context"
	"errors"

	"godot-mcp/gen/api"
)

var (
	// ErrUnanswered is wrapped by the error of an errand that was sent and may have been carried out.
	ErrUnanswered = errors.New("the editor was asked, and no answer came")
	// ErrEditorGone says that an editor has ended, so nothing that it was asked can still happen.
	ErrEditorGone = errors.New("the editor has gone")
)

// Editor is the person's open editors, as every write has to reckon with them.
type Editor interface {
	// Guard refuses changes to files that an editor holds, or may hold.
	Guard(ctx context.Context, changes []api.FileChange) error
	// TakeUp has the editors replace their copies of the changed files.
	TakeUp(ctx context.Context, changes []api.FileChange)
	// Await gives the editors that are alive some time to connect.
	Await(ctx context.Context)
	// Receipt asks an editor what came of an errand. With no receipt and no error, nothing did.
	Receipt(session, token string) (*api.EditorReceipt, error)
}

// SetEditor must be called before the journal is used.
func (j *Journal) SetEditor(editor Editor) { j.editor = editor }

// Reconcile settles what waited for an editor's receipt. It is for when one has connected.
func (j *Journal) Reconcile(ctx context.Context) {
	if j.enter(ctx) != nil {
		return
	}
	defer j.leave()
	if j.home != nil && j.home.usable() {
		_, _ = j.home.settle() // the next write meets the same trouble, and explains it
	}
}

type noEditor struct{}

func (noEditor) Guard(context.Context, []api.FileChange) error      { return nil }
func (noEditor) TakeUp(context.Context, []api.FileChange)           {}
func (noEditor) Await(context.Context)                              {}
func (noEditor) Receipt(string, string) (*api.EditorReceipt, error) { return nil, ErrEditorGone }
