# The root of the spec. Every other .yaml file under this folder adds paths, webhooks and
# components to it. docs/contributing.md explains the x- keys.
openapi: 3.1.0
info:
  title: godot-mcp
  # The version of the tool contract.
  version: 1.0.0
  description: >-
    Tools that read, change and play a Godot 4 project. Start with project_info_get.
    A path is res://a/b.tscn, a/b.tscn or uid://....
    A write that replaces, moves or deletes a file needs its expectedSha256: reads give it, and each write returns the new one, so edits chain with no read between them.
    Writes are all or nothing, take dryRun to preview, and are undone by journal_revert.
    Repeating an idempotencyId returns the recorded result.
    Values are tagged: {"type":"Vector2","value":[3,4]}, {"type":"Color","value":"#ff8800"}, {"type":"Resource","value":"res://icon.svg"}, {"type":"SubResource","value":{"class":"CircleShape2D","properties":{}}}, {"type":"Node","value":"Player"}.
    Change scenes with scene_batch_apply, many operations in one call, never as text.
    A long result is paged: pass its nextCursor as cursor.
    An error is a code, the cause and the next step. A timeout that names a job is still running: use job_get.

# The version of everything that is spoken to Godot.
x-bridge-version: 1
# The WebSocket subprotocol is this, followed by that version.
x-bridge-subprotocol: godot-mcp-bridge.v

# From the narrowest to the widest. Each includes those before it.
x-profiles:
  read: Changes nothing, and creates no `.godot-mcp/`.
  editor: Adds writes. This is the default.
  full: Adds the tools that run the project's code.

# `profile` is the lowest one that offers the class, and `adds` the fields that each of its tools takes,
# unless the tool has x-adds.
x-safety:
  read: {profile: read, description: Changes nothing.}
  mutation: {profile: editor, adds: [dryRun, idempotencyId], description: Changes files in one transaction.}
  destructive: {profile: editor, adds: [confirm, dryRun, idempotencyId], description: "Discards something, so it needs `confirm: true` unless it is a dry run."}
  runtime: {profile: full, description: Runs the project's code.}

# Where a tool runs, by its x-runs.
x-places:
  owner: In the process that owns the project. This is the default.
  caller: In the process that took the call.
  session: In the server itself, with no handler.

x-call-fields:
  confirm: {type: boolean, description: Must be true unless dryRun.}
  dryRun: {type: boolean}
  idempotencyId: {type: string, minLength: 1, maxLength: 200}

x-toolsets:
  project: The project as a whole.
  files: Any file, as text or bytes.
  scenes: Scenes and resources.
  journal: The history of writes.

x-errors:
  invalid_input: The arguments are wrong, or a file is damaged.
  not_found: A file, node or record is not there.
  conflict: The project is not in the state that the call assumed.
  unsupported: The request is sound, but the server cannot carry it out.
  permission_denied: The path, the profile or a missing `confirm` rules it out.
  timeout: The call took too long. If the message names a job, the call goes on.
  cancelled: The client cancelled the call before it changed anything.
  unavailable: "A plane is missing: project, engine, editor or game."
  uncertain: The write may have happened. Repeat it with the `idempotencyId` in the message.
  quarantined: An interrupted write blocks others until it is resolved.
  internal: A fault in godot-mcp.

# Why a change would not be in the saved file.
x-reasons:
  node_not_owned: Another scene declares the node, so this one cannot remove, rename or move it.
  instanced_child_not_editable: The node is inside an instance whose children are not editable.
  embedded_in_other_resource: The resource is stored in another file.
  group_from_base_scene: Another scene puts the node in the group.
  connection_from_base_scene: Another scene makes the connection.
  editable_from_base_scene: Another scene makes the instance editable.
  order_not_saved: Godot does not save that place among the parent's children.
  property_not_stored: Godot takes the value, but does not save it for this object in this state.

x-limits:
  BatchOperations: {value: 10000, description: Operations in a batch}
  TextFileBytes: {value: 134217728, description: Bytes of a text file that is parsed or patched}
  RequestBytes: {value: 16777216, description: Bytes of one request}
  ValueDepth: {value: 128, description: Nesting of a value}
  ResultChars: {value: 40000, description: Characters of a result; a longer one is paged}
  DiffChars: {value: 8000, description: Characters of a write's diff; a longer one is shortened}
  CallSeconds: {value: 50, description: Seconds after which a call goes on as a job}
