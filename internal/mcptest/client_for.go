package mcptest

import "testing"

// For returns the same connection for a subtest.
func (c *Client) For(t testing.TB) *Client {
	return &Client{Project: c.Project.For(t), Session: c.Session, outputs: c.outputs}
}
