package server

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/go-faster/jx"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// The one revision of MCP that has batches.
const batchRevision = "2025-03-26"

// requestsIn decodes a line as the SDK will, so that what would stop the SDK is caught first.
func (s *stream) requestsIn(line []byte) ([]*jsonrpc.Request, error) {
	messages := []json.RawMessage{line}
	if line[0] == '[' {
		messages = nil
		if err := json.Unmarshal(line, &messages); err != nil || len(messages) == 0 || !s.batchesAllowed {
			return nil, errors.New("a batch must not be empty, and needs protocol revision " + batchRevision)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	var requests []*jsonrpc.Request
	ids := map[string]bool{}
	for _, raw := range messages {
		message, err := jsonrpc.DecodeMessage(raw)
		if err != nil {
			return nil, err
		}
		request, ok := message.(*jsonrpc.Request)
		if !ok {
			continue
		}
		if id := idKey(request.ID); request.IsCall() && line[0] == '[' {
			if ids[id] || s.unanswered[id] != nil {
				return nil, fmt.Errorf("the id %s is already in use", id)
			}
			ids[id] = true
		}
		requests = append(requests, request)
	}
	return requests, nil
}

// note keeps track of the revision, and of the calls that are owed an answer.
func (s *stream) note(request *jsonrpc.Request, drop func()) {
	var params struct {
		ProtocolVersion string
		RequestID       json.RawMessage
	}
	switch request.Method {
	case "subscriptions/listen": // It lasts as long as the connection.
		return
	case "initialize":
		s.batchesAllowed = json.Unmarshal(request.Params, &params) == nil && params.ProtocolVersion == batchRevision
	case "notifications/cancelled":
		if json.Unmarshal(request.Params, &params) == nil {
			s.forget(params.RequestID)
		}
	}
	if request.IsCall() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.unanswered[idKey(request.ID)] = drop
	}
}

// settle marks the calls that an outgoing line answers.
func (s *stream) settle(line []byte) {
	var batch []json.RawMessage
	if line[0] != '[' || json.Unmarshal(line, &batch) != nil {
		batch = []json.RawMessage{line}
	}
	for _, message := range batch {
		s.forget(idOf(jx.DecodeBytes(message)))
	}
}

func (s *stream) forget(id []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if drop := s.unanswered[string(id)]; drop != nil {
		drop()
	}
	delete(s.unanswered, string(id))
	select {
	case s.answered <- struct{}{}:
	default:
	}
}

func (s *stream) owesAnswers() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.unanswered) > 0
}

func idKey(id jsonrpc.ID) string {
	key, _ := json.Marshal(id.Raw())
	return string(key)
}

// idOf finds a message's id without holding the message, and reads no further than it must.
func idOf(message *jx.Decoder) jx.Raw {
	fields, err := message.ObjIter()
	for err == nil && fields.Next() {
		if string(fields.Key()) != "id" {
			err = message.Skip()
		} else if kind := message.Next(); kind == jx.String || kind == jx.Number {
			if id, err := message.RawAppend(nil); err == nil {
				return id
			}
		} else {
			break
		}
	}
	return jx.Raw("null")
}
