package present

import (
	"strings"

	"godot-mcp/gen/api"
)

func (Text) WriteResult(r *api.WriteResult) string {
	var out lines
	switch {
	case r.DryRun.Value:
		out.addf("Dry run: nothing was written.")
	case r.Replayed.Value:
		out.addf("Replayed: %s was made earlier under idempotencyId %s, and nothing was written now.", r.TransactionId.Or("this call"), r.IdempotencyId)
	case len(r.Files) == 0 && r.Editor.Set:
		out.addf("Done in the editor, and no file changed (idempotencyId %s).", r.IdempotencyId)
	case len(r.Files) == 0:
		out.addf("No file changed (idempotencyId %s).", r.IdempotencyId)
	default:
		out.addf("Saved as %s (idempotencyId %s).", r.TransactionId.Value, r.IdempotencyId)
	}
	named := !r.SHA256.Set
	for _, file := range r.Files {
		out.fileChange("", file)
		named = named || file.SHA256 == r.SHA256
	}
	out.omitted(r.OmittedFiles, "files")
	if !named {
		out.addf("sha256 %s", r.SHA256.Value)
	}
	if r.Editor.Set {
		out.receipt(&r.Editor.Value)
	}
	out.verdicts(r)
	out.notes("", r.Notes)
	out.omitted(r.OmittedNotes, "notes")
	out.WriteString(r.Diff)
	return out.String()
}

func (l *lines) fileChange(indent string, file api.FileChange) {
	words := []string{string(file.Change), file.Path}
	if file.From.Set {
		words = []string{string(file.Change), file.From.Value, "to", file.Path}
	}
	if file.SHA256.Set {
		words = append(words, "sha256", file.SHA256.Value)
	}
	l.addf("%s%s", indent, strings.Join(words, " "))
}

func (l *lines) verdicts(r *api.WriteResult) {
	for _, verdict := range r.Verdicts {
		outcome := "persists"
		if !verdict.Persists {
			outcome = "refused (" + verdict.Reason.Value + "). " + verdict.Remedy.Value
		}
		l.addf("operations[%d] %s: %s", verdict.Index, strings.TrimSpace(verdict.Op+" "+verdict.Node.Value), outcome)
		l.properties("  stored ", verdict.Stored.Value, nil)
		l.notes("  ", verdict.Notes)
	}
	l.omitted(r.OmittedVerdicts, "operations")
}

func (Text) JournalListResult(r *api.JournalListResult) string {
	var out lines
	if len(r.Transactions) == 0 {
		out.addf("No transactions.")
	}
	for _, tx := range r.Transactions {
		reverts := when(tx.Reverts.Set, " of "+tx.Reverts.Value)
		out.addf("%s %s %s %s%s (idempotencyId %s)", tx.TransactionId, tx.Time, tx.State, tx.Tool, reverts, tx.IdempotencyId)
		for _, file := range tx.Files {
			out.fileChange("  ", file)
		}
		out.omitted(tx.OmittedFiles, "files")
	}
	out.notes("", r.Notes)
	out.nextPage(r.NextCursor)
	return out.String()
}
