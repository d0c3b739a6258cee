package present

import (
	"strings"

	"godot-mcp/gen/api"
)

var importStates = map[api.ImportStatusState]string{
	api.ImportStatusStatePending:  "import pending (the editor's next scan, a game's start or an export does it)",
	api.ImportStatusStateImported: "imported",
	api.ImportStatusStateFailed:   "import failed (Godot tries again once the file or its options are changed here)",
}

func (Text) AssetStatusResult(r *api.AssetStatusResult) string {
	var out lines
	if r.Exists {
		out.addf("%s sha256 %s", r.Path, r.SHA256.Value)
		out.addf("%d bytes%s", r.Size.Value, remark(r.UID.Set, r.UID.Value))
	} else {
		out.addf("%s does not exist yet.", r.Path)
	}
	if r.Width.Set {
		out.addf("%dx%d pixels", r.Width.Value, r.Height.Value)
	}
	if upload, ok := r.Upload.Get(); ok {
		out.addf("upload of sha256 %s: %d of %d bytes have come, and are kept until %s. Go on at offset %d.",
			upload.SHA256, upload.Received, upload.Size, upload.Expires, upload.NextOffset)
	}
	if status, ok := r.Import.Get(); ok {
		out.addf("%s, importer %s%s", importStates[status.State], status.Importer, remark(status.Type.Set, status.Type.Value))
		if status.SHA256.Set {
			out.addf("%s.import sha256 %s", r.Path, status.SHA256.Value)
		}
		out.optionValues(" - ", status.Options)
		out.omitted(status.OmittedOptions, "options")
		if len(status.OtherImporters) > 0 {
			out.addf("other importers: %s", strings.Join(status.OtherImporters, ", "))
		}
	}
	out.notes("", r.Notes)
	return out.String()
}
