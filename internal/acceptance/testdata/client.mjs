// Lists the tools and edits the example game with the official client, which checks each result
// against the tool's output schema.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: "official", version: "1" });
await client.connect(new StdioClientTransport({ command, args }));
try {
  const { tools } = await client.listTools();
  assert.ok(tools.some((tool) => tool.name === "scene_batch_apply"));

  const path = "res://main.tscn";
  const tree = await client.callTool({ name: "scene_tree_get", arguments: { path } });
  const properties = { position: { type: "Vector2", value: [3, 4.5] }, texture: { type: "Resource", value: "res://icon.svg" } };
  const operations = [{ op: "add_node", parent: ".", type: "Sprite2D", name: "Hero", properties }];
  const edit = { name: "scene_batch_apply", arguments: { path, expectedSha256: tree.structuredContent.sha256, operations } };
  const saved = await client.callTool(edit);
  assert.ok(!saved.isError, saved.content[0].text);
  assert.match((await client.callTool(edit)).content[0].text, /^conflict: /);
} finally {
  await client.close();
}
