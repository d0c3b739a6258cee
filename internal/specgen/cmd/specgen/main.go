// Command specgen generates everything that derives from spec/ in the checkout that it is given.
package main

import (
	"fmt"
	"os"

	"godot-mcp/internal/specgen"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: specgen CHECKOUT")
		os.Exit(2)
	}
	if err := specgen.Run(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "specgen:", err)
		os.Exit(1)
	}
}
