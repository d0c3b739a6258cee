paths:
  /resource.update:
    post:
      x-toolset: scenes
      x-safety: mutation
      summary: Re-save a resource
      description: Re-save a .tres as Godot writes it, with current UIDs and paths. Nothing is lost. Of a .tscn the nodes stay.
      requestBody:
        content:
          application/json:
            example: {path: 'res://player_stats.tres', expectedSha256: 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08}
            schema:
              type: object
              required: [path, expectedSha256]
              properties:
                path: {type: string}
                expectedSha256: {$ref: '#/components/schemas/Sha256'}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /project.uid.update:
    post:
      x-toolset: project
      x-safety: mutation
      summary: Register or repair a UID
      description: Give a file a UID if its own is missing, damaged or a duplicate, and mend the references that name a wrong one.
      requestBody:
        content:
          application/json:
            example: {path: 'res://player.gd'}
            schema:
              type: object
              required: [path]
              properties:
                path: {type: string}
                expectedSha256:
                  type: string
                  pattern: '^[0-9a-f]{64}$'
                  description: Needed for a .tscn or .tres.
      responses: {'200': {$ref: '#/components/responses/Write'}}
