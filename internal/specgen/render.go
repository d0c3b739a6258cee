package specgen

import (
	"bytes"
	"embed"
	"fmt"
	"go/format"
	"path"
	"slices"
	"strconv"
	"strings"
	"text/template"
)

//go:embed templates
var templates embed.FS

// outputs maps each template to the file that it renders.
var outputs = map[string]string{
	"contract.go.tmpl":   "gen/contract/contract_gen.go",
	"handler.go.tmpl":    "gen/api/handler_gen.go",
	"tools.go.tmpl":      "gen/registry/tools_gen.go",
	"validators.go.tmpl": "gen/registry/validators_gen.go",
	"offers.go.tmpl":     "gen/registry/offers_gen.go",
	"published.go.tmpl":  "gen/published_gen.go",
	"tools.md.tmpl":      "docs/tools.md",
	"contract.gd.tmpl":   "addon/gen/contract.gd",
	"codec.gd.tmpl":      "addon/gen/codec.gd",
	"commands.gd.tmpl":   "addon/gen/commands.gd",
}

var functions = template.FuncMap{
	"pascal": pascal,
	"lower":  strings.ToLower,
	"upper":  strings.ToUpper,
	"snake":  snake,
	"cell":   strings.NewReplacer("|", `\|`, "\n", " ").Replace,
	"literal": func(text string) string {
		if strconv.CanBackquote(text) && strings.Contains(text, `"`) {
			return "`" + text + "`"
		}
		return strconv.Quote(text)
	},
}

func (m *model) render(files Files) error {
	all, err := template.New("").Funcs(functions).ParseFS(templates, "templates/*")
	if err != nil {
		return err
	}
	for name, output := range outputs {
		var text bytes.Buffer
		if err := all.ExecuteTemplate(&text, name, m); err != nil {
			return err
		}
		files[output] = text.Bytes()
		if path.Ext(output) == ".go" {
			if files[output], err = format.Source(text.Bytes()); err != nil {
				return fmt.Errorf("%s: %w", output, err)
			}
		}
	}
	files["gen/schema.json"] = encode(m.bundle(), "  ")
	files["gen/openapi.json"] = encode(m.doc, "  ")
	return nil
}

// Results lists the tools' result types, each once.
func (m *model) Results() []string { return results(m.Tools) }

// Presented lists the result types that handlers return.
func (m *model) Presented() []string {
	return results(slices.DeleteFunc(slices.Clone(m.Tools), func(t *tool) bool { return !t.Handled() }))
}

func results(tools []*tool) []string {
	var names []string
	for _, t := range tools {
		names = append(names, t.Result)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
