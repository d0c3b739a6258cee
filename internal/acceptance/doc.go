// Package acceptance tests the product from outside: the rules of real clients, the wire, the
// journal's promises and the command line.
package acceptance
