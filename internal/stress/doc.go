// Package stress holds the tests that press the real binary: long use, many calls at once, input at
// and past each limit, and text that looks like syntax.
package stress
