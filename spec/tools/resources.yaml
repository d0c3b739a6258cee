paths:
  /resource.get:
    post:
      x-toolset: scenes
      x-safety: read
      summary: Read a resource
      description: Give a resource's class, script, stored properties, sub-resources and sha256.
      requestBody:
        content:
          application/json:
            example: {path: 'res://player_stats.tres'}
            schema:
              type: object
              required: [path]
              properties:
                path: {type: string}
                cursor: {type: string, description: nextCursor of the page before.}
      responses:
        '200':
          description: A page of the resource.
          content:
            application/json:
              schema:
                type: object
                required: [path, sha256, type]
                properties:
                  path: {type: string}
                  sha256: {type: string}
                  type: {type: string, description: The engine class.}
                  uid: {type: string}
                  script: {type: string}
                  className: {type: string, description: The script's class_name.}
                  properties: {$ref: '#/components/schemas/Properties'}
                  summarized: {$ref: '#/components/schemas/Summaries'}
                  animations: {type: array, items: {$ref: '#/components/schemas/AnimationInfo'}}
                  subResources: {type: array, items: {$ref: '#/components/schemas/SubResourceInfo'}}
                  nextCursor: {type: string}

  /resource.create:
    post:
      x-toolset: scenes
      x-safety: mutation
      summary: Create a resource
      description: Create a .tres.
      requestBody:
        content:
          application/json:
            example: {path: 'res://hitbox.tres', type: CircleShape2D, properties: {radius: {type: float, value: 8}}}
            schema:
              type: object
              required: [path, type]
              properties:
                path: {type: string}
                type: {type: string, description: An engine class or a class_name.}
                properties: {$ref: '#/components/schemas/Properties'}
                operations:
                  type: array
                  x-limit: BatchOperations
                  items: {$ref: '#/components/schemas/ResourceOperation'}
                  x-shown: {type: array, items: {type: object}, description: As in resource_batch_apply.}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /resource.batch.apply:
    post:
      x-toolset: scenes
      x-safety: mutation
      summary: Change a resource
      description: >-
        Apply operations to a .tres in order, all or nothing. They are these of scene_batch_apply, without node: set_property, clear_property, set_subresource, attach_script, detach_script, set_atlas (TileSet), set_animation (SpriteFrames, AnimationLibrary, Animation).
      requestBody:
        content:
          application/json:
            example:
              path: res://player_stats.tres
              expectedSha256: 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08
              operations: [{op: set_property, property: speed, value: {type: float, value: 240}}]
            schema:
              type: object
              required: [path, expectedSha256, operations]
              properties:
                path: {type: string}
                expectedSha256: {$ref: '#/components/schemas/Sha256'}
                operations: {type: array, minItems: 1, x-limit: BatchOperations, items: {$ref: '#/components/schemas/ResourceOperation'}, x-shown: {type: array, items: {type: object}}}
      responses: {'200': {$ref: '#/components/responses/Write'}}

components:
  schemas:
    ResourceOperation:
      discriminator: {propertyName: op}
      oneOf:
        - $ref: '#/components/schemas/SetResourceProperty'
        - $ref: '#/components/schemas/ClearResourceProperty'
        - $ref: '#/components/schemas/SetResourceSubresource'
        - $ref: '#/components/schemas/AttachResourceScript'
        - $ref: '#/components/schemas/DetachResourceScript'
        - $ref: '#/components/schemas/SetAtlas'
        - $ref: '#/components/schemas/SetAnimation'
    SetResourceProperty:
      type: object
      required: [op, property, value]
      properties:
        op: {type: string, const: set_property}
        property: {type: string}
        value: {$ref: '#/components/schemas/Value'}
    ClearResourceProperty:
      type: object
      required: [op, property]
      properties:
        op: {type: string, const: clear_property}
        property: {type: string}
    SetResourceSubresource:
      type: object
      required: [op, property, type]
      properties:
        op: {type: string, const: set_subresource}
        property: {type: string}
        type: {type: string}
        properties: {$ref: '#/components/schemas/Properties'}
    AttachResourceScript:
      type: object
      required: [op, script]
      properties:
        op: {type: string, const: attach_script}
        script: {type: string}
    DetachResourceScript:
      type: object
      required: [op]
      properties:
        op: {type: string, const: detach_script}
