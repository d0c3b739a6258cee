x-toolsets:
  game: Running games, and playtests.

x-limits:
  Games: {value: 16, description: Games that run at once}
  StepFrames: {value: 1000000, description: Frames of one step}
  StepInputs: {value: 10000, description: Inputs of one step}
  Watched: {value: 100, description: Values that one step watches or checks}
  SeriesSamples: {value: 2000, description: Samples of a series}
  LiveValueItems: {value: 1000, description: Items of a value that is read from a game}
  ImageBytes: {value: 750000, description: Bytes of an image in a result; a larger one becomes a JPEG}

paths:
  /game.start:
    post:
      x-toolset: game
      x-safety: runtime
      x-godot: '4.5'
      summary: Start the game
      description: Run the main scene or another, importing first if needed. It stays frozen but for game_step, and repeats exactly.
      requestBody:
        content:
          application/json:
            example: {scene: 'res://main.tscn', seed: 1}
            schema:
              type: object
              properties:
                scene: {type: string}
                headless: {type: boolean, description: 'Much faster, but no screenshots.'}
                seed: {type: integer, minimum: -9007199254740992, maximum: 9007199254740992}
                fps: {type: integer, minimum: 1, maximum: 1000}
                realTime: {type: boolean, description: 'Never frozen, for a person to watch.'}
                realSaves: {type: boolean, description: "The person's user://, not a scratch one."}
                timeoutSeconds: {type: integer, minimum: 1, maximum: 600, description: For one frame.}
      responses:
        '200':
          description: The game at frame 0.
          content:
            application/json:
              schema:
                type: object
                required: [gameId, scene, seed, fps, frame, viewport, errors]
                properties:
                  gameId: {type: string}
                  scene: {type: string}
                  seed: {type: integer}
                  fps: {type: integer, description: Frames in a second of the game's time.}
                  frame: {type: integer}
                  viewport: {$ref: '#/components/schemas/GamePoint'}
                  errors: {type: array, items: {$ref: '#/components/schemas/GameLogEntry'}}
                  sidecars: {type: array, items: {type: string}, description: The files that Godot wrote when it imported the project.}
                  notes: {type: array, items: {type: string}}

  /game.step:
    post:
      x-toolset: game
      x-safety: runtime
      summary: Advance the game
      description: Play frames with inputs, or up to frames (600) until a condition holds. Returns watched values and errors.
      requestBody:
        content:
          application/json:
            example: {frames: 60, inputs: [{frame: 0, action: move_right, pressed: true}], watch: ['Player:position']}
            schema:
              type: object
              properties:
                gameId: {type: string}
                frames: {type: integer, minimum: 0}
                inputs: {type: array, x-limit: StepInputs, items: {$ref: '#/components/schemas/GameInput'}}
                until: {$ref: '#/components/schemas/GameCondition'}
                watch: {type: array, x-limit: Watched, items: {type: string, maxLength: 200}, description: 'Such as Player:position:x or .:score'}
                every: {type: integer, minimum: 1, description: Also sample watch every so many frames.}
      responses:
        '200':
          description: The game after the step.
          content:
            application/json:
              schema:
                type: object
                required: [frame, values, errors]
                properties:
                  frame: {type: integer}
                  until: {$ref: '#/components/schemas/GameFinding'}
                  values: {$ref: '#/components/schemas/Properties'}
                  unread: {$ref: '#/components/schemas/GameUnread'}
                  series: {type: array, items: {$ref: '#/components/schemas/GameSample'}}
                  errors: {type: array, items: {$ref: '#/components/schemas/GameLogEntry'}}
                  exit: {$ref: '#/components/schemas/GameExit'}
                  notes: {type: array, items: {type: string}}

  /game.tree.get:
    post:
      x-toolset: game
      x-safety: runtime
      summary: Read the live tree
      description: List a running game's nodes, with chosen properties.
      requestBody:
        content:
          application/json:
            example: {group: coins, properties: [position], variables: true}
            schema:
              type: object
              properties:
                gameId: {type: string}
                node: {type: string}
                depth: {type: integer, minimum: 0}
                group: {type: string}
                class: {type: string}
                properties: {type: array, x-limit: Watched, items: {type: string, maxLength: 200}}
                variables: {type: boolean, description: Add script variables.}
                controls: {type: boolean, description: 'Only visible controls, with text and rect.'}
                monitors: {type: boolean, description: Add performance monitors.}
                cursor: {type: string}
      responses:
        '200':
          description: A page of the nodes, in tree order.
          content:
            application/json:
              schema:
                type: object
                required: [frame, scene, paused, nodes]
                properties:
                  frame: {type: integer}
                  scene: {type: string, description: 'The current scene, from whose root the paths start.'}
                  paused: {type: boolean, description: Whether the game has paused its own tree.}
                  nodes: {type: array, items: {$ref: '#/components/schemas/GameNode'}}
                  monitors: {type: object, additionalProperties: {type: number}}
                  nextCursor: {type: string}

  /game.node.patch:
    post:
      x-toolset: game
      x-safety: runtime
      summary: Change a live node
      description: Set a running game's node's properties, then call a method that its script defines. No file changes.
      requestBody:
        content:
          application/json:
            example: {node: Score, properties: {total: {type: int, value: 10}}, method: add, arguments: [{type: int, value: 2}]}
            schema:
              type: object
              required: [node]
              properties:
                gameId: {type: string}
                node: {type: string}
                properties: {$ref: '#/components/schemas/Properties'}
                method: {type: string}
                arguments: {type: array, items: {$ref: '#/components/schemas/Value'}}
      responses:
        '200':
          description: What the node holds now, and what the method returned.
          content:
            application/json:
              schema:
                type: object
                required: [frame, values, errors]
                properties:
                  frame: {type: integer}
                  values: {$ref: '#/components/schemas/Properties'}
                  returned: {$ref: '#/components/schemas/Value'}
                  errors: {type: array, items: {$ref: '#/components/schemas/GameLogEntry'}}
                  notes: {type: array, items: {type: string}}

  /game.screenshot:
    post:
      x-toolset: game
      x-safety: runtime
      summary: See the game
      description: Picture the current frame, without advancing.
      requestBody:
        content:
          application/json:
            example: {}
            schema:
              type: object
              properties:
                gameId: {type: string}
                maxSize: {$ref: '#/components/schemas/PictureSize'}
      responses: {'200': {$ref: '#/components/responses/Picture'}}

  /scene.screenshot:
    post:
      x-toolset: game
      x-safety: runtime
      x-godot: '4.5'
      summary: See a scene
      description: Run any 2D, 3D or UI scene and picture it, framed and lit if it has no camera or light.
      requestBody:
        content:
          application/json:
            example: {path: 'res://player.tscn', collisions: true, labels: true}
            schema:
              type: object
              required: [path]
              properties:
                path: {type: string}
                node: {type: string, description: 'Frame this, ignoring cameras.'}
                view: {type: string, enum: [corner, front, side, top]}
                collisions: {type: boolean}
                labels: {type: boolean}
                frames: {type: integer, minimum: 0}
                maxSize: {$ref: '#/components/schemas/PictureSize'}
      responses: {'200': {$ref: '#/components/responses/Picture'}}

  /game.logs.get:
    post:
      x-toolset: game
      x-safety: runtime
      summary: Read the game's log
      description: A game's output, warnings and errors with stacks, also after it ends.
      requestBody:
        content:
          application/json:
            example: {level: warning}
            schema:
              type: object
              properties:
                gameId: {type: string}
                level: {$ref: '#/components/schemas/GameLogLevel'}
                cursor: {type: string}
      responses:
        '200':
          description: The entries of the level or a graver one, since the cursor.
          content:
            application/json:
              schema:
                type: object
                required: [entries, cursor]
                properties:
                  entries: {type: array, items: {$ref: '#/components/schemas/GameLogEntry'}}
                  cursor: {type: string, description: Gives what comes after these entries.}
                  more: {type: boolean, description: Whether there is more already.}
                  dropped: {type: integer, description: How many older messages the log no longer holds.}
                  exit: {$ref: '#/components/schemas/GameExit'}

  /game.stop:
    post:
      x-toolset: game
      x-safety: runtime
      summary: Stop the game
      description: End a game.
      requestBody:
        content:
          application/json:
            example: {}
            schema:
              type: object
              properties:
                gameId: {type: string}
      responses:
        '200':
          description: How it ended.
          content:
            application/json:
              schema:
                type: object
                required: [gameId, frame, exit]
                properties:
                  gameId: {type: string}
                  frame: {type: integer}
                  exit: {$ref: '#/components/schemas/GameExit'}

components:
  responses:
    Picture:
      description: A picture.
      content: {application/json: {schema: {$ref: '#/components/schemas/PictureResult'}}}
  schemas:
    PictureSize: {x-inline: true, type: integer, minimum: 16, maximum: 2000}
    PictureResult:
      type: object
      required: [images, frame, width, height, viewport]
      properties:
        images: {type: array, items: {type: string, format: byte}}
        frame: {type: integer}
        width: {type: integer}
        height: {type: integer}
        viewport: {$ref: '#/components/schemas/GamePoint'}
        errors: {type: array, items: {$ref: '#/components/schemas/GameLogEntry'}}
        sidecars: {type: array, items: {type: string}}
        notes: {type: array, items: {type: string}}

    GamePoint: {x-inline: true, type: array, items: {type: number}, minItems: 2, maxItems: 2}
    GameInput:
      description: One of action, key, text, click, mouse, touch, joyButton, joyAxis. Without pressed it is a tap.
      type: object
      properties:
        frame: {type: integer, minimum: 0, description: From the step's start.}
        action: {type: string}
        key: {type: string, description: Such as Ctrl+S}
        text: {type: string, maxLength: 10000}
        click: {type: string, description: A control's path or text.}
        mouse: {type: string, enum: [move, left, right, middle, wheel_up, wheel_down]}
        touch: {type: integer, minimum: 0, maximum: 31}
        joyButton: {type: integer, minimum: 0, maximum: 127}
        joyAxis: {type: integer, minimum: 0, maximum: 9}
        device: {type: integer, minimum: 0, maximum: 15}
        position: {$ref: '#/components/schemas/GamePoint'}
        relative: {$ref: '#/components/schemas/GamePoint'}
        strength: {type: number, minimum: -1, maximum: 1}
        pressed: {type: boolean}
        hold: {type: integer, minimum: 1, maximum: 1000000, description: Frames of a tap.}
    GameCondition:
      description: property with op and value, signal (Player:hit) or node.
      type: object
      properties:
        property: {type: string}
        op: {type: string, enum: ['==', '!=', '<', '<=', '>', '>=', contains]}
        value: {$ref: '#/components/schemas/Value'}
        tolerance: {type: number, minimum: 0}
        signal: {type: string}
        node: {type: string}
        absent: {type: boolean}
    GameFinding:
      description: Whether a condition holds.
      type: object
      required: [met]
      properties:
        met: {type: boolean}
        actual: {$ref: '#/components/schemas/Value'}
        unread: {type: string, description: Why there is no actual value.}
    GameUnread:
      description: Why each value that is left out could not be read.
      type: object
      additionalProperties: {type: string}
    GameSample:
      type: object
      required: [frame, values]
      properties:
        frame: {type: integer}
        values: {$ref: '#/components/schemas/Properties'}
    GameNode:
      type: object
      required: [path, type]
      properties:
        path: {type: string}
        type: {type: string}
        script: {type: string}
        scene: {type: string, description: The scene of which it is an instance.}
        groups: {type: array, items: {type: string}}
        text: {type: string}
        rect: {type: array, items: {type: number}, description: 'x, y, width and height in the viewport.'}
        disabled: {type: boolean}
        focused: {type: boolean}
        properties: {$ref: '#/components/schemas/Properties'}
        unread: {$ref: '#/components/schemas/GameUnread'}
    GameLogLevel: {type: string, enum: [output, warning, error]}
    GameLogEntry:
      type: object
      required: [level, message, count]
      properties:
        level: {$ref: '#/components/schemas/GameLogLevel'}
        message: {type: string}
        file: {type: string}
        line: {type: integer}
        stack: {type: array, items: {type: string}, description: The innermost call first.}
        frame: {type: integer, description: When it was first printed.}
        count: {type: integer}
    GameExit:
      type: object
      required: [code, status]
      properties:
        code: {type: integer, description: It is -1 after a signal.}
        status: {type: string}
