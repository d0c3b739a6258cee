package relay

import (
	"encoding/json"
	"net/netip"
	"strings"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/project"
)

const rendezvousFile = project.StateFolder + "/owner.rendezvous"

var loopback = netip.AddrFrom4([4]byte{127, 0, 0, 1})

// Owner is what the owner says of itself in the rendezvous file. The file may have come with someone
// else's project, so it names no host and no path.
type Owner struct {
	Protocol int    `json:"protocol"`
	Contract string `json:"contract"`
	Version  string `json:"version"`
	PID      int    `json:"pid"`
	// Passing marks a command that will exit as soon as its own work is done.
	Passing bool   `json:"passing"`
	Port    uint16 `json:"port"`
	Secret  string `json:"secret"`
}

func readOwner(root *project.Root) (owner Owner, err error) {
	text, err := root.ReadOwn(rendezvousFile)
	if err != nil {
		return owner, err
	}
	return owner, json.Unmarshal(text, &owner)
}

func (o Owner) publish(root *project.Root) error {
	text, _ := json.Marshal(o)
	return root.PublishOwn(rendezvousFile, text)
}

func (o Owner) isPublished(root *project.Root) bool {
	published, err := readOwner(root)
	return err == nil && published == o
}

// suits accepts an owner whose tools mean what this process's do.
func (o Owner) suits(self Owner) error {
	theirs, _, _ := strings.Cut(o.Contract, ".")
	ours, _, _ := strings.Cut(contract.Version, ".")
	if o.Protocol == protocolVersion && theirs == ours {
		return nil
	}
	return fault.Unsupported("process %d owns this project and is godot-mcp %s (tool contract %s, relay %d), which cannot work with this one, %s (tool contract %s, relay %d)",
		o.PID, o.Version, o.Contract, o.Protocol, self.Version, contract.Version, protocolVersion).
		Next("Stop that process, or point every client at one binary with godot-mcp setup. Reads and dry runs work meanwhile.")
}
