package script

import (
	"sync"

	"godot-mcp/internal/gdscript"
)

// outlines outlives calls. It cannot go stale, since its key is the script's whole text.
var outlines = outlineCache{budget: 4 << 20}

// outlineCache keeps two generations, each of at most budget bytes of source. Whatever goes unused
// for a whole generation is dropped.
type outlineCache struct {
	budget int

	mu            sync.Mutex
	recent, older map[string]*outline
	used          int
}

// entryOverhead keeps very many tiny scripts within the budget too.
const entryOverhead = 256

func (c *outlineCache) of(source []byte) *outline {
	c.mu.Lock()
	recent, older := c.recent[string(source)], c.older[string(source)]
	c.mu.Unlock()
	if recent != nil {
		return recent
	}
	text, result := string(source), older
	if result == nil {
		file := gdscript.Parse(text)
		result = newOutline(file, file.Class)
	}
	c.keep(text, result)
	return result
}

func (c *outlineCache) keep(source string, result *outline) {
	cost := len(source) + entryOverhead
	if cost > c.budget {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.recent == nil || c.used+cost > c.budget {
		c.recent, c.older, c.used = map[string]*outline{}, c.recent, 0
	}
	c.recent[source] = result
	c.used += cost
}
