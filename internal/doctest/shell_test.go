package doctest_test

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/testkit"
)

var testdata = filepath.Join(testkit.Repo(), "internal", "doctest", "testdata")

// goSettings lets the go command keep its caches under a scratch home.
var goSettings = sync.OnceValue(func() (env []string) {
	names := []string{"GOCACHE", "GOMODCACHE", "GOPATH", "GOENV"}
	values, _ := exec.Command("go", append([]string{"env"}, names...)...).Output()
	for i, value := range strings.Split(strings.TrimSpace(string(values)), "\n") {
		env = append(env, names[i]+"="+value)
	}
	return env
})

// shellEnv is that of a reader who has installed the binary.
func (r *reader) shellEnv() []string {
	path := strings.Join([]string{filepath.Join(testdata, "bin"), filepath.Dir(testkit.Binary(r.t)), os.Getenv("PATH")}, string(os.PathListSeparator))
	return append(append(os.Environ(), goSettings()...), "PATH="+path, "GOBIN="+r.home, "GODOT_MCP_PROJECT=", "GODOT_MCP_TOKEN=")
}

var (
	atTheTop      = regexp.MustCompile(`(?m)^(\w+=\S+ )*(go |\.ci/|docs/)`)
	fixedPort     = regexp.MustCompile(`127\.0\.0\.1:\d+`)
	transactionID = regexp.MustCompile(`recover tx-[\w-]+`)
	serving       = regexp.MustCompile(`(?s)(http://\S+).*Bearer (\S+)`)
)

// shell runs commands in the game's folder, or at the top of the checkout if they are a developer's.
func (r *reader) shell(script string) answer {
	if transactionID.MatchString(script) {
		r.interruptASave()
		script = transactionID.ReplaceAllString(script, "recover "+r.lastTransaction())
	}
	script = strings.NewReplacer("/path/to/game", `"$GAME"`, "~/games/pong", `"$GAME"`).Replace(script)
	if strings.Contains(script, "serve --http") {
		return r.serveHTTP(r.bash("exec env " + fixedPort.ReplaceAllString(script, "127.0.0.1:0")))
	}
	command := r.bash(script)
	if atTheTop.MatchString(script) {
		testkit.NodeModules(r.t)
		testkit.Xvfb(r.t)
		command.Dir = testkit.Repo()
	}
	return r.outcomeOf(command)
}

func (r *reader) bash(script string) *exec.Cmd {
	command := exec.CommandContext(r.t.Context(), "bash", "-c", script)
	command.Dir = r.Dir
	command.Env = append(r.env[:len(r.env):len(r.env)], "GAME="+r.Dir, "BASH_ENV="+filepath.Join(testdata, "reader.bash"))
	return command
}

// outcomeOf gives a failure's status a line, so that a page cannot show a failure as a success.
func (r *reader) outcomeOf(command *exec.Cmd) answer {
	output, err := command.CombinedOutput()
	if err != nil {
		return answer{string(output) + err.Error(), true}
	}
	return answer{string(output), mcptest.Complaints(string(output)) != nil}
}

// serveHTTP makes a call with the address and the token that the command prints, and then stops it.
func (r *reader) serveHTTP(command *exec.Cmd) answer {
	messages, err := command.StderrPipe()
	testkit.Must(r.t, err)
	testkit.Must(r.t, command.Start())
	var printed string
	for lines := bufio.NewScanner(messages); !serving.MatchString(printed) && lines.Scan(); {
		printed += lines.Text() + "\n"
	}
	if found := serving.FindStringSubmatch(printed); found != nil {
		client := r.Connect(&mcp.StreamableClientTransport{Endpoint: found[1], HTTPClient: &http.Client{Transport: bearer(found[2])}})
		client.Call(contract.ToolProjectInfoGet, args{}).Says("Coin Run")
		testkit.Must(r.t, client.Session.Close())
		testkit.Must(r.t, command.Process.Signal(os.Interrupt))
	}
	rest, _ := io.ReadAll(messages)
	return answer{printed + string(rest), command.Wait() != nil}
}

type bearer string

func (b bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+string(b))
	return http.DefaultTransport.RoundTrip(request)
}

// node runs a module in the game's folder, where it can import the npm packages.
func (r *reader) node(source string) answer {
	testkit.Must(r.t, os.Symlink(testkit.NodeModules(r.t), filepath.Join(r.Dir, "node_modules")))
	defer r.Remove("node_modules")
	r.Put("example.mjs", source)
	return r.outcomeOf(r.bash("node example.mjs"))
}
