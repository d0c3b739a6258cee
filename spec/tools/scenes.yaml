paths:
  /scene.tree.get:
    post:
      x-toolset: scenes
      x-safety: read
      summary: Read a scene
      description: Outline a scene's nodes, with types, scripts, instances, groups and connections, and give its sha256.
      requestBody:
        content:
          application/json:
            example: {path: 'res://main.tscn', node: Player, depth: 1, properties: true}
            schema:
              type: object
              required: [path]
              properties:
                path: {type: string}
                node: {type: string, description: Start here. Default the root.}
                depth: {type: integer, minimum: 0, description: Levels below node. Default all.}
                properties: {type: boolean, description: "Add the values that the file sets, and node's cells or animations."}
                expandInstances: {type: boolean, description: Add the nodes inside instanced scenes.}
                cursor: {type: string, description: nextCursor of the page before.}
      responses:
        '200':
          description: A page of the scene.
          content:
            application/json:
              schema:
                type: object
                required: [path, sha256, nodes, connections]
                properties:
                  path: {type: string}
                  sha256: {type: string}
                  nodes: {type: array, items: {$ref: '#/components/schemas/SceneNode'}}
                  connections: {type: array, items: {$ref: '#/components/schemas/Connection'}}
                  cells: {type: array, items: {$ref: '#/components/schemas/CellRows'}}
                  animations: {type: array, items: {$ref: '#/components/schemas/AnimationInfo'}}
                  subResources: {type: array, items: {$ref: '#/components/schemas/SubResourceInfo'}}
                  notes: {type: array, items: {type: string}}
                  nextCursor: {type: string}

  /scene.create:
    post:
      x-toolset: scenes
      x-safety: mutation
      summary: Create a scene
      description: Create a .tscn with a root of rootType, or one that inherits baseScene, and apply operations to it.
      requestBody:
        content:
          application/json:
            example:
              path: res://spike.tscn
              rootType: Area2D
              rootName: Spike
              operations: [{op: add_node, parent: ., type: Sprite2D, name: Sprite}]
            schema:
              type: object
              required: [path]
              properties:
                path: {type: string}
                rootType: {type: string, description: An engine class or a class_name.}
                baseScene: {type: string}
                rootName: {type: string, description: Default from the file's name.}
                operations:
                  type: array
                  x-limit: BatchOperations
                  items: {$ref: '#/components/schemas/SceneOperation'}
                  x-shown: {type: array, items: {type: object}, description: As in scene_batch_apply.}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /scene.batch.apply:
    post:
      x-toolset: scenes
      x-safety: mutation
      summary: Change a scene
      description: >-
        Apply operations to a scene in order, all or nothing, checked against Godot's classes.
        node, parent and target are a path from the root (. is the root), a %UniqueName or a handle.
        property may reach into a sub-resource, as shape:radius.
        What points at a renamed, moved or removed node follows it.
      requestBody:
        content:
          application/json:
            example:
              path: res://main.tscn
              expectedSha256: 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08
              operations:
                - {op: add_node, parent: ., type: Sprite2D, name: Hero, properties: {position: {type: Vector2, value: [3, 4]}}}
                - {op: set_property, node: Hero, property: texture, value: {type: Resource, value: 'res://icon.svg'}}
            schema:
              type: object
              required: [path, expectedSha256, operations]
              properties:
                path: {type: string}
                expectedSha256: {$ref: '#/components/schemas/Sha256'}
                operations: {type: array, minItems: 1, x-limit: BatchOperations, items: {$ref: '#/components/schemas/SceneOperation'}}
      responses: {'200': {$ref: '#/components/responses/Write'}}

components:
  schemas:
    SceneNode:
      type: object
      required: [path, type, handle]
      properties:
        path: {type: string}
        name: {type: string, description: Only the root has it; other names end the path.}
        type: {type: string, description: Empty when the node comes from a scene that cannot be read.}
        handle: {type: string, description: Names the node while the file's bytes stay the same.}
        script: {type: string}
        instance: {type: string, description: The scene that it instances or inherits.}
        inherited: {type: boolean, description: Another scene declares it.}
        editable: {type: boolean, description: The instance has editable children.}
        unique: {type: boolean, description: It can be named as %Name.}
        groups: {type: array, items: {type: string}}
        hiddenChildren: {type: integer, description: Children below the depth asked for.}
        properties: {$ref: '#/components/schemas/Properties'}
        summarized: {$ref: '#/components/schemas/Summaries'}
    Connection:
      type: object
      required: [node, signal, target, method]
      properties:
        node: {type: string}
        signal: {type: string}
        target: {type: string}
        method: {type: string}
        flags: {type: integer}
        unbinds: {type: integer}
        inherited: {type: boolean, description: Another scene makes it.}
        binds: {type: array, items: {$ref: '#/components/schemas/Value'}}
    SubResourceInfo:
      type: object
      required: [id, class]
      properties:
        id: {type: string}
        class: {type: string}
        properties: {$ref: '#/components/schemas/Properties'}
        summarized: {$ref: '#/components/schemas/Summaries'}
    Summaries:
      description: Properties too long to show, each with its type, size and line.
      type: object
      additionalProperties: {type: string}

    SceneOperation:
      discriminator: {propertyName: op}
      oneOf:
        - $ref: '#/components/schemas/AddNode'
        - $ref: '#/components/schemas/InstanceScene'
        - $ref: '#/components/schemas/RemoveNode'
        - $ref: '#/components/schemas/RenameNode'
        - $ref: '#/components/schemas/MoveNode'
        - $ref: '#/components/schemas/DuplicateNode'
        - $ref: '#/components/schemas/SetProperty'
        - $ref: '#/components/schemas/ClearProperty'
        - $ref: '#/components/schemas/SetSubresource'
        - $ref: '#/components/schemas/AttachScript'
        - $ref: '#/components/schemas/DetachScript'
        - $ref: '#/components/schemas/ConnectSignal'
        - $ref: '#/components/schemas/DisconnectSignal'
        - $ref: '#/components/schemas/AddGroup'
        - $ref: '#/components/schemas/RemoveGroup'
        - $ref: '#/components/schemas/SetEditableChildren'
        - $ref: '#/components/schemas/SetCells'
        - $ref: '#/components/schemas/SetAtlas'
        - $ref: '#/components/schemas/SetAnimation'
    AddNode:
      type: object
      required: [op, parent, type, name]
      properties:
        op: {type: string, const: add_node}
        parent: {type: string}
        type: {type: string, description: An engine class or a class_name.}
        name: {type: string}
        index: &index {type: integer, minimum: 0, description: Default last.}
        properties: {$ref: '#/components/schemas/Properties'}
    InstanceScene:
      type: object
      required: [op, parent, scene]
      properties:
        op: {type: string, const: instance_scene}
        parent: {type: string}
        scene: {type: string}
        name: {type: string}
        index: *index
        properties: {$ref: '#/components/schemas/Properties'}
    RemoveNode:
      type: object
      required: [op, node]
      properties:
        op: {type: string, const: remove_node}
        node: {type: string}
    RenameNode:
      type: object
      required: [op, node, name]
      properties:
        op: {type: string, const: rename_node}
        node: {type: string}
        name: {type: string}
    MoveNode:
      type: object
      required: [op, node]
      properties:
        op: {type: string, const: move_node}
        node: {type: string}
        parent: {type: string}
        index: *index
        keepGlobalTransform: {type: boolean, description: Default true.}
    DuplicateNode:
      type: object
      required: [op, node]
      properties:
        op: {type: string, const: duplicate_node}
        node: {type: string}
        name: {type: string}
    SetProperty:
      type: object
      required: [op, node, property, value]
      properties:
        op: {type: string, const: set_property}
        node: {type: string}
        property: {type: string}
        value: {$ref: '#/components/schemas/Value'}
    ClearProperty:
      type: object
      required: [op, node, property]
      properties:
        op: {type: string, const: clear_property}
        node: {type: string}
        property: {type: string}
    SetSubresource:
      type: object
      required: [op, node, property, type]
      properties:
        op: {type: string, const: set_subresource}
        node: {type: string}
        property: {type: string}
        type: {type: string}
        properties: {$ref: '#/components/schemas/Properties'}
    AttachScript:
      type: object
      required: [op, node, script]
      properties:
        op: {type: string, const: attach_script}
        node: {type: string}
        script: {type: string}
    DetachScript:
      type: object
      required: [op, node]
      properties:
        op: {type: string, const: detach_script}
        node: {type: string}
    ConnectSignal:
      type: object
      required: [op, node, signal, target, method]
      properties:
        op: {type: string, const: connect_signal}
        node: {type: string}
        signal: {type: string}
        target: {type: string}
        method: {type: string}
        flags: {type: integer, minimum: 0, maximum: 31, description: '1 deferred, 4 one shot.'}
        binds: {type: array, items: {$ref: '#/components/schemas/Value'}, x-shown: {type: array, items: {type: object}}}
        unbinds: {type: integer, minimum: 0, maximum: 64}
    DisconnectSignal:
      type: object
      required: [op, node, signal, target, method]
      properties:
        op: {type: string, const: disconnect_signal}
        node: {type: string}
        signal: {type: string}
        target: {type: string}
        method: {type: string}
    AddGroup:
      type: object
      required: [op, node, group]
      properties:
        op: {type: string, const: add_group}
        node: {type: string}
        group: {type: string, minLength: 1}
    RemoveGroup:
      type: object
      required: [op, node, group]
      properties:
        op: {type: string, const: remove_group}
        node: {type: string}
        group: {type: string}
    SetEditableChildren:
      type: object
      required: [op, node, enabled]
      properties:
        op: {type: string, const: set_editable_children}
        node: {type: string}
        enabled: {type: boolean}
