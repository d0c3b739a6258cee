x-toolsets:
  editor: The person's open editor, through the add-on.

paths:
  /editor.status.get:
    post:
      x-toolset: editor
      x-safety: read
      x-profile: editor
      summary: See the editor
      description: Whether an editor is connected, with its open scenes, selection and undo history.
      requestBody:
        content:
          application/json:
            example: {}
            schema: {type: object, properties: {}}
      responses:
        '200':
          description: The connection and the editor's state.
          content:
            application/json:
              schema:
                type: object
                required: [connected]
                properties:
                  connected: {type: boolean}
                  godotVersion: {type: string}
                  pluginVersion: {type: string}
                  openScenes: {type: array, items: {$ref: '#/components/schemas/EditorTab'}}
                  editedScene: {type: string}
                  selection: {type: array, items: {type: string}}
                  history: {$ref: '#/components/schemas/EditorHistory'}
                  notReady: {type: string, description: Why the editor could not begin a change now.}
                  notes: {type: array, items: {type: string}}

  /editor.scene_tree.get:
    post:
      x-toolset: editor
      x-safety: read
      x-profile: editor
      summary: Read an open scene
      description: As scene_tree_get, but as the editor holds the scene, unsaved edits included.
      requestBody:
        content:
          application/json:
            example: {node: Player, properties: true}
            schema:
              type: object
              properties:
                path: {type: string, description: Default the edited scene.}
                node: {type: string}
                depth: {type: integer, minimum: 0}
                properties: {type: boolean}
                cursor: {type: string}
      responses:
        '200':
          description: A page of the scene.
          content:
            application/json:
              schema:
                type: object
                required: [path, digest, unsaved, matchesFile, nodes, connections]
                properties:
                  path: {type: string}
                  digest: {type: string, description: Equal for two states that would be saved as the same scene.}
                  unsaved: {$ref: '#/components/schemas/EditorUnsaved'}
                  matchesFile: {type: boolean, description: Whether the scene is the one in its file.}
                  nodes: {type: array, items: {$ref: '#/components/schemas/EditorNode'}}
                  connections: {type: array, items: {$ref: '#/components/schemas/Connection'}}
                  nextCursor: {type: string}

  /editor.types.get:
    post:
      x-toolset: editor
      x-safety: read
      x-profile: editor
      summary: Describe a class
      description: A class's members in the editor's build, GDExtension and class_name included.
      requestBody:
        content:
          application/json:
            example: {class: Timer}
            schema:
              type: object
              required: [class]
              properties:
                class: {type: string}
                inherited: {type: boolean, description: Add its ancestors' members.}
                cursor: {type: string}
      responses:
        '200':
          description: A page of its members.
          content:
            application/json:
              schema:
                type: object
                required: [class, inherits, instantiable, properties, signals, methods, enums]
                properties:
                  class: {type: string}
                  inherits: {type: array, items: {type: string}, description: The nearest first.}
                  instantiable: {type: boolean}
                  script: {type: string}
                  properties: {type: array, items: {$ref: '#/components/schemas/EditorProperty'}}
                  signals: {type: array, items: {$ref: '#/components/schemas/EditorSignature'}}
                  methods: {type: array, items: {$ref: '#/components/schemas/EditorSignature'}}
                  enums: {type: array, items: {$ref: '#/components/schemas/EditorEnum'}}
                  nextCursor: {type: string}

  /editor.logs.get:
    post:
      x-toolset: editor
      x-safety: read
      x-profile: editor
      summary: Read the editor's log
      description: Errors and output of the editor, and of a game started from it.
      requestBody:
        content:
          application/json:
            example: {}
            schema:
              type: object
              properties:
                cursor: {type: string, description: 'From the last call, to get only what is new.'}
      responses:
        '200':
          description: The entries after the cursor, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [entries, cursor]
                properties:
                  entries: {type: array, items: {$ref: '#/components/schemas/EditorLogEntry'}}
                  cursor: {type: string}
                  more: {type: boolean}
                  notes: {type: array, items: {type: string}}

  /editor.scene.open:
    post:
      x-toolset: editor
      x-safety: mutation
      x-adds: [idempotencyId]
      summary: Open a scene
      description: Open a scene in the editor, or go to its tab.
      requestBody:
        content:
          application/json:
            example: {path: 'res://main.tscn'}
            schema: {type: object, required: [path], properties: {path: {type: string}}}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /editor.scene.save:
    post:
      x-toolset: editor
      x-safety: mutation
      summary: Save an open scene
      description: Save an open scene's unsaved edits, and nothing else.
      requestBody:
        content:
          application/json:
            example: {path: 'res://main.tscn'}
            schema:
              type: object
              properties:
                path: {type: string, description: Default the edited scene.}
                expectedSha256: {$ref: '#/components/schemas/Sha256'}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /editor.selection.set:
    post:
      x-toolset: editor
      x-safety: mutation
      x-adds: [idempotencyId]
      summary: Select nodes
      description: Select nodes of the edited scene, by path.
      requestBody:
        content:
          application/json:
            example: {nodes: [Player]}
            schema:
              type: object
              required: [nodes]
              properties:
                nodes: {type: array, items: {type: string}, x-limit: BatchOperations}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /editor.undo:
    post:
      x-toolset: editor
      x-safety: mutation
      x-adds: [idempotencyId]
      summary: Undo in the editor
      description: Undo an open scene's last action. Give expectedHistoryVersion, so as not to undo the person's.
      requestBody:
        content:
          application/json:
            example: {expectedHistoryVersion: 7, save: true}
            schema: &step
              type: object
              properties:
                path: {type: string, description: Default the edited scene.}
                expectedHistoryVersion: {type: integer}
                save: {type: boolean}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /editor.redo:
    post:
      x-toolset: editor
      x-safety: mutation
      x-adds: [idempotencyId]
      summary: Redo in the editor
      description: Redo what editor_undo took back.
      requestBody:
        content:
          application/json:
            example: {expectedHistoryVersion: 8, save: true}
            schema: *step
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /editor.addon.status:
    post:
      x-toolset: editor
      x-safety: read
      x-profile: editor
      x-runs: caller
      summary: Check the add-on
      description: Compare addons/godot_mcp/ with the bundled add-on.
      requestBody:
        content:
          application/json:
            example: {}
            schema: {type: object, properties: {}}
      responses:
        '200':
          description: Each file's state, and what each tool would do.
          content:
            application/json:
              schema:
                type: object
                required: [state, enabled, bundledVersion, files, install, update, remove]
                properties:
                  state: {type: string, enum: [absent, current, differs]}
                  enabled: {type: boolean}
                  bundledVersion: {type: string}
                  installedVersion: {type: string}
                  files: {type: array, items: {$ref: '#/components/schemas/AddonFile'}}
                  omittedFiles: {type: integer}
                  install: {type: string, description: What editor_addon_install would do.}
                  update: {type: string}
                  remove: {type: string}

  /editor.addon.install:
    post:
      x-toolset: editor
      x-safety: mutation
      summary: Install the add-on
      description: Install the add-on that connects the editor.
      requestBody:
        content:
          application/json:
            example: {enable: true}
            schema: {type: object, properties: {enable: {type: boolean}}}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /editor.addon.update:
    post:
      x-toolset: editor
      x-safety: mutation
      summary: Update the add-on
      description: Update the add-on, keeping a backup of edited files.
      requestBody:
        content:
          application/json:
            example: {}
            schema: {type: object, properties: {}}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /editor.addon.reload:
    post:
      x-toolset: editor
      x-safety: mutation
      x-adds: [idempotencyId]
      summary: Reload the add-on
      description: Make the editor run the updated add-on.
      requestBody:
        content:
          application/json:
            example: {}
            schema: {type: object, properties: {}}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /editor.addon.remove:
    post:
      x-toolset: editor
      x-safety: destructive
      summary: Remove the add-on
      description: Disable and remove the add-on, keeping edited files.
      requestBody:
        content:
          application/json:
            example: {confirm: true}
            schema: {type: object, properties: {}}
      responses: {'200': {$ref: '#/components/responses/Write'}}

components:
  schemas:
    EditorState:
      type: object
      required: [openScenes, selection]
      properties:
        openScenes: {type: array, items: {$ref: '#/components/schemas/EditorTab'}}
        editedScene: {type: string}
        selection: {type: array, items: {type: string}}
        history: {$ref: '#/components/schemas/EditorHistory'}
        notReady: {type: string}
    EditorTab:
      type: object
      required: [path, unsaved]
      properties:
        path: {type: string, description: Empty for a scene that was never saved.}
        unsaved: {$ref: '#/components/schemas/EditorUnsaved'}
    EditorUnsaved:
      x-inline: true
      description: Whether the editor marks the scene as unsaved. Null before Godot 4.7, which cannot tell.
      type: [boolean, 'null']
    EditorHistory:
      type: object
      required: [version]
      properties:
        version: {type: integer, description: 'Grows with every action, undo and redo.'}
        undo: {type: string, description: The action that an undo would take back.}
        redo: {type: string}
    EditorNode:
      type: object
      required: [path, type]
      properties:
        path: {type: string}
        name: {type: string, description: Only the root has it.}
        type: {type: string}
        script: {type: string}
        instance: {type: string}
        editable: {type: boolean}
        unique: {type: boolean}
        groups: {type: array, items: {type: string}}
        hiddenChildren: {type: integer}
        properties: {$ref: '#/components/schemas/Properties'}
        summarized: {$ref: '#/components/schemas/Summaries'}
    EditorProperty:
      type: object
      required: [name, type]
      properties:
        name: {type: string}
        type: {type: string}
        default: {$ref: '#/components/schemas/Value'}
    EditorSignature:
      type: object
      required: [name, arguments]
      properties:
        name: {type: string}
        arguments: {type: array, items: {type: string}, description: As GDScript would declare them.}
        returns: {type: string}
    EditorEnum:
      type: object
      required: [name, values]
      properties:
        name: {type: string}
        values: {type: object, additionalProperties: {type: integer}}
    EditorLogEntry:
      type: object
      required: [source, level, text]
      properties:
        source: {type: string, enum: [editor, game]}
        level: {type: string, enum: [output, warning, error]}
        text: {type: string}
        file: {type: string}
        line: {type: integer}
    AddonFile:
      type: object
      required: [path, state]
      properties:
        path: {type: string}
        state:
          description: An obsolete file is unedited and no longer bundled. A foreign one was not written by the server.
          type: string
          enum: [current, outdated, missing, edited, obsolete, foreign]
