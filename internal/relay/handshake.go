package relay

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"io"
	"net"
	"time"
)

const handshakeTime = 3 * time.Second

// The two sides sign different texts, so that neither's proof can be played back to it.
const (
	asOwner = "owner"
	asRelay = "relay"
)

var errNoProof = errors.New("the other side does not know the secret")

// handshake has each side prove that it knows the secret, without sending it: the port of an owner
// that has died may be anyone's. Nothing of a stranger's is parsed.
func handshake(conn net.Conn, secret, self, peer string) error {
	if err := conn.SetDeadline(time.Now().Add(handshakeTime)); err != nil {
		return err
	}
	ours := make([]byte, sha256.Size)
	_, _ = rand.Read(ours)
	theirs, err := exchange(conn, ours)
	if err != nil {
		return err
	}
	proof, err := exchange(conn, sign(secret, self, ours, theirs))
	if err != nil {
		return err
	}
	if !hmac.Equal(proof, sign(secret, peer, theirs, ours)) {
		return errNoProof
	}
	return nil
}

func exchange(conn net.Conn, ours []byte) ([]byte, error) {
	if _, err := conn.Write(ours); err != nil {
		return nil, err
	}
	theirs := make([]byte, len(ours))
	_, err := io.ReadFull(conn, theirs)
	return theirs, err
}

func sign(secret, role string, ownNonce, otherNonce []byte) []byte {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(role))
	mac.Write(ownNonce)
	mac.Write(otherNonce)
	return mac.Sum(nil)
}
