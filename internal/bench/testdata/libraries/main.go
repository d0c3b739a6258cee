// Command libraries only starts the libraries that the server is built on.
package main

import (
	_ "github.com/dgraph-io/badger/v4"
	_ "github.com/gorilla/websocket"
	_ "github.com/modelcontextprotocol/go-sdk/mcp"
	_ "github.com/ogen-go/ogen/validate"
	_ "github.com/santhosh-tekuri/jsonschema/v5"
)

func main() {}
