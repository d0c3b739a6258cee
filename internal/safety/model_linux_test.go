package safety_test

import (
	"encoding/base64"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
	"godot-mcp/internal/project"
)

// write is a call, with the files that it must leave. They are worked out here, by no code of the server's.
type write struct {
	kind, tool    string
	arguments     args
	before, after tree
	// transaction is what the server answered.
	transaction string
}

func (w *write) id() string { return w.arguments[contract.FieldIdempotencyId].(string) }

// isTransaction is false only for a chunk that does not finish its upload.
func (w *write) isTransaction() bool { return !maps.Equal(w.before, w.after) }

// model makes up writes, and knows what the project holds after each.
type model struct {
	random *rand.Rand
	files  tree
	writes []*write
	// upload is the asset whose last chunk is due.
	upload string
}

// kinds are the ways to change a project. One that finds nothing to work on gives no tool.
var kinds = map[string]func(*model, *server, tree) (tool string, arguments args, err error){
	"create":        (*model).create,
	"patch":         (*model).patch,
	"delete":        (*model).remove,
	"new scene":     (*model).newScene,
	"scene edit":    (*model).editScene,
	"many files":    (*model).manyFiles,
	"move":          (*model).moveScript,
	"folder move":   (*model).moveFolder,
	"folder delete": (*model).removeFolder,
	"asset":         (*model).putAsset,
	"chunk":         (*model).putChunk,
	"revert":        (*model).revert,
}

const ledgerFiles = 4

// longFolder makes the record of a folder's move large enough for the database's value log.
var longFolder = strings.Repeat(strings.Repeat("x", 240)+"/", 4)

func newModel(t *testing.T, seed uint64) (*model, *mcptest.Project) {
	p := mcptest.NewProject(t, `
-- code/0/tool.gd --
extends Node
-- user.gd --
extends Node

const Tool = preload("res://code/0/tool.gd")
-- main.tscn --
[gd_scene format=3]

[ext_resource type="Script" path="res://code/0/tool.gd" id="1"]

[node name="Main" type="Node"]
script = ExtResource("1")
`)
	for i := range ledgerFiles {
		p.Put(fmt.Sprintf("ledger/%d.txt", i), "page\n")
	}
	for i := range 18 {
		p.Put(fmt.Sprintf("crowd/0/%s%d.txt", longFolder, i), fmt.Sprint(i))
	}
	return &model{random: rand.New(rand.NewPCG(seed, 0)), files: treeOf(t, p.Dir)}, p
}

// next makes up a write of some kind, or returns nil if none is possible now. The project must be as
// the writes so far have left it.
func (m *model) next(s *server, kind string) (*write, error) {
	if m.upload != "" {
		kind = "chunk"
	}
	w := &write{kind: kind, before: m.files, after: maps.Clone(m.files)}
	var err error
	if w.tool, w.arguments, err = kinds[kind](m, s, w.after); w.tool == "" || err != nil {
		return nil, err
	}
	w.arguments[contract.FieldIdempotencyId] = fmt.Sprint("write-", len(m.writes))
	m.files, m.writes = w.after, append(m.writes, w)
	return w, nil
}

func (m *model) pick(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return names[m.random.IntN(len(names))]
}

func (m *model) text() string {
	return strings.Repeat(fmt.Sprintf("%x\n", m.random.Uint64()), 1+m.random.IntN(600))
}

func (m *model) fresh(format string) string { return fmt.Sprintf(format, len(m.writes)+1) }

func (m *model) creation(name string, files tree) args {
	files[name] = m.text()
	return args{"path": name, "content": files[name]}
}

func (m *model) replacement(name string, files tree) args {
	old := files[name]
	files[name] = m.text()
	return args{"path": name, "expectedSha256": project.Sum([]byte(old)), "change": args{"content": files[name]}}
}

func (m *model) create(_ *server, files tree) (string, args, error) {
	return contract.ToolFileCreate, m.creation(m.fresh("notes/%d/note.txt"), files), nil
}

func (m *model) patch(_ *server, files tree) (string, args, error) {
	return contract.ToolFilePatch, m.replacement(m.pick(files.below("ledger/")), files), nil
}

func (m *model) remove(s *server, files tree) (string, args, error) {
	name := m.pick(slices.Concat(files.below("notes/"), files.below("scenes/"), files.below("art/")))
	if name == "" {
		return "", nil, nil
	}
	delete(files, name)
	return contract.ToolFileDelete, args{"path": name, "expectedSha256": s.Sum(name), "confirm": true}, nil
}

func (m *model) newScene(_ *server, files tree) (string, args, error) {
	name := fmt.Sprintf("scenes/%d.tscn", m.random.IntN(10))
	if files[name] != "" {
		return "", nil, nil
	}
	files[name] = "[gd_scene format=3]\n\n[node name=\"Root\" type=\"Node\"]\n"
	return contract.ToolSceneCreate, args{"path": name, "rootType": "Node", "rootName": "Root"}, nil
}

func (m *model) editScene(s *server, files tree) (string, args, error) {
	name, node := m.pick(append(files.below("scenes/"), "main.tscn")), m.fresh("Node%d")
	files[name] += fmt.Sprintf("\n[node name=%q type=\"Node\" parent=\".\"]\n", node)
	return contract.ToolSceneBatchApply, args{
		"path": name, "expectedSha256": s.Sum(name), "operations": []args{{"op": "add_node", "parent": ".", "type": "Node", "name": node}},
	}, nil
}

func (m *model) manyFiles(s *server, files tree) (string, args, error) {
	var steps []args
	add := func(tool string, arguments args, _ error) {
		if tool != "" {
			steps = append(steps, args{"tool": tool, "arguments": arguments})
		}
	}
	add(m.remove(s, files))
	add(m.editScene(s, files))
	for _, name := range files.below("ledger/") {
		add(contract.ToolFilePatch, m.replacement(name, files), nil)
	}
	for _, name := range []string{"batch/%d/a.txt", "batch/%d/b.txt", "batch/%d/deep/c.txt"} {
		add(contract.ToolFileCreate, m.creation(m.fresh(name), files), nil)
	}
	return contract.ToolTransactionApply, args{"steps": steps}, nil
}

func (m *model) moveScript(s *server, files tree) (string, args, error) {
	from, to := files.below("code/")[0], m.fresh("code/%d/tool.gd")
	files[to] = files[from]
	delete(files, from)
	for _, user := range []string{"user.gd", "main.tscn"} {
		files[user] = strings.Replace(files[user], from, to, 1)
	}
	return contract.ToolFileMove, args{"path": from, "to": to, "expectedSha256": s.Sum(from)}, nil
}

// secondFolder gives a/b for a/b/c/d.txt.
func secondFolder(name string) string { return path.Join(strings.Split(name, "/")[:2]...) }

func digestOf(s *server, folder string) (string, error) {
	var listing struct{ SHA256 string }
	err := s.ask(contract.ToolProjectFilesList, args{"path": folder, "limit": 1}, &listing)
	return listing.SHA256, err
}

func (m *model) moveFolder(s *server, files tree) (string, args, error) {
	from, to := secondFolder(files.below("crowd/")[0]), m.fresh("crowd/%d")
	for _, name := range files.below(from + "/") {
		files[to+name[len(from):]] = files[name]
		delete(files, name)
	}
	digest, err := digestOf(s, from)
	return contract.ToolFileMove, args{"path": from, "to": to, "expectedSha256": digest}, err
}

func (m *model) removeFolder(s *server, files tree) (string, args, error) {
	member := m.pick(files.below("batch/"))
	if member == "" {
		return "", nil, nil
	}
	folder := secondFolder(member)
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, folder+"/") })
	digest, err := digestOf(s, folder)
	return contract.ToolFileDelete, args{"path": folder, "expectedSha256": digest, "confirm": true}, err
}

// asset gives the arguments for a part of a file's content.
func asset(name, content string, from, to int, files tree) args {
	arguments := args{
		"path": name, "content": base64.StdEncoding.EncodeToString([]byte(content[from:to])),
		"offset": from, "size": len(content), "sha256": project.Sum([]byte(content)),
	}
	if old, there := files[name]; there {
		arguments["expectedSha256"] = project.Sum([]byte(old))
	}
	if to == len(content) {
		files[name] = content
	}
	return arguments
}

func (m *model) putAsset(_ *server, files tree) (string, args, error) {
	content := "\x00\xff" + m.text()
	return contract.ToolAssetPut, asset(fmt.Sprintf("art/%d.bin", m.random.IntN(3)), content, 0, len(content), files), nil
}

func (m *model) putChunk(_ *server, files tree) (string, args, error) {
	const name = "art/large.bin"
	if content := m.upload; content != "" {
		m.upload = ""
		return contract.ToolAssetPut, asset(name, content, len(content)/2, len(content), files), nil
	}
	m.upload = "\x00\xff" + m.text()
	return contract.ToolAssetPut, asset(name, m.upload, 0, len(m.upload)/2, files), nil
}

func (m *model) revert(_ *server, files tree) (string, args, error) {
	if len(m.writes) == 0 {
		return "", nil, nil
	}
	last := m.writes[len(m.writes)-1]
	clear(files)
	maps.Copy(files, last.before)
	return contract.ToolJournalRevert, args{"transactionId": last.transaction}, nil
}

// recovered makes the first call to a server, and reports whether an interrupted write has happened.
func (w *write) recovered(s *server) (happened bool, err error) {
	if err := s.ask(contract.ToolFileGet, args{"path": "user.gd"}, new(any)); err != nil {
		return false, err
	}
	files := treeOf(s.t, s.Dir)
	if !maps.Equal(files, w.before) && !maps.Equal(files, w.after) {
		return false, fmt.Errorf("the files are neither as before %s (%s):%s\nnor as after it:%s", w.id(), w.kind, files.against(w.before), files.against(w.after))
	}
	return !maps.Equal(files, w.before), nil
}

// send makes a write, which must be answered from the record if and only if it has happened.
func (w *write) send(s *server, happened bool) (transaction string, err error) {
	var result api.WriteResult
	if err := s.ask(w.tool, w.arguments, &result); err != nil {
		return "", err
	}
	if result.Replayed.Value != happened || result.TransactionId.Set != w.isTransaction() {
		return "", fmt.Errorf("%s (%s) had happened: %v, and was answered as %q, replayed: %v", w.id(), w.kind, happened, result.TransactionId.Value, result.Replayed.Value)
	}
	if files := treeOf(s.t, s.Dir); !maps.Equal(files, w.after) {
		return "", fmt.Errorf("after %s (%s):%s", w.id(), w.kind, files.against(w.after))
	}
	return result.TransactionId.Value, nil
}

// inHistory wants the journal to hold each of the writes once, in order, and nothing else that took effect.
func inHistory(s *server, writes []*write) error {
	var want, got []string
	for _, w := range slices.Backward(writes) {
		if w.isTransaction() {
			want = append(want, w.id()+" committed as "+w.transaction)
		}
	}
	for page := (args{"limit": 200}); page["cursor"] != ""; {
		var history api.JournalListResult
		if err := s.ask(contract.ToolJournalList, page, &history); err != nil {
			return err
		}
		for _, tx := range history.Transactions {
			if tx.State != api.TransactionStateAborted {
				got = append(got, fmt.Sprintf("%s %s as %s", tx.IdempotencyId, tx.State, tx.TransactionId))
			}
		}
		page["cursor"] = history.NextCursor.Value
	}
	if !slices.Equal(got, want) {
		return fmt.Errorf("the history has %d writes, %q..., want %d, %q...", len(got), got[:min(len(got), 3)], len(want), want[:min(len(want), 3)])
	}
	return nil
}
