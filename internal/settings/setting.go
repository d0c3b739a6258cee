package settings

import (
	"path"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/options"
	"godot-mcp/internal/project"
	"godot-mcp/internal/variant"
)

const mainSceneSetting = "application/run/main_scene"

// undeclaredTypes are the types that Godot reads, by prefix, where it declares none or another.
var undeclaredTypes = map[string]contract.ValueType{
	"global_group/":      contract.TypeString,
	"shader_globals/":    contract.TypeDictionary,
	"importer_defaults/": contract.TypeDictionary,
	"internationalization/locale/translation_remaps": contract.TypeDictionary,
}

func (e *editor) setSetting(op *api.SetSetting) error {
	if err := e.checkName(op.Name, op.Custom.Value); err != nil {
		return err
	}
	given, err := variant.FromJSON(op.Value)
	if err != nil {
		return fault.At(err, "value")
	}
	if _, isNil := given.(variant.Nil); isNil {
		return fault.Invalid("Godot keeps no setting whose value is Nil").Next("Remove it with %s.", api.ClearSettingSettingsOperation)
	}
	option := e.optionFor(op.Name, op.Custom.Value)
	value, note, err := option.Accept(given)
	if text, isText := value.(variant.String); isText && option != nil && option.Hint == options.HintFile && text != "" && !variant.Equal(value, option.Default()) {
		value, err = e.fileFor(op.Name, option, string(text))
	}
	if err != nil {
		return fault.At(err, "%s", op.Name)
	}
	if note != "" {
		e.notef("%s", note)
	}
	if own := e.Catalog.Setting(op.Name); own != nil && e.dropsDefaults && variant.Equal(value, own.Default()) {
		e.notef("That is the default of %s, for which Godot saves no line.", op.Name)
		e.Clear(op.Name)
		return nil
	}
	e.Set(op.Name, value)
	return nil
}

// optionFor returns what a value is checked against, or nil. With custom only the type counts, since
// extensions add choices, such as a physics engine.
func (e *editor) optionFor(name string, custom bool) *options.Option {
	for prefix, valueType := range undeclaredTypes {
		if strings.HasPrefix(name, prefix) {
			return &options.Option{Name: name, Type: valueType}
		}
	}
	option := e.Catalog.Declaring(name)
	if option != nil && custom {
		return &options.Option{Name: name, Type: option.Type}
	}
	return option
}

func (e *editor) setMainScene(given string) error {
	value, err := e.fileFor(mainSceneSetting, e.Catalog.Setting(mainSceneSetting), given)
	if err == nil {
		e.Set(mainSceneSetting, value)
	}
	return err
}

// fileFor returns the value that makes a setting name a file, which must exist and be of its kind.
func (e *editor) fileFor(name string, option *options.Option, given string) (variant.Value, error) {
	p, err := e.existing(given)
	if err != nil {
		return nil, err
	}
	matches := func(pattern string) bool {
		ok, _ := path.Match(strings.TrimSpace(pattern), "a"+p.Ext())
		return ok
	}
	if option.HintText != "" && !slices.ContainsFunc(strings.Split(option.HintText, ","), matches) {
		return nil, fault.Invalid("%s is not of the right kind", p).Next("Give %s.", option.Takes())
	}
	return variant.String(e.reference(e.Text(name), given, p)), nil
}

func (e *editor) existing(given string) (project.Path, error) {
	p, err := e.Root.Resolve(given)
	if err != nil {
		return "", err
	}
	if info, err := e.Root.Stat(p); err != nil || info.IsDir() {
		return "", e.Root.Missing(p)
	}
	return p, nil
}

// reference spells a file for a setting that holds old. A UID is written only if one was given: Godot
// cannot resolve it until the editor has scanned the file.
func (e *editor) reference(old, given string, p project.Path) string {
	if strings.HasPrefix(given, "uid://") {
		return given
	}
	if held, err := e.Root.Resolve(old); err == nil && held == p {
		return old
	}
	return p.String()
}

func (e *editor) clearSetting(name string) error {
	if name == versionKey {
		return fault.Invalid("%s is the file's format, not a setting", name)
	}
	if !e.Has(name) && e.Catalog.Setting(name) == nil {
		return fault.NotFound("there is no setting %q", name).Next("List them with %s.", contract.ToolProjectSettingsGet).Suggest(name, e.knownNames())
	}
	e.Clear(name)
	return nil
}

func (e *editor) knownNames() []string { return append(e.Catalog.Settings().Names(), e.Names("")...) }
