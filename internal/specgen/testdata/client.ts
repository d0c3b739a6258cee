import type { GodotMcp, SceneBatchApplyInput, WriteResult } from "./types.js";

type Tools = GodotMcp["tools"];
declare function call<Name extends keyof Tools>(name: Name, input: Tools[Name]["input"]): Tools[Name]["result"];

const batch: SceneBatchApplyInput = {
  path: "res://main.tscn",
  expectedSha256: call("scene_tree_get", { path: "res://main.tscn" }).sha256,
  operations: [{ op: "set_property", node: ".", property: "position", value: { type: "Vector2", value: [3, 4] } }],
};
export const written: WriteResult = call("scene_batch_apply", batch);

// @ts-expect-error: a vector has two numbers.
export const short: GodotMcp["value"] = { type: "Vector2", value: [3] };
// @ts-expect-error: the field is required.
call("file_get", {});
