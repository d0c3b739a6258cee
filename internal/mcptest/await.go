package mcptest

import (
	"regexp"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
)

var jobNamed = regexp.MustCompile(`^timeout: .* as (job-\w+)`)

// Await is Try for a call that a slow machine may turn into a job, which it follows to its end.
func (c *Client) Await(tool string, arguments any) Result {
	c.t.Helper()
	result := c.Try(tool, arguments)
	named := jobNamed.FindStringSubmatch(result.Text)
	for named != nil {
		if result = c.Try(contract.ToolJobGet, Args{"jobId": named[1]}); result.IsError {
			break
		}
		if job := As[api.JobGetResult](result); job.State == api.JobGetResultStateDone {
			result.JSON = job.Result
			break
		}
	}
	return result
}
