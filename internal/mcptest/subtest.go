package mcptest

import "testing"

// For returns the same project for a subtest, so that a server started there ends with it.
func (p *Project) For(t testing.TB) *Project { return &Project{t: t, Dir: p.Dir} }
