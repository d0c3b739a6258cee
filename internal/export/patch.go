package export

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/bridge"
	"godot-mcp/internal/config"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/journal"
	"godot-mcp/internal/options"
	"godot-mcp/internal/project"
	"godot-mcp/internal/variant"
	"godot-mcp/internal/workspace"
)

const (
	runnableKey = "runnable"
	filterKey   = "export_filter"
	filesKey    = "export_files"
	// The server's add-on is for the editor, and Godot would pack it with the game.
	ownAddon = bridge.AddonFolder + "/*"
)

// buildNames give a new preset its export_path. %s is the game's name.
var buildNames = map[string]string{
	"Linux": "linux/%s.x86_64", "Windows Desktop": "windows/%s.exe", "macOS": "macos/%s.zip",
	"Web": "web/index%.0s.html", "Android": "android/%s.apk", "iOS": "ios/%s.ipa",
}

var unsafeInName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^\pL\pN]+`) })

// PatchPreset plans a new preset with the editor's defaults, or a change to one.
func PatchPreset(ctx context.Context, view workspace.View, in *api.ExportPresetPatchInput) (journal.Plan, error) {
	all, err := readPresets(view.Root)
	if err != nil {
		return journal.Plan{}, err
	}
	if err := journal.ExpectIfThere(presetsFile, all.sha256, in.ExpectedSha256, contract.ToolProjectFilesList); err != nil {
		return journal.Plan{}, err
	}
	catalog, err := view.Engine.Options(ctx)
	if err != nil {
		return journal.Plan{}, err
	}
	p, exists := all.named(in.Name)
	platform := platformNamed(catalog, cmp.Or(in.Platform.Value, in.Name))
	switch {
	case exists && in.Platform.Set && in.Platform.Value != p.platform() && (platform == nil || platform.Name != p.platform()):
		err = fault.Conflict("the preset %s is for %s", in.Name, p.platform()).Next("Give another name to make one for %s.", in.Platform.Value)
	case exists:
	case platform != nil:
		p, err = all.add(view.Root, in.Name, platform)
	case in.Platform.Set:
		err = unknownPlatform(catalog, in.Platform.Value)
	default:
		err = all.missing(in.Name)
	}
	if err != nil {
		return journal.Plan{}, err
	}
	notes, err := all.apply(catalog, p, in.Options.Value)
	if err != nil {
		return journal.Plan{}, fault.At(err, "options")
	}
	change := journal.Change{Path: presetsFile, Expected: all.sha256, Data: all.document.Bytes()}
	return journal.Plan{Subject: presetsFile, Changes: []journal.Change{change}, Report: api.WriteResult{Notes: notes}}, nil
}

// platformNamed takes any case, and the first word alone.
func platformNamed(catalog *options.Catalog, name string) *options.Group {
	for i, platform := range catalog.Platforms() {
		if first, _, _ := strings.Cut(platform.Name, " "); strings.EqualFold(platform.Name, name) || strings.EqualFold(first, name) {
			return &catalog.Platforms()[i]
		}
	}
	return nil
}

func unknownPlatform(catalog *options.Catalog, name string) error {
	var names []string
	for _, platform := range catalog.Platforms() {
		names = append(names, platform.Name)
	}
	return fault.Invalid("there is no platform %q", name).Next("The platforms are: %s.", strings.Join(names, ", ")).Suggest(name, names)
}

func (all *presets) add(root *project.Root, name string, platform *options.Group) (preset, error) {
	game, err := config.OpenSettings(root)
	if err != nil {
		return preset{}, err
	}
	p := preset{config.EnsureSection(all.document, all.nextName())}
	platform.Fields.Fill(p.Section)
	platform.Options.Fill(all.optionsOf(p))
	p.Set(nameKey, variant.String(name))
	p.Set(runnableKey, variant.Bool(!slices.ContainsFunc(all.list, func(other preset) bool { return other.platform() == platform.Name })))
	p.Set("exclude_filter", variant.String(ownAddon))
	if pattern, ok := buildNames[platform.Name]; ok {
		title := strings.Trim(unsafeInName().ReplaceAllString(strings.ToLower(game.Text("application/config/name")), "_"), "_")
		p.Set(pathKey, variant.String("build/"+fmt.Sprintf(pattern, cmp.Or(title, "game"))))
	}
	all.list = append(all.list, p)
	return p, nil
}

// fieldsOf adds what a new preset does not show of its own keys.
func fieldsOf(platform *options.Group) options.List {
	fields := slices.Clone(platform.Fields)
	at := fields.Index(filterKey)
	return slices.Replace(fields, at, at+1,
		&options.Option{Name: filterKey, Type: contract.TypeString, DefaultText: fields[at].DefaultText, Hint: options.HintEnum, HintText: "all_resources,scenes,resources,exclude,customized"},
		&options.Option{Name: "customized_files", Type: contract.TypeDictionary},
		&options.Option{Name: filesKey, Type: contract.TypePackedStringArray},
	)
}

func (all *presets) apply(catalog *options.Catalog, p preset, values api.Properties) ([]string, error) {
	fields, known := fieldsOf(&catalog.Platforms()[0]), options.List(nil)
	if platform := catalog.Platform(p.platform()); platform != nil {
		known = platform.Options
	}
	own, others := api.Properties{}, api.Properties{}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		switch {
		case catalog.IsSecret(name):
			return nil, fault.Denied("%s is a credential, and the journal would keep it", name).
				Next("Set it in the editor's Export dialog, or give the server Godot's environment variable for it, such as GODOT_ANDROID_KEYSTORE_RELEASE_PASSWORD.")
		case name == platformKey:
			return nil, fault.Invalid("a preset's platform cannot change").Next("Make another preset.")
		case strings.Contains(name, "/") || known.Find(name) != nil:
			others[name] = values[name]
		case fields.Find(name) == nil && p.Get(name) == nil:
			return nil, fault.Invalid("a preset has no key %q", name).
				Next("Its own keys are %s, and its platform's have a slash.", fault.Listed(fields.Names())).Suggest(name, append(fields.Names(), known.Names()...))
		default:
			own[name] = values[name]
		}
	}
	name := p.text(nameKey)
	if _, err := fields.Apply(p.Section, "a preset", own); err != nil {
		return nil, err
	}
	if renamed := p.text(nameKey); renamed != name && (renamed == "" || slices.ContainsFunc(all.list, func(other preset) bool { return other != p && other.text(nameKey) == renamed })) {
		return nil, fault.Conflict("the name %q is empty or taken", renamed).Next("Choose another.")
	}
	if filter := p.text(filterKey); p.Get(filesKey) == nil && slices.Contains([]string{"scenes", "resources", "exclude"}, filter) {
		return nil, fault.Invalid("%s %s needs %s", filterKey, filter, filesKey).Next("Give the res:// paths as a %s.", contract.TypePackedStringArray)
	}
	if len(others) == 0 {
		return nil, nil
	}
	return known.Apply(all.optionsOf(p), "the platform "+p.platform(), others)
}
