package refs

import (
	"bytes"
	"encoding/binary"
	"io"
	"regexp"
	"slices"
	"sync"

	"godot-mcp/gen/contract"
)

// A .glb starts with its magic number, version and length, then the length and type of its JSON.
const (
	glbLengthAt, glbJSONLengthAt, glbJSONAt = 8, 12, 20
	glbAlignment                            = 4
)

// glbJSONEnd gives the offset at which the JSON of a .glb claims to end, or 0 for another file.
func glbJSONEnd(data []byte) int {
	if len(data) < glbJSONAt || !bytes.HasPrefix(data, []byte("glTF")) {
		return 0
	}
	return glbJSONAt + int(min(binary.LittleEndian.Uint32(data[glbJSONLengthAt:]), contract.MaxTextFileBytes))
}

func glbHead(file io.Reader) []byte {
	var head bytes.Buffer
	// A file that is cut short gives what it has.
	_, _ = io.CopyN(&head, file, glbJSONAt)
	_, _ = io.CopyN(&head, file, int64(glbJSONEnd(head.Bytes())-glbJSONAt))
	return head.Bytes()
}

// refitGLB mends the lengths and the padding of a .glb whose JSON has grown by some bytes.
func refitGLB(data []byte, grown int) []byte {
	end := glbJSONEnd(data) + grown
	data = slices.Insert(data, end, bytes.Repeat([]byte{' '}, -end&(glbAlignment-1))...)
	binary.LittleEndian.PutUint32(data[glbJSONLengthAt:], uint32(end+-end&(glbAlignment-1)-glbJSONAt))
	binary.LittleEndian.PutUint32(data[glbLengthAt:], uint32(len(data)))
	return data
}

func (s *scanner) gltf() {
	if end := glbJSONEnd(s.data); end > 0 {
		// The lengths may read as quotes.
		s.data = slices.Concat(make([]byte, glbJSONAt), s.data[glbJSONAt:min(end, len(s.data))])
	}
	var previous []byte
	s.eachString(nil, func(gap []byte, at span) {
		text := s.data[at.start:at.end]
		if at.uri = true; string(previous) == "uri" && string(bytes.TrimSpace(gap)) == ":" && !bytes.HasPrefix(text, []byte("data:")) {
			s.add(Asset, at)
		}
		previous = text
	})
}

// assetLinks has, for each format, the word that a link starts with and the link's form from there.
var assetLinks = sync.OnceValue(func() map[string]assetLink {
	const restOfLine = `[ \t]+(?:-bm[ \t]+\S+[ \t]+)?([^\r\n]*\S)`
	return map[string]assetLink{
		".obj": {"mtllib", regexp.MustCompile(`^` + restOfLine), ""},
		".mtl": {"map_", regexp.MustCompile(`^\w+` + restOfLine), ""},
		".dae": {"<init_from>", regexp.MustCompile(`^([^<]+\.\w+)<`), "<>&"},
		".fnt": {" file=", regexp.MustCompile(`^"([^"\n]+)"`), `"`},
	}
})

type assetLink struct {
	word   string
	form   *regexp.Regexp
	barred string
}

func (s *scanner) asset() {
	link := assetLinks()[s.path.Ext()]
	for at := 0; ; {
		found := bytes.Index(s.data[at:], []byte(link.word))
		if found < 0 {
			return
		}
		at += found + len(link.word)
		if match := link.form.FindSubmatchIndex(s.data[at:min(at+longestPath, len(s.data))]); match != nil {
			s.add(Asset, span{at + match[2], at + match[3], spelling{barred: link.barred, uri: s.path.Ext() == ".dae"}})
			at += match[1]
		}
	}
}
