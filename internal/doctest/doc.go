// Package doctest runs the manual's examples against the product, and checks its links and names.
// docs/contributing.md says how to write one.
package doctest
