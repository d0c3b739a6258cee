// Package project is the only way to read a Godot project: it finds the folder, confines every path
// to it, and knows which file holds each UID and class_name.
package project

import (
	"crypto/md5"
	"fmt"
	"path"
	"strings"
)

const (
	resScheme = "res://"
	uidScheme = "uid://"

	// Top is the project's own folder.
	Top Path = "."
	// Settings is the file that makes a folder a project.
	Settings Path = "project.godot"
	// EngineCache is where Godot keeps what it makes.
	EngineCache Path = ".godot"
	// StateFolder holds the server's own files. No Path reaches into it.
	StateFolder = ".godot-mcp"
)

// Path is a clean, slash-separated path relative to the project. It proves nothing: Root confines
// each one that it is given.
type Path string

// String gives the res:// form.
func (p Path) String() string {
	if p == Top {
		return resScheme
	}
	return resScheme + string(p)
}

// Dir returns the folder that holds p.
func (p Path) Dir() Path { return Path(path.Dir(string(p))) }

// Base returns the last name in p.
func (p Path) Base() string { return path.Base(string(p)) }

// Ext returns the extension in lower case, with its dot.
func (p Path) Ext() string {
	if p == Top {
		return ""
	}
	return strings.ToLower(path.Ext(string(p)))
}

// Join returns the path that rel names from the folder p.
func (p Path) Join(rel string) Path { return Path(path.Join(string(p), rel)) }

// Holds reports whether other is p or lies below it.
func (p Path) Holds(other Path) bool {
	return p == Top || strings.HasPrefix(string(other), string(p)) && (len(other) == len(p) || other[len(p)] == '/')
}

// IsSidecar reports whether Godot keeps p for the file beside it.
func (p Path) IsSidecar() bool { return p.Ext() == ".uid" || p.Ext() == ".import" }

// Owner returns the file that a sidecar is kept for, and any other file as it is.
func (p Path) Owner() Path {
	if p.IsSidecar() {
		return p[:len(p)-len(p.Ext())]
	}
	return p
}

// Sidecars returns the places of a file's sidecars. The UID in the first wins.
func (p Path) Sidecars() [2]Path { return [2]Path{p + ".import", p + ".uid"} }

// Compare orders paths as Root.Walk visits them: name by name, so a slash sorts first.
func Compare(a, b Path) int {
	for i := range min(len(a), len(b)) {
		switch {
		case a[i] == b[i]:
		case a[i] == '/':
			return -1
		case b[i] == '/':
			return 1
		default:
			return int(a[i]) - int(b[i])
		}
	}
	return len(a) - len(b)
}

// child is Join for one clean name.
func child(dir Path, name string) Path {
	if dir == Top {
		return Path(name)
	}
	return dir + "/" + Path(name)
}

// ImportedStem is how the paths start of the files that Godot makes of an asset at p.
func (p Path) ImportedStem() Path {
	return Path(fmt.Sprintf("%s/imported/%s-%x", string(EngineCache), p.Base(), md5.Sum([]byte(p.String()))))
}
