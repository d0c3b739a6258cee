# What the server asks of the probe in a running game, over the channel. The probe answers only
# between frames. A `mark` is the number of the last mark that it printed: the game's output up to
# that one belongs to the answer.
webhooks:
  probe.step:
    post:
      description: Begin a step, and answer when it is done or has run for a moment.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [frames, inputs, watch, checks]
              properties:
                frames: {type: integer}
                inputs: {type: array, items: {$ref: '#/components/schemas/GameInput'}, description: By frame.}
                until: {$ref: '#/components/schemas/GameCondition'}
                watch: {type: array, items: {type: string}}
                every: {type: integer}
                checks: {type: array, items: {$ref: '#/components/schemas/GameCondition'}, description: Tested at the end.}
      responses: {'200': {$ref: '#/components/responses/ProbeProgress'}}

  probe.wait:
    post:
      description: Go on with the step. Any other command abandons it.
      requestBody: {content: {application/json: {schema: {type: object, properties: {}}}}}
      responses: {'200': {$ref: '#/components/responses/ProbeProgress'}}

  probe.tree:
    post:
      description: List nodes.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [query, skip, limit]
              properties:
                query: {$ref: '#/components/schemas/GameTreeGetInput'}
                skip: {type: integer}
                limit: {type: integer}
      responses:
        '200':
          description: The nodes, with no cursor.
          content: {application/json: {schema: {$ref: '#/components/schemas/GameTreeGetResult'}}}

  probe.patch:
    post:
      description: Set properties and call a method. Nothing is changed unless all of it can be tried.
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/GamePatch'}}}}
      responses:
        '200':
          description: The values as they are read back.
          content:
            application/json:
              schema:
                type: object
                required: [frame, mark, values, notes]
                properties:
                  frame: {type: integer}
                  mark: {type: integer}
                  values: {$ref: '#/components/schemas/Properties'}
                  returned: {$ref: '#/components/schemas/Value'}
                  notes: {type: array, items: {type: string}}

  probe.stage:
    post:
      description: Frame, light and label the scene for a picture.
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/SceneScreenshotInput'}}}}
      responses:
        '200':
          description: What was done to the scene.
          content:
            application/json:
              schema:
                type: object
                required: [notes]
                properties:
                  again: {type: boolean, description: 'The scene had to draw first, so ask once more.'}
                  notes: {type: array, items: {type: string}}

  probe.picture:
    post:
      description: Draw the frame as it is now.
      requestBody: {content: {application/json: {schema: {type: object, properties: {}}}}}
      responses:
        '200':
          description: The window's pixels.
          content:
            application/json:
              schema:
                type: object
                required: [frame, png, viewport]
                properties:
                  frame: {type: integer}
                  png: {type: string, format: byte}
                  viewport: {$ref: '#/components/schemas/GamePoint'}

  probe.quit:
    post:
      description: End the game as its own call of quit would.
      requestBody: {content: {application/json: {schema: {type: object, properties: {}}}}}
      responses:
        '200':
          description: The game is about to end.
          content: {application/json: {schema: {type: object, properties: {}}}}

components:
  responses:
    ProbeProgress:
      description: How far the step has come.
      content: {application/json: {schema: {$ref: '#/components/schemas/ProbeProgress'}}}
  schemas:
    ProbeOptions:
      x-envelope: true
      description: What the probe finds in the environment variable GODOT_MCP_PROBE.
      type: object
      required: [endpoint, secret, token, seed, uids, realTime, virtual]
      properties:
        endpoint: {type: string}
        secret: {type: string}
        token: {type: string, description: 'Begins a mark: the token, the mark''s number and the frame.'}
        seed: {type: integer}
        uids: {type: object, additionalProperties: {type: string}, description: The paths of UIDs that Godot's cache lacks.}
        realTime: {type: boolean}
        virtual: {type: boolean, description: 'Whether the display is the game''s own, so that its pointer may be moved.'}
    ProbeHello:
      x-envelope: true
      type: object
      required: [viewport, mark]
      properties:
        viewport: {$ref: '#/components/schemas/GamePoint'}
        mark: {type: integer}
    ProbeProgress:
      type: object
      required: [began, frame, mark, done]
      properties:
        began: {type: integer, description: The frame at which the step began.}
        frame: {type: integer}
        mark: {type: integer}
        done: {type: boolean, description: The fields below come only when it is.}
        failure: {$ref: '#/components/schemas/CommandError'}
        until: {$ref: '#/components/schemas/GameFinding'}
        checks: {type: array, items: {$ref: '#/components/schemas/GameFinding'}}
        values: {$ref: '#/components/schemas/Properties'}
        unread: {$ref: '#/components/schemas/GameUnread'}
        series: {type: array, items: {$ref: '#/components/schemas/GameSample'}}
        notes: {type: array, items: {type: string}}
    GamePatch:
      type: object
      required: [node]
      properties:
        node: {type: string}
        properties: {$ref: '#/components/schemas/Properties'}
        method: {type: string}
        arguments: {type: array, items: {$ref: '#/components/schemas/Value'}}
