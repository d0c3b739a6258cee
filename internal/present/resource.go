package present

import (
	"strings"

	"godot-mcp/gen/api"
)

func (Text) ResourceGetResult(r *api.ResourceGetResult) string {
	var out lines
	out.addf("%s sha256 %s", r.Path, r.SHA256)
	out.addf("%s", strings.Join(strings.Fields(r.Type+" "+r.ClassName.Value+" "+r.UID.Value), " "))
	out.properties(" - ", r.Properties.Value, r.Summarized.Value)
	out.animations(r.Animations)
	out.subResources(r.SubResources)
	out.nextPage(r.NextCursor)
	return out.String()
}
