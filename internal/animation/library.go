package animation

import (
	"cmp"
	"slices"
	"strings"

	"godot-mcp/gen/api"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/variant"
)

const (
	// Until 4.6 a player had one dictionary of libraries. Since then each has a line.
	librariesDictionary = "libraries"
	libraryPrefix       = "libraries/"
	libraryData         = "_data"
	reservedInNames     = "/:,["
)

// shelf is a library as a player refers to it.
type shelf struct {
	name string
	file *resource.File
	ref  variant.Value
}

func shelvesOf(player *resource.Object) []shelf {
	var shelves []shelf
	add := func(s shelf) {
		if !slices.ContainsFunc(shelves, func(known shelf) bool { return known.name == s.name }) {
			shelves = append(shelves, s)
		}
	}
	for _, layer := range player.Layers() {
		for _, entry := range layer.Section.Entries() {
			if name, ok := strings.CutPrefix(entry.Key(), libraryPrefix); ok {
				add(shelf{name, layer.File, entry.Value()})
			}
		}
		if entry := layer.Section.Get(librariesDictionary); entry != nil {
			for _, pair := range recordOf(entry.Value()).Pairs {
				add(shelf{variant.TextOf(pair.Key), layer.File, pair.Value})
			}
			break // Loading a dictionary drops the libraries that came before.
		}
	}
	return shelves
}

// prefix goes in front of the names of its animations.
func (s shelf) prefix() string { return strings.TrimPrefix(s.name+"/", "/") }

// namesOf lists a player's animations, and reports whether those are all.
func namesOf(player *resource.Object) (names []string, complete bool) {
	complete = player.Class() != nil && !player.Opaque
	for _, s := range shelvesOf(player) {
		library, err := s.file.Resolve(s.ref)
		if complete = complete && err == nil; library != nil {
			for _, name := range recordOf(library.Value(libraryData)).keys() {
				names = append(names, s.prefix()+name)
			}
		}
	}
	return names, complete
}

// libraryFor returns the player's library of that name, to be changed.
func libraryFor(player *resource.Object, name, op string, v *resource.Verdict) (*resource.Object, error) {
	shelves := shelvesOf(player)
	for _, s := range shelves {
		if library, err := s.file.Resolve(s.ref); s.name == name && (err != nil || library != nil) {
			if err == nil {
				err = player.File.Own(library, op, v)
			}
			if err != nil {
				return nil, fault.From(err).Next("%s Or put the animation in a new library, with a name such as own/walk.", fault.From(err).Advice)
			}
			return library, nil
		}
	}
	if name != "" {
		if err := checkName(name, reservedInNames); err != nil {
			return nil, err
		}
	}
	ref, library := player.File.NewSub("AnimationLibrary")
	if (player.Section == nil || player.Section.Get(librariesDictionary) == nil) && player.File.Since(6) {
		player.Put(libraryPrefix+name, ref)
		return library, nil
	}
	var all record
	for _, s := range shelves {
		all = record(all.with(variant.StringName(s.name), player.File.Import(s.file, s.ref)))
	}
	player.Put(librariesDictionary, all.with(variant.StringName(name), ref))
	return library, nil
}

func setTracks(o *resource.Object, op *api.SetAnimation, find Finder, v *resource.Verdict) (err error) {
	if o.Class().Is("Animation") && op.Remove.Value {
		return fault.Invalid("the animation is the whole file").Next("Delete the file.")
	} else if o.Class().Is("Animation") {
		return (&clip{o, find, v}).change(op, trackCount(o) == 0)
	}
	library, name := o, op.Name
	if o.Class().Is("AnimationMixer") {
		shelfName := ""
		if before, after, found := strings.Cut(name, "/"); found {
			shelfName, name = before, after
		}
		if library, err = libraryFor(o, shelfName, op.Op, v); err != nil {
			return err
		}
	}
	data := recordOf(library.Value(libraryData))
	animation, err := library.File.Resolve(data.get(name))
	switch {
	case op.Remove.Value && data.get(name) == nil:
		return noAnimation(name, data.keys())
	case op.Remove.Value:
		library.Store(libraryData, data.with(variant.StringName(name), nil))
		if variant.TextOf(o.Value("autoplay")) == op.Name {
			o.Store("autoplay", variant.StringName(""))
		}
		return nil
	case err != nil:
		return err
	case animation != nil:
		if err := library.File.Own(animation, op.Op, v); err != nil {
			return err
		}
		return (&clip{animation, find, v}).change(op, false)
	}
	if err := checkName(name, reservedInNames); err != nil {
		return err
	}
	ref, animation := library.File.NewSub("Animation")
	animation.Put("resource_name", variant.String(name))
	library.Put(libraryData, data.with(variant.StringName(name), ref))
	return (&clip{animation, find, v}).change(op, true)
}

func readTracks(o *resource.Object, page *resource.Page) ([]api.AnimationInfo, error) {
	if o.Class().Is("Animation") {
		return readClip(cmp.Or(variant.TextOf(o.Value("resource_name")), "animation"), o, page), nil
	} else if o.Class().Is("AnimationLibrary") {
		return readLibrary("", o, page)
	}
	var all []api.AnimationInfo
	for _, s := range shelvesOf(o) {
		library, err := s.file.Resolve(s.ref)
		if err != nil {
			return all, err
		} else if library == nil {
			continue
		}
		listed, err := readLibrary(s.prefix(), library, page)
		if all = append(all, listed...); err != nil {
			return all, err
		}
	}
	return all, nil
}

func readLibrary(prefix string, library *resource.Object, page *resource.Page) ([]api.AnimationInfo, error) {
	var all []api.AnimationInfo
	for _, pair := range recordOf(library.Value(libraryData)).Pairs {
		animation, err := library.File.Resolve(pair.Value)
		if err != nil {
			return all, err
		} else if animation != nil && !page.Full() {
			all = append(all, readClip(prefix+variant.TextOf(pair.Key), animation, page)...)
		}
	}
	return all, nil
}
