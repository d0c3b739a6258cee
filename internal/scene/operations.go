package scene

import (
	"fmt"

	"godot-mcp/gen/api"
	"godot-mcp/internal/resource"
)

// apply returns the node that the operation was about, if it got as far as finding one.
func (s *Scene) apply(op *api.SceneOperation, v *resource.Verdict) (*Node, error) {
	if op.Type != api.SetCellsSceneOperation {
		s.saveCells()
	}
	switch op.Type {
	case api.AddNodeSceneOperation:
		return s.add(&op.AddNode, v)
	case api.InstanceSceneSceneOperation:
		return s.instance(&op.InstanceScene, v)
	case api.RemoveNodeSceneOperation:
		return s.remove(&op.RemoveNode, v)
	case api.RenameNodeSceneOperation:
		return s.rename(&op.RenameNode, v)
	case api.MoveNodeSceneOperation:
		return s.move(&op.MoveNode, v)
	case api.DuplicateNodeSceneOperation:
		return s.duplicate(&op.DuplicateNode, v)
	case api.SetPropertySceneOperation:
		return s.setProperty(&op.SetProperty, v)
	case api.ClearPropertySceneOperation:
		return s.clearProperty(&op.ClearProperty, v)
	case api.SetSubresourceSceneOperation:
		return s.setSubresource(&op.SetSubresource, v)
	case api.AttachScriptSceneOperation:
		return s.attachScript(&op.AttachScript, v)
	case api.DetachScriptSceneOperation:
		return s.detachScript(&op.DetachScript, v)
	case api.ConnectSignalSceneOperation:
		return s.connect(&op.ConnectSignal, v)
	case api.DisconnectSignalSceneOperation:
		return s.disconnect(&op.DisconnectSignal)
	case api.AddGroupSceneOperation:
		return s.addGroup(&op.AddGroup, v)
	case api.RemoveGroupSceneOperation:
		return s.removeGroup(&op.RemoveGroup)
	case api.SetEditableChildrenSceneOperation:
		return s.setEditable(&op.SetEditableChildren, v)
	case api.SetCellsSceneOperation:
		return s.setCells(&op.SetCells, v)
	case api.SetAtlasSceneOperation:
		return s.setAtlas(&op.SetAtlas, v)
	case api.SetAnimationSceneOperation:
		return s.setAnimation(&op.SetAnimation, v)
	}
	return nil, fmt.Errorf("the operation %s has no implementation", op.Type)
}
