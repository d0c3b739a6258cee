// Package bench measures the real binary over stdio, over HTTP and from a shell, against a peer or a floor in the same run.
// .ci/bench runs it, and docs/performance.md has the method.
//
// A case is a Benchmark function in a _test.go file of its area. It takes samples with a server from
// serve, and prints each figure with report.
package bench
