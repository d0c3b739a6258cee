#!/usr/bin/env bash
# Builds godot-mcp, adds a coin to a copy of the example game, and has the real Godot load the result.
set -euo pipefail
cd "$(dirname "$0")/.."
GODOT=$(.ci/get-godot)
go build -o godot-mcp ./cmd/godot-mcp

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R docs/example "$work/game"
export GODOT GODOT_MCP_PROJECT=$work/game

echo "== Read the scene"
./godot-mcp call scene_tree_get '{"path": "res://main.tscn"}' | tee "$work/outline"
sha256=$(grep -oE -m 1 '[0-9a-f]{64}' "$work/outline")

echo "== Add a coin and connect it, in one transaction"
./godot-mcp call scene_batch_apply - <<JSON
{"path": "res://main.tscn", "expectedSha256": "$sha256", "operations": [
  {"op": "instance_scene", "parent": "Coins", "scene": "res://coin.tscn", "name": "Bonus", "properties": {
    "position": {"type": "Vector2", "value": [560, 180]}, "points": {"type": "int", "value": 10}}},
  {"op": "connect_signal", "node": "Coins/Bonus", "signal": "collected", "target": ".", "method": "_on_coin_collected"}]}
JSON

echo "== Load it in Godot"
cat >"$work/load.gd" <<'GDSCRIPT'
extends SceneTree

func _initialize() -> void:
	quit.call_deferred()
	var main: Node = load("res://main.tscn").instantiate()
	var coin := main.get_node("Coins/Bonus")
	print("Godot loaded Bonus at %s, worth %d points, connected: %s" % [
			coin.position, coin.points, coin.collected.is_connected(main._on_coin_collected)])
	main.free()
GDSCRIPT
# Private folders keep Godot away from your own editor settings.
godot() {
  HOME=$work XDG_CONFIG_HOME=$work XDG_DATA_HOME=$work XDG_CACHE_HOME=$work GODOT_SILENCE_ROOT_WARNING=1 \
    "$GODOT" --headless --no-header --path "$work/game" "$@"
}
godot --import >/dev/null
godot --script "$work/load.gd" | tee "$work/loaded"
grep -q 'connected: true' "$work/loaded"
