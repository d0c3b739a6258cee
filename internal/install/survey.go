// Package install puts the bundled add-on into a project, and keeps it current.
package install

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"godot-mcp/addon"
	"godot-mcp/gen/api"
	"godot-mcp/internal/bridge"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
	"godot-mcp/internal/textformat"
	"godot-mcp/internal/variant"
)

const (
	folder          = bridge.AddonFolder
	configName      = "plugin.cfg"
	configFile      = folder + "/" + configName
	manifestFile    = folder + "/install-manifest.json"
	manifestVersion = 1
	backupSuffix    = ".godot-mcp-backup"
)

// manifest records what the server wrote: by name, each file's hash with its line ends as LF.
type manifest struct {
	Version      int               `json:"version"`
	AddonVersion string            `json:"addonVersion"`
	Files        map[string]string `json:"files"`
}

var bundle = sync.OnceValue(func() map[string][]byte {
	files := map[string][]byte{}
	_ = fs.WalkDir(addon.Plugin, ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			files[name], _ = addon.Plugin.ReadFile(name)
		}
		return nil
	})
	return files
})

// Version is that of the bundled add-on.
func Version() string {
	doc, _ := textformat.Parse(string(bundle()[configName]), textformat.Config)
	return string(doc.Last().Get("version").Value().(variant.String))
}

// bundledManifest is shared, and must not be changed.
var bundledManifest = sync.OnceValue(func() manifest {
	m := manifest{Version: manifestVersion, AddonVersion: Version(), Files: map[string]string{}}
	for name, data := range bundle() {
		m.Files[name] = sumAsLF(data)
	}
	return m
})

func sumAsLF(data []byte) string {
	if crlf := []byte("\r\n"); bytes.Contains(data, crlf) {
		data = bytes.ReplaceAll(data, crlf, []byte("\n"))
	}
	return project.Sum(data)
}

// entry is one path of the add-on's folder.
type entry struct {
	name  string
	state api.AddonFileState
	// found has no Path if there is no such file. It is not read for a file that only happens to be there.
	found project.File
}

func (e entry) path() project.Path { return folder.Join(e.name) }

// survey is the folder as it is, beside the bundle.
type survey struct {
	root     *project.Root
	recorded manifest
	manifest project.File
	entries  []entry
}

func takeSurvey(root *project.Root) (*survey, error) {
	s := &survey{root: root}
	if err := s.readManifest(); err != nil {
		return nil, err
	}
	wanted := bundledManifest().Files
	names := slices.AppendSeq(slices.Collect(maps.Keys(wanted)), maps.Keys(s.recorded.Files))
	slices.Sort(names)
	names = slices.Compact(names)
	for _, name := range names {
		found, err := s.read(folder.Join(name))
		if err != nil {
			return nil, err
		}
		if found.Path != "" || wanted[name] != "" {
			s.entries = append(s.entries, entry{name, judge(found, wanted[name], s.recorded.Files[name]), found})
		}
	}
	err := root.Walk(folder, func(p project.Path, item fs.DirEntry) error {
		name := strings.TrimPrefix(string(p), string(folder)+"/")
		if !item.IsDir() && p != manifestFile && !slices.Contains(names, strings.TrimSuffix(name, ".uid")) {
			s.entries = append(s.entries, entry{name: name, state: api.AddonFileStateForeign})
		}
		return nil
	})
	if project.IsMissing(err) {
		err = nil
	}
	return s, err
}

func judge(found project.File, wanted, recorded string) api.AddonFileState {
	switch sum := sumAsLF(found.Data); {
	case found.Path == "":
		return api.AddonFileStateMissing
	case sum == wanted:
		return api.AddonFileStateCurrent
	case recorded == "":
		return api.AddonFileStateForeign
	case sum != recorded:
		return api.AddonFileStateEdited
	case wanted == "":
		return api.AddonFileStateObsolete
	}
	return api.AddonFileStateOutdated
}

// read gives the zero File where there is none.
func (s *survey) read(p project.Path) (project.File, error) {
	data, err := s.root.ReadInto(p, new([]byte))
	if project.IsMissing(err) {
		return project.File{}, nil
	}
	return project.File{Path: p, Data: data}, err
}

func (s *survey) readManifest() (err error) {
	if s.manifest, err = s.read(manifestFile); err != nil || s.manifest.Path == "" {
		return err
	}
	err = json.Unmarshal(bytes.TrimPrefix(s.manifest.Data, []byte("\uFEFF")), &s.recorded)
	if s.recorded.Version > manifestVersion {
		return fault.Unsupported("%s has version %d, from a newer godot-mcp", manifestFile, s.recorded.Version).Next("Update godot-mcp.")
	}
	for name := range s.recorded.Files {
		if !fs.ValidPath(name) || name == "." {
			err = fault.Invalid("%q is outside its folder", name)
		}
	}
	if err != nil {
		return fault.Invalid("%s is damaged: %w", manifestFile, err).Next("Restore it from version control, or delete %s and install the add-on again.", folder)
	}
	return nil
}

// isAbsent reports whether nothing of the add-on is there.
func (s *survey) isAbsent() bool {
	return s.manifest.Path == "" && !slices.ContainsFunc(s.entries, func(e entry) bool { return e.found.Path != "" })
}
