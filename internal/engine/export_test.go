package engine

import "time"

// HelperDeadline and HelperIdle may be changed only by tests that do not run in parallel.
var HelperDeadline, HelperIdle *time.Duration = &helperDeadline, &longestIdle
