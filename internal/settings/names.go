package settings

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/config"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/options"
)

const (
	versionKey   = "config_version"
	customAdvice = "If it is meant as it is, add custom: true."
	// A name this few edits from one of the engine's is a slip, in whatever section.
	slipDistance = 2
	mostAlike    = 3
)

// ownOperations are the settings that only their own operation writes in a form that Godot can use.
var ownOperations = map[string]api.SettingsOperationType{
	autoloadPrefix:        api.SetAutoloadSettingsOperation,
	actionPrefix:          api.SetActionSettingsOperation,
	config.PluginsSetting: api.SetPluginSettingsOperation,
}

// featureTags are those that Godot itself may have. An export preset can add others.
var featureTags = strings.Fields(`android bsd linux linuxbsd macos ios visionos windows web mobile pc
	web_android web_ios web_linuxbsd web_macos web_windows debug release editor editor_hint editor_runtime
	embedded_in_editor template template_debug template_release double single 64 32 x86_64 x86_32 x86 arm64
	arm32 arm rv64 riscv ppc64 ppc32 ppc wasm64 wasm32 wasm loongarch64 threads nothreads etc etc2 astc s3tc
	bptc movie shader_baker dedicated_server dotnet simulator`)

// lateSettings are the engine's, though it defines them only once they are used.
var lateSettings = []string{
	"application/config/tags",
	"internationalization/locale/locale_filter_mode",
	"internationalization/locale/language_filter",
	"internationalization/locale/script_filter",
	"internationalization/locale/country_filter",
}

func (e *editor) checkName(name string, custom bool) error {
	for prefix, op := range ownOperations {
		if strings.HasPrefix(name, prefix) {
			return fault.Invalid("%s has an operation of its own", name).Next("Use %s.", op)
		}
	}
	if e.Has(name) && name != versionKey || e.Catalog.Setting(name) != nil || slices.Contains(lateSettings, name) {
		return nil
	}
	base, features, overrides := strings.Cut(name, ".")
	section, _, hasSection := strings.Cut(base, "/")
	if !hasSection || slices.Contains(strings.Split(base, "/"), "") || strings.ContainsFunc(name, unicode.IsControl) ||
		strings.ContainsAny(section, `[]\"=;`) || strings.TrimSpace(strings.TrimPrefix(section, "\uFEFF")) != section {
		return fault.Invalid("%q is not the whole name of a setting", name).
			Next("Give the section too, as in application/config/name or game/lives.").Suggest(name, e.Catalog.Settings().Names())
	}
	if custom {
		return nil
	}
	if !e.Has(base) && e.Catalog.Setting(base) == nil {
		return e.checkCustom(section, base)
	}
	if overrides {
		return e.checkFeatures(features)
	}
	return nil
}

// checkCustom refuses a name that is likelier a slip than the project's own.
func (e *editor) checkCustom(section, name string) error {
	lower := strings.ToLower(name)
	suspect := slices.ContainsFunc(e.Catalog.Settings(), func(known *options.Option) bool {
		knownSection, rest, _ := strings.Cut(known.Name, "/")
		if strings.EqualFold(knownSection, section) || lower == rest {
			return true
		}
		// Counting edits is slow, and a slip leaves one end of the name as it was.
		longer := len(lower) - len(known.Name)
		return max(longer, -longer) <= slipDistance && (lower[0] == known.Name[0] || strings.HasSuffix(lower, rest)) &&
			levenshtein.ComputeDistance(lower, known.Name) <= slipDistance
	})
	if !suspect {
		return nil
	}
	problem := fault.Invalid("Godot %s has no setting %q", e.Catalog.Version, name).
		Next("Find a setting with %s and search. %s", contract.ToolProjectSettingsGet, customAdvice)
	names := e.Catalog.Settings().Names()
	if alike := withLastWordOf(name, names); len(alike) > 0 {
		return problem.Next("Did you mean %s? %s", strings.Join(alike[:min(len(alike), mostAlike)], ", "), problem.Advice)
	}
	return problem.Suggest(name, names)
}

// withLastWordOf serves where a name is remembered from another version, and is many edits away.
func withLastWordOf(name string, names []string) []string {
	last := path.Base(name)
	alike := slices.DeleteFunc(slices.Clone(names), func(known string) bool { return !strings.Contains(path.Base(known), last) })
	slices.SortStableFunc(alike, func(a, b string) int {
		return levenshtein.ComputeDistance(name, a) - levenshtein.ComputeDistance(name, b)
	})
	return alike
}

func (e *editor) checkFeatures(features string) error {
	for tag := range strings.SplitSeq(features, ".") {
		if !slices.Contains(featureTags, tag) {
			return fault.Invalid("Godot has no feature tag %q", tag).Next("An export preset can add tags. "+customAdvice).Suggest(tag, featureTags)
		}
	}
	return nil
}
