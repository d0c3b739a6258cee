# What the server asks of its headless Godot helper. docs/bridge.md describes the framing.
webhooks:
  helper.describe:
    post:
      description: List the properties that an object has and a bare one of its class does not.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [subject]
              properties:
                subject: {$ref: '#/components/schemas/HelperSubject'}
      responses:
        '200':
          description: The properties, in the order in which Godot saves them.
          content:
            application/json:
              schema:
                type: object
                required: [properties]
                properties:
                  properties: {type: array, items: {$ref: '#/components/schemas/HelperProperty'}}

  helper.settle:
    post:
      description: Set properties of an object, and tell what the editor would save before and after.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [subject, sets, reads]
              properties:
                subject: {$ref: '#/components/schemas/HelperSubject'}
                sets: {type: array, items: {$ref: '#/components/schemas/HelperField'}}
                reads: {type: array, items: {type: string}, description: Properties to get after the sets.}
      responses:
        '200':
          description: >-
            Each value is an index into one list: the values of the object's fields, then those of the
            sets, then `values`. So a value that the server already has is not sent back.
          content:
            application/json:
              schema:
                type: object
                required: [values, before, after, sets, reads]
                properties:
                  values: {type: array, items: {$ref: '#/components/schemas/Value'}}
                  before: {type: array, items: {$ref: '#/components/schemas/HelperLine'}}
                  after: {type: array, items: {$ref: '#/components/schemas/HelperLine'}}
                  sets: {type: array, items: {$ref: '#/components/schemas/HelperSet'}}
                  reads: {type: array, items: {type: integer}}

  helper.parse:
    post:
      description: Have Godot's parser read a script, which is never compiled. What Godot prints is the answer.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [source]
              properties:
                source: {type: string}
      responses: {'200': {description: Nothing., content: {application/json: {schema: {type: object, properties: {done: {type: boolean}}}}}}}

  helper.compile:
    post:
      description: Compile a shader. What Godot prints is the answer.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [path, files]
              properties:
                path: {type: string}
                files: {type: object, additionalProperties: {type: string}, description: The code of the shader and its includes by path.}
      responses: {'200': {description: Nothing., content: {application/json: {schema: {type: object, properties: {done: {type: boolean}}}}}}}

components:
  schemas:
    CommandRequest:
      x-envelope: true
      type: object
      required: [command, input]
      properties:
        command: {type: string}
        input: {$ref: '#/components/schemas/CommandPayload'}
    CommandReply:
      x-envelope: true
      description: Has either a result or an error.
      type: object
      properties:
        result: {$ref: '#/components/schemas/CommandPayload'}
        error: {$ref: '#/components/schemas/CommandError'}
    CommandPayload:
      x-raw: true
      description: >-
        A command's input or result. Godot's JSON parser rounds some numbers wrongly, so in an input
        a float may also be a string: "0x" and the 16 hexadecimal digits of its IEEE 754 bits.
      type: object
    CommandError:
      type: object
      required: [code, message]
      properties:
        code: {type: string, description: One of x-errors.}
        message: {type: string}

    HelperSubject:
      type: object
      required: [object, ancestors, viewport, resources, physicalLightUnits]
      properties:
        object: {$ref: '#/components/schemas/HelperBlueprint'}
        ancestors: {type: array, items: {$ref: '#/components/schemas/HelperBlueprint'}, description: From the root down.}
        viewport: {type: array, items: {type: integer}, description: Width and height.}
        physicalLightUnits: {type: boolean, description: The project's setting.}
        fonts:
          description: >-
            The files of the blueprints' fonts by key, which the helper keeps. They are sent only after
            it has answered not_found for lack of one.
          type: object
          additionalProperties: {type: string, format: byte}
        resources:
          description: By the id of the SubResource values that name them.
          type: object
          additionalProperties: {$ref: '#/components/schemas/HelperBlueprint'}
    HelperBlueprint:
      type: object
      required: [class, fields]
      properties:
        class: {type: string}
        fields: {type: array, items: {$ref: '#/components/schemas/HelperField'}, description: In load order.}
        standIn: {type: array, items: {type: integer}, description: 'Asks for an inert object of this size, 0 by 0 if unknown.'}
        font: {type: string, description: The key of a FontFile's data.}
        children: {type: array, items: {$ref: '#/components/schemas/HelperBlueprint'}, description: What a container lays out.}
        place: {type: integer, description: Where an ancestor's own child goes among them.}
    HelperField:
      type: object
      required: [name, value]
      properties:
        name: {type: string}
        value: {$ref: '#/components/schemas/Value'}
    HelperLine:
      type: object
      required: [name, value]
      properties:
        name: {type: string}
        value: {type: integer}
    HelperSet:
      type: object
      required: [known, was, now]
      properties:
        known: {type: boolean}
        was: {type: integer}
        now: {type: integer}
    HelperProperty:
      type: object
      required: [name, type, stored]
      properties:
        name: {type: string}
        type: {type: string, description: 'A value''s tag, or Nil for any.'}
        stored: {type: boolean}
        readOnly: {type: boolean}
        classes: {type: array, items: {type: string}, description: 'Those accepted. One that begins with - is excluded.'}
        element: {type: string}
        options: {type: string, description: 'The hint of an enum, such as `Left,Center:8`.'}
        flags: {type: boolean}
