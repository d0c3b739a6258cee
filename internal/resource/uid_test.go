package resource_test

import (
	"regexp"
	"strings"
	"testing"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/mcptest"
)

const muddled = `
-- lost.gd --
extends Node
-- broken.gd --
func (:
-- broken.gd.uid --
<<<<<<< HEAD
-- a.tres --
[gd_resource type="Curve" format=3 uid="uid://btwin"]

[resource]
-- copy.tres --
[gd_resource type="Resource" format=3 uid="uid://btwin"]

[ext_resource type="Script" path="res://broken.gd" id="1"]

[resource]
script = ExtResource("1")
lives = 3
-- icon.svg --
<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>
-- icon.svg.import --
[remap]

importer="texture"
type="CompressedTexture2D"
path="res://.godot/imported/icon.ctex"
-- main.tscn --
[gd_scene format=3 uid="uid://bmain"]

[ext_resource type="Script" uid="uid://blost" path="res://lost.gd" id="1"]
[ext_resource type="Curve" uid="uid://btwin" path="res://a.tres" id="2"]
[ext_resource type="Resource" uid="uid://btwin" path="res://copy.tres" id="3"]

[node name="Main" type="Node"]
script = ExtResource("1")
metadata/a = ExtResource("2")
metadata/copy = ExtResource("3")
-- notes.txt --
`

var anyUID = regexp.MustCompile(`uid://\w+`)

func TestUIDUpdate(t *testing.T) {
	t.Parallel()
	c := mcptest.NewProject(t, muddled).Serve()
	want := c.Files()
	update := func(name string) string {
		t.Helper()
		uid := anyUID.FindString(c.Write(contract.ToolProjectUidUpdate, mcptest.Args{"path": name, "expectedSha256": c.Sum(name)}).Notes[0])
		c.Call(contract.ToolProjectUidUpdate, mcptest.Args{"path": name}).Says("No file changed", uid)
		return uid
	}
	c.Refused(contract.ToolProjectUidUpdate, mcptest.Args{"path": "copy.tres"}, contract.CodeInvalidInput, "expectedSha256")
	c.Refused(contract.ToolProjectUidUpdate, mcptest.Args{"path": "lost.gd", "expectedSha256": c.Sum("a.tres")}, contract.CodeConflict)
	c.Refused(contract.ToolProjectUidUpdate, mcptest.Args{"path": "notes.txt"}, contract.CodeUnsupported, "no place")
	c.Refused(contract.ToolProjectUidUpdate, mcptest.Args{"path": "last.gd"}, contract.CodeNotFound, "lost.gd")

	update("lost.gd")
	want["lost.gd.uid"] = "uid://blost\n"
	want["broken.gd.uid"] = update("broken.gd") + "\n"
	want["icon.svg.import"] = strings.Replace(want["icon.svg.import"], "path=", `uid="`+update("icon.svg")+"\"\npath=", 1)
	own := update("copy.tres")
	want["copy.tres"] = strings.Replace(want["copy.tres"], "uid://btwin", own, 1)
	want["main.tscn"] = strings.Replace(want["main.tscn"], `uid://btwin" path="res://copy`, own+`" path="res://copy`, 1)
	if c.Holds(want); own == "uid://btwin" {
		t.Error("the copy still shares its UID")
	}

	c.Put("main.tscn", strings.Replace(want["main.tscn"], "uid://blost", "uid://bwrong", 1))
	update("lost.gd")
	c.Holds(want)

	c.Put("project.godot", "[application]\nconfig/features=PackedStringArray(\"4.3\")\n")
	c.Put("old.gd", "")
	c.Refused(contract.ToolProjectUidUpdate, mcptest.Args{"path": "old.gd"}, contract.CodeUnsupported, "4.4")
}
