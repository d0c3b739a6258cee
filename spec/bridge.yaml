# What the server asks of the editor's add-on, over the channel. docs/bridge.md describes the protocol.
# A command that takes a `token` changes the editor. It either fails and changes nothing, or answers a
# receipt, which the add-on keeps under that token.
webhooks:
  bridge.role:
    post:
      description: Tell the editor whether it is the one that is served.
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [served], properties: {served: {type: boolean}}}
      responses: {'200': {$ref: '#/components/responses/BridgeDone'}}

  bridge.status:
    post:
      description: Tell what is open and selected.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/BridgeNothing'}
      responses:
        '200':
          description: The editor's state.
          content: {application/json: {schema: {$ref: '#/components/schemas/EditorState'}}}

  bridge.held:
    post:
      description: Tell which of some files must not be written behind the editor's back.
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [paths], properties: {paths: {type: array, items: {type: string}}}}
      responses:
        '200':
          description: The held files.
          content:
            application/json:
              schema:
                type: object
                required: [held]
                properties:
                  held: {type: array, items: {$ref: '#/components/schemas/BridgeHold'}}

  bridge.take_up:
    post:
      description: Replace the editor's copies of files that the server has written.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [files]
              properties:
                files: {type: array, items: {$ref: '#/components/schemas/FileChange'}}
                scan: {type: boolean, description: Also look for changes that others made.}
      responses: {'200': {$ref: '#/components/responses/BridgeDone'}}

  bridge.ready:
    post:
      description: Answer once the editor has scanned and imported all that it knows of.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/BridgeNothing'}
      responses: {'200': {$ref: '#/components/responses/BridgeDone'}}

  bridge.receipt:
    post:
      description: Give the receipt of an earlier command again.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/BridgeToken'}
      responses:
        '200':
          description: There is none if the command changed nothing, or never came.
          content:
            application/json:
              schema: {type: object, properties: {receipt: {$ref: '#/components/schemas/EditorReceipt'}}}

  bridge.tree:
    post:
      description: Describe an open scene as it would be saved.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [path, node, depth, properties, offset, limit]
              properties:
                path: {type: string, description: Empty for the edited scene.}
                node: {type: string}
                depth: {type: integer, description: Negative for all.}
                properties: {type: boolean}
                offset: {type: integer, description: Nodes to pass over.}
                limit: {type: integer, description: The most nodes to give.}
      responses:
        '200':
          description: The nodes asked for. The connections come with the last of them.
          content: {application/json: {schema: {$ref: '#/components/schemas/EditorSceneTreeGetResult'}}}

  bridge.class:
    post:
      description: Describe a class.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [class, inherited]
              properties: {class: {type: string}, inherited: {type: boolean}}
      responses:
        '200':
          description: All its members.
          content: {application/json: {schema: {$ref: '#/components/schemas/EditorTypesGetResult'}}}

  bridge.logs:
    post:
      description: Give the log's entries after a number.
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [after], properties: {after: {type: integer}}}
      responses:
        '200':
          description: The entries that are still kept.
          content:
            application/json:
              schema:
                type: object
                required: [entries, last, hearsEditor]
                properties:
                  entries: {type: array, items: {$ref: '#/components/schemas/EditorLogEntry'}}
                  last: {type: integer, description: The number of the newest entry. They count from 1.}
                  hearsEditor: {type: boolean, description: Whether this Godot lets a script hear its log.}

  bridge.open:
    post:
      description: Open a scene, or go to its tab.
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [token, path], properties: {token: {type: string}, path: {type: string}}}
      responses: {'200': {$ref: '#/components/responses/BridgeReceipt'}}

  bridge.select:
    post:
      description: Select nodes of the edited scene.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [token, nodes]
              properties: {token: {type: string}, nodes: {type: array, items: {type: string}}}
      responses: {'200': {$ref: '#/components/responses/BridgeReceipt'}}

  bridge.save:
    post:
      description: Save an open scene, and nothing else.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [token, path, sha256, overwrite]
              properties:
                token: {type: string}
                path: {type: string}
                sha256: {type: string, description: What the file must hold.}
                overwrite: {type: boolean, description: Save even if the file has changed since the editor read it.}
      responses: {'200': {$ref: '#/components/responses/BridgeReceipt'}}

  bridge.step:
    post:
      description: Undo or redo one action of an open scene.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [token, path, redo]
              properties:
                token: {type: string}
                path: {type: string}
                redo: {type: boolean}
                historyVersion: {type: integer}
                sha256: {type: string, description: Asks for a save over the file that holds this.}
      responses: {'200': {$ref: '#/components/responses/BridgeReceipt'}}

  bridge.reload:
    post:
      description: Answer, then load the add-on's scripts again and reconnect.
      requestBody:
        content:
          application/json:
            schema: {$ref: '#/components/schemas/BridgeToken'}
      responses: {'200': {$ref: '#/components/responses/BridgeReceipt'}}

  bridge.edit:
    post:
      description: Change an open scene as one undo action, and save it.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [token, path, sha256, action, resources, disconnects, removes, places, changes, connects]
              properties:
                token: {type: string}
                path: {type: string}
                sha256: {type: string, description: 'What the file must hold, and the buffer equal.'}
                action: {type: string}
                rootName: {type: string}
                resources:
                  description: New sub-resources, and replacements of changed ones, each after those that it uses.
                  type: array
                  items: {$ref: '#/components/schemas/BridgeResource'}
                disconnects: {type: array, items: {$ref: '#/components/schemas/Connection'}, description: By old paths.}
                removes: {type: array, items: {type: string}, description: By old paths.}
                places: {type: array, items: {$ref: '#/components/schemas/BridgePlace'}, description: In the new tree's order.}
                changes: {type: array, items: {$ref: '#/components/schemas/BridgeChange'}}
                connects: {type: array, items: {$ref: '#/components/schemas/Connection'}}
      responses: {'200': {$ref: '#/components/responses/BridgeReceipt'}}

components:
  responses:
    BridgeDone:
      description: Done.
      content: {application/json: {schema: {$ref: '#/components/schemas/BridgeNothing'}}}
    BridgeReceipt:
      description: What the command did.
      content: {application/json: {schema: {$ref: '#/components/schemas/EditorReceipt'}}}
  schemas:
    BridgeRendezvous:
      x-envelope: true
      description: The file .godot-mcp/editor-bridge.rendezvous.
      type: object
      required: [version, endpoint, secret, project]
      properties:
        version: {type: integer}
        endpoint: {type: string}
        secret: {type: string}
        project: {type: string}
    BridgeSign:
      x-envelope: true
      description: The file .godot/godot_mcp/SESSION.editor.
      type: object
      required: [version, project, port]
      additionalProperties: true
      properties:
        version: {type: integer}
        project: {type: string}
        port: {type: integer, description: A UDP port of 127.0.0.1 that the editor holds while it lives.}
    BridgeHello:
      x-envelope: true
      type: object
      required: [session, godotVersion, pluginVersion]
      properties:
        session: {type: string, description: Names the plugin from when it is enabled until it or its editor stops.}
        godotVersion: {type: string}
        pluginVersion: {type: string}
    BridgeNothing:
      type: object
      properties: {}
    BridgeToken:
      type: object
      required: [token]
      properties:
        token: {type: string}
    BridgeHold:
      type: object
      required: [path, why]
      properties:
        path: {type: string}
        why: {type: string, enum: [open_scene, unsaved, incomparable, instanced]}
        by: {type: string, description: The scene with unsaved edits that instances it.}
    BridgeLine:
      description: A stored property. With no value, it goes back to its default.
      type: object
      required: [name]
      properties:
        name: {type: string}
        value: {$ref: '#/components/schemas/Value'}
        nodes: {type: boolean, description: Each NodePath in it stands for the node that it leads to.}
    BridgeResource:
      type: object
      required: [id, class, lines]
      properties:
        id: {type: string}
        class: {type: string}
        lines: {type: array, items: {$ref: '#/components/schemas/BridgeLine'}}
    BridgePlace:
      description: Puts a node in its place. It is the one at the old path `from`, or a new one of `class` or `scene`.
      type: object
      required: [parent, name, index]
      properties:
        from: {type: string}
        stays: {type: boolean, description: It keeps its parent.}
        class: {type: string}
        scene: {type: string}
        placeholder: {type: boolean}
        lines: {type: array, items: {$ref: '#/components/schemas/BridgeLine'}, description: Set before it enters the tree.}
        parent: {type: string}
        name: {type: string}
        index: {type: integer, description: Negative for last.}
    BridgeChange:
      description: Changes a node in its new place. Its other stored properties keep their values.
      type: object
      required: [node, lines]
      properties:
        node: {type: string}
        was: {type: string, description: Its old path. A new node has none.}
        lines: {type: array, items: {$ref: '#/components/schemas/BridgeLine'}}
        inherits: {type: boolean, description: 'It comes from another scene, so its variables outlast a change of script.'}
        join: {type: array, items: {type: string}}
        leave: {type: array, items: {type: string}}
        editable: {type: boolean}
