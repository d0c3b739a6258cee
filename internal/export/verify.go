package export

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"godot-mcp/gen/api"
)

// packMagic starts a pack, and ends a program that has one embedded.
const packMagic = "GDPC"

// verify looks at the build itself, since Godot's exit status does not tell.
func (o order) verify(build string) error {
	extension := filepath.Ext(build)
	pack := strings.TrimSuffix(build, extension) + ".pck"
	info, err := os.Stat(build)
	switch {
	case (o.platform == "iOS" || o.platform == "visionOS") && hasMagic(pack, false):
		// The build is an Xcode project beside the path.
	case err != nil || !info.IsDir() && info.Size() == 0:
		return fmt.Errorf("%s is missing or empty", filepath.Base(build))
	case slices.Contains([]string{".zip", ".apk", ".aab"}, strings.ToLower(extension)):
		archive, err := zip.OpenReader(build)
		if err != nil {
			return err
		}
		return archive.Close()
	case o.mode == api.ExportRunInputModePack || slices.Contains([]string{"Linux", "Windows Desktop", "Web"}, o.platform):
		// A signature follows the pack in a Windows program.
		if !hasMagic(pack, false) && !hasMagic(build, true) && !o.signsEmbedded {
			return errors.New("it has no pack of the game's files")
		}
	}
	return nil
}

func hasMagic(path string, atEnd bool) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var at int64
	if info, err := file.Stat(); err == nil && atEnd {
		at = info.Size() - int64(len(packMagic))
	}
	magic := make([]byte, len(packMagic))
	_, err = file.ReadAt(magic, at)
	return err == nil && string(magic) == packMagic
}
