paths:
  /project.settings.get:
    post:
      x-toolset: project
      x-safety: read
      summary: Read the project settings
      description: Give what project.godot sets, with its sha256. search also finds the engine's other settings, with defaults and choices.
      requestBody:
        content:
          application/json:
            example: {search: window stretch}
            schema:
              type: object
              properties:
                search: {type: string, maxLength: 1024, description: Words of a name.}
                cursor: {type: string}
      responses:
        '200':
          description: A page of the settings.
          content:
            application/json:
              schema:
                type: object
                required: [path, sha256]
                properties:
                  path: {type: string}
                  sha256: {type: string}
                  mainScene: {type: string}
                  autoloads: {type: array, items: {$ref: '#/components/schemas/AutoloadSetting'}, description: In the order they load.}
                  inputActions: {type: array, items: {$ref: '#/components/schemas/InputActionSetting'}}
                  settings: {type: array, items: {$ref: '#/components/schemas/OptionValue'}}
                  nextCursor: {type: string}
                  notes: {type: array, items: {type: string}}

  /project.settings.patch:
    post:
      x-toolset: project
      x-safety: mutation
      summary: Change the project settings
      description: Change project.godot. A setting's name is whole, as display/window/size/mode, and may end in a feature, as .mobile.
      requestBody:
        content:
          application/json:
            example:
              expectedSha256: 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08
              operations:
                - {op: set_main_scene, path: 'res://main.tscn'}
                - {op: set_action, name: jump, events: ['key:Space', 'joy:a']}
                - {op: set_setting, name: display/window/stretch/mode, value: {type: String, value: canvas_items}}
            schema:
              type: object
              required: [expectedSha256, operations]
              properties:
                expectedSha256: {$ref: '#/components/schemas/Sha256'}
                operations: {type: array, minItems: 1, x-limit: BatchOperations, items: {$ref: '#/components/schemas/SettingsOperation'}}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /project.create:
    post:
      x-toolset: project
      x-safety: mutation
      x-runs: caller
      summary: Create a project
      description: Start a new project where the server found none, and use it from then on.
      requestBody:
        content:
          application/json:
            example: {name: Coin Run, renderer: gl_compatibility}
            schema:
              type: object
              required: [name]
              properties:
                name: {type: string, minLength: 1, maxLength: 200}
                folder: {type: string, description: Below the server's folder. Default that folder itself.}
                renderer: {type: string, enum: [forward_plus, mobile, gl_compatibility]}
      responses: {'200': {$ref: '#/components/responses/Write'}}

components:
  schemas:
    AutoloadSetting:
      type: object
      required: [name, path, global]
      properties:
        name: {type: string}
        path: {type: string}
        global: {type: boolean, description: Scripts can use the name as a variable.}
    InputActionSetting:
      type: object
      required: [name, deadzone, events]
      properties:
        name: {type: string}
        deadzone: {type: number}
        events: {type: array, items: {type: string}}
        isDefault: {type: boolean, description: The engine's own action is unchanged.}
    OptionValue:
      type: object
      required: [name]
      properties:
        name: {type: string}
        value: {$ref: '#/components/schemas/Value'}
        summary: {type: string, description: Stands for a value that is too long to show.}
        isDefault: {type: boolean, description: The file does not set it.}
        default: {$ref: '#/components/schemas/Value'}
        takes: {type: string, description: Its choices or its range.}
    InputEvents:
      x-inline: true
      description: 'Such as key:W (physical), keycode:Ctrl+S, mouse:left, joy:a, joy:dpad_up@1 (device 1), axis:left_x-, touch'
      type: array
      maxItems: 1000
      items: {type: string, maxLength: 200}
    SettingsOperation:
      discriminator: {propertyName: op}
      oneOf:
        - $ref: '#/components/schemas/SetSetting'
        - $ref: '#/components/schemas/ClearSetting'
        - $ref: '#/components/schemas/SetMainScene'
        - $ref: '#/components/schemas/SetAutoload'
        - $ref: '#/components/schemas/RemoveAutoload'
        - $ref: '#/components/schemas/SetAction'
        - $ref: '#/components/schemas/RemoveAction'
        - $ref: '#/components/schemas/AddEvents'
        - $ref: '#/components/schemas/RemoveEvents'
        - $ref: '#/components/schemas/SetPlugin'
    SetSetting:
      type: object
      required: [op, name, value]
      properties:
        op: {type: string, const: set_setting}
        name: {type: string, maxLength: 1024}
        value: {$ref: '#/components/schemas/Value'}
        custom: {type: boolean}
    ClearSetting:
      type: object
      required: [op, name]
      properties:
        op: {type: string, const: clear_setting}
        name: {type: string}
    SetMainScene:
      type: object
      required: [op, path]
      properties:
        op: {type: string, const: set_main_scene}
        path: {type: string, minLength: 1}
    SetAutoload:
      type: object
      required: [op, name]
      properties:
        op: {type: string, const: set_autoload}
        name: {type: string, maxLength: 200}
        path: {type: string}
        index: {type: integer, minimum: 0}
        global: {type: boolean}
    RemoveAutoload:
      type: object
      required: [op, name]
      properties:
        op: {type: string, const: remove_autoload}
        name: {type: string}
    SetAction:
      type: object
      required: [op, name]
      properties:
        op: {type: string, const: set_action}
        name: {type: string, maxLength: 200}
        events: {$ref: '#/components/schemas/InputEvents'}
        deadzone: {type: number, minimum: 0, maximum: 1}
    RemoveAction:
      type: object
      required: [op, name]
      properties:
        op: {type: string, const: remove_action}
        name: {type: string}
    AddEvents:
      type: object
      required: [op, name, events]
      properties:
        op: {type: string, const: add_events}
        name: {type: string}
        events: {$ref: '#/components/schemas/InputEvents'}
    RemoveEvents:
      type: object
      required: [op, name, events]
      properties:
        op: {type: string, const: remove_events}
        name: {type: string}
        events: {$ref: '#/components/schemas/InputEvents'}
    SetPlugin:
      type: object
      required: [op, path, enabled]
      properties:
        op: {type: string, const: set_plugin}
        path: {type: string}
        enabled: {type: boolean}
