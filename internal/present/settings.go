package present

import (
	"cmp"
	"fmt"
	"strings"

	"godot-mcp/gen/api"
)

func (Text) ProjectSettingsGetResult(r *api.ProjectSettingsGetResult) string {
	var out lines
	out.addf("%s sha256 %s", r.Path, r.SHA256)
	if r.MainScene.Set {
		out.addf("main scene %s", r.MainScene.Value)
	}
	for _, autoload := range r.Autoloads {
		out.addf("autoload %s %s%s", autoload.Name, autoload.Path, remark(!autoload.Global, "not global"))
	}
	for _, action := range r.InputActions {
		out.addf("action %s, deadzone %v: %s%s", action.Name, action.Deadzone, cmp.Or(strings.Join(action.Events, " "), "no events"),
			remark(action.IsDefault.Set && action.IsDefault.Value, "default"))
	}
	out.optionValues("", r.Settings)
	out.notes("", r.Notes)
	out.nextPage(r.NextCursor)
	return out.String()
}

func (l *lines) optionValues(indent string, values []api.OptionValue) {
	for _, v := range values {
		l.addf("%s%s = %s%s%s%s", indent, v.Name, v.Summary.Or(string(v.Value)), remark(v.IsDefault.Value, "default"),
			remark(v.Default != nil, fmt.Sprintf("default %s", v.Default)), remark(v.Takes.Set, v.Takes.Value))
	}
}
