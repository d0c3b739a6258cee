package server_test

import (
	"context"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/server"
)

var dynamicGate = server.Gate{Profile: contract.ProfileRead, Dynamic: true}

func TestEachSessionSwitchesItsOwnToolsets(t *testing.T) {
	url := serveHTTP(t, mcptest.NewProject(t, "-- a.txt --\nhello\n"), dynamicGate, httpToken)
	changed := make(chan struct{}, 2)
	session := dialHTTP(t, url, sessionRevision, &mcp.ClientOptions{
		ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { changed <- struct{}{} },
	})
	other := dialHTTP(t, url, sessionRevision, nil)
	says := func(tool string, arguments mcptest.Args, want string) {
		t.Helper()
		if text := textOfCall(t, session, tool, arguments); !strings.Contains(text, want) {
			t.Errorf("%s %v: want %q in %q", tool, arguments, want, text)
		}
	}
	file := mcptest.Args{"path": "a.txt"}
	says(contract.ToolFileGet, file, `toolsets_set {"enable":["files"]}`)

	says(contract.ToolToolsetsSet, mcptest.Args{"enable": []string{"files"}}, "files (on): ")
	<-changed
	says(contract.ToolFileGet, file, "hello")
	says(contract.ToolFileCreate, file, "--profile editor")
	if !listsTool(t, session, contract.ToolFileGet) || listsTool(t, session, contract.ToolFileCreate) || listsTool(t, other, contract.ToolFileGet) {
		t.Error("want file_get, but not file_create, and in this session alone")
	}

	says(contract.ToolToolsetsSet, mcptest.Args{"enable": []string{"scene"}}, "scenes")
	says(contract.ToolToolsetsSet, mcptest.Args{"disable": []string{"project"}}, "invalid_input")
	says(contract.ToolToolsetsSet, mcptest.Args{"disable": []string{"files"}}, "files (off): ")
	<-changed
	if listsTool(t, session, contract.ToolFileGet) {
		t.Error("file_get is still listed")
	}
}

func TestTheListIsFixedWithoutSessionsOrTheFlag(t *testing.T) {
	p := mcptest.NewProject(t, "")
	for _, session := range []*mcp.ClientSession{
		dialHTTP(t, serveHTTP(t, p, dynamicGate, httpToken), "2026-07-28", nil),
		dialHTTP(t, serveHTTP(t, p, readGate, httpToken), sessionRevision, nil),
	} {
		if !listsTool(t, session, contract.ToolFileGet) || listsTool(t, session, contract.ToolToolsetsSet) {
			t.Error("want every tool but toolsets_set")
		}
		if text := textOfCall(t, session, contract.ToolToolsetsSet, nil); !strings.Contains(text, "--dynamic-toolsets") {
			t.Error(text)
		}
	}
}
