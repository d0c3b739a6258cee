package engine

import (
	"net"
	"testing"

	"golang.org/x/sys/unix"

	"godot-mcp/internal/testkit"
)

func TestAReservedPortIsTakenButCanBeListenedOn(t *testing.T) {
	port, err := reservePort()
	testkit.Must(t, err)
	defer port.release()

	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_STREAM, 0)
	testkit.Must(t, err)
	defer unix.Close(socket)
	if unix.Bind(socket, &unix.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}, Port: port.accepted.LocalAddr().(*net.TCPAddr).Port}) == nil {
		t.Error("the system counts the port as free")
	}
	// Like Godot, Go listens with SO_REUSEADDR.
	listener, err := net.Listen("tcp", port.address())
	testkit.Must(t, err)
	listener.Close()
}
