package engine

import (
	"errors"
	"net"
)

// reservedPort is a loopback port that Godot can listen on, and that the system gives to no program
// that asks for a free one. An open connection holds it, which unlike a listener does not bar Godot.
type reservedPort struct{ dialled, accepted net.Conn }

func reservePort() (*reservedPort, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	p := &reservedPort{}
	if p.dialled, err = net.Dial("tcp", listener.Addr().String()); err != nil {
		return nil, err
	}
	if p.accepted, err = listener.Accept(); err != nil {
		return nil, errors.Join(err, p.dialled.Close())
	}
	return p, nil
}

func (p *reservedPort) address() string { return p.accepted.LocalAddr().String() }

func (p *reservedPort) release() {
	_ = p.dialled.Close()
	_ = p.accepted.Close()
}
