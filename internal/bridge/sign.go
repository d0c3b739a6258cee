package bridge

import (
	"io/fs"
	"net"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"godot-mcp/gen/api"
	"godot-mcp/internal/project"
)

const (
	signPattern = ".godot/godot_mcp/*" + signSuffix
	signSuffix  = ".editor"
)

// probing keeps two looks at a dead editor's port from seeing each other.
var probing sync.Mutex

// aliveSessions reads the signs that editors leave. Each names a UDP port that its editor keeps bound,
// as a lock: the system frees it with the process, and unlike a process id it means the same inside
// a Flatpak. Nothing is ever sent to it.
func aliveSessions(root *project.Root) []string {
	names, _ := fs.Glob(root.Disk().FS(), signPattern)
	var alive []string
	for _, name := range names {
		var sign api.BridgeSign
		if text, _ := root.ReadOwn(name); sign.UnmarshalJSON(text) == nil && isThisProject(root, sign.Project) && isBound(sign.Port) {
			alive = append(alive, strings.TrimSuffix(path.Base(name), signSuffix))
		}
	}
	return alive
}

// isThisProject tells a sign that came with a copy of a project. A folder that cannot be seen from
// here may be this one under another name.
func isThisProject(root *project.Root, dir string) bool {
	// On Windows, a look at another share would dial the host that the sign names.
	if share := filepath.VolumeName(dir); len(share) > len("C:") && !strings.EqualFold(share, filepath.VolumeName(root.Dir())) {
		return true
	}
	theirs, err := os.Stat(dir)
	ours, _ := root.Disk().Stat(".")
	return err != nil || os.SameFile(ours, theirs)
}

func isBound(port int) bool {
	if port < 1024 || port > 65535 {
		return false
	}
	probing.Lock()
	defer probing.Unlock()
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err == nil {
		_ = socket.Close()
	}
	return err != nil
}
