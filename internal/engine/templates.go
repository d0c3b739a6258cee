package engine

import (
	"os"
	"path/filepath"
	"runtime"
)

// TemplatesDir is where the user's editor keeps its export templates, a folder for each version.
func TemplatesDir() string {
	home, _ := os.UserHomeDir()
	base := map[string]string{"windows": os.Getenv("APPDATA"), "darwin": home}[runtime.GOOS]
	if base == "" {
		if base = os.Getenv("XDG_DATA_HOME"); !filepath.IsAbs(base) {
			base = filepath.Join(home, ".local", "share")
		}
	}
	return templatesBelow(base)
}

// templatesBelow takes the folder that home.environment replaces.
func templatesBelow(base string) string {
	switch runtime.GOOS {
	case "windows":
		return filepath.Join(base, "Godot", "export_templates")
	case "darwin":
		return filepath.Join(base, "Library", "Application Support", "Godot", "export_templates")
	}
	return filepath.Join(base, "godot", "export_templates")
}

// linkTemplates lets an export find the user's templates from a scratch data folder.
func (h *home) linkTemplates() error {
	if _, err := os.Stat(TemplatesDir()); err != nil {
		return nil //nolint:nilerr // Godot says which template is missing, if it needs one.
	}
	link := templatesBelow(h.dir)
	if err := os.MkdirAll(filepath.Dir(link), 0o700); err != nil {
		return err
	}
	return os.Symlink(TemplatesDir(), link)
}
