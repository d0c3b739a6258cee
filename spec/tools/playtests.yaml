x-limits:
  PlaytestSteps: {value: 10000, description: Steps of a playtest}
  PlaytestPictures: {value: 20, description: 'Screenshots that a game remembers for playtest_save, the latest ones'}

paths:
  /playtest.save:
    post:
      x-toolset: game
      x-safety: mutation
      x-profile: full
      summary: Keep the playthrough as a test
      description: Save what a game has played as a .playtest.yaml that expects the values that were watched.
      requestBody:
        content:
          application/json:
            example: {path: 'res://playtests/coin.playtest.yaml'}
            schema:
              type: object
              required: [path]
              properties:
                gameId: {type: string}
                path: {type: string}
                screenshots: {type: boolean, description: Also expect its screenshots.}
                expectedSha256: {$ref: '#/components/schemas/Sha256'}
      responses: {'200': {$ref: '#/components/responses/Write'}}

  /playtest.run:
    post:
      x-toolset: game
      x-safety: runtime
      x-godot: '4.5'
      summary: Run playtests
      description: Run the .playtest.yaml files in paths, or all.
      requestBody:
        content:
          application/json:
            example: {paths: ['res://playtests'], runs: 2}
            schema:
              type: object
              properties:
                paths: {type: array, items: {type: string}}
                playtest: {$ref: '#/components/schemas/Playtest'}
                runs: {type: integer, minimum: 1, maximum: 100, description: Fail unless so many runs agree.}
      responses:
        '200':
          description: The outcomes, failures first.
          content:
            application/json:
              schema:
                type: object
                required: [passed, failed, playtests, images]
                properties:
                  passed: {type: integer}
                  failed: {type: integer}
                  playtests: {type: array, items: {$ref: '#/components/schemas/PlaytestOutcome'}}
                  omittedPlaytests: {type: integer, description: How many are left out of the list.}
                  images: {type: array, items: {type: string, format: byte}}
                  sidecars: {type: array, items: {type: string}, description: The files that Godot wrote when it imported the project.}
                  notes: {type: array, items: {type: string}}

components:
  schemas:
    Playtest:
      description: A .playtest.yaml file. docs/playtests.md describes it.
      x-shown: {type: object, description: 'Or the content of one, unsaved.'}
      type: object
      required: [version, steps]
      properties:
        version: {type: integer, enum: [1]}
        description: {type: string}
        scene: {type: string, description: The main scene if it is left out.}
        seed: {type: integer, minimum: -9007199254740992, maximum: 9007199254740992}
        fps: {type: integer, minimum: 1, maximum: 1000}
        drawn: {type: boolean, description: A screenshot implies it.}
        timeoutSeconds: {type: integer, minimum: 1, maximum: 600}
        allowErrors: {type: array, items: {type: string, minLength: 1}, description: An error that contains none of these fails the test.}
        steps: {type: array, minItems: 1, x-limit: PlaytestSteps, items: {$ref: '#/components/schemas/PlaytestStep'}}
    PlaytestStep:
      description: Its fields take effect in this order.
      type: object
      minProperties: 1
      properties:
        patch: {$ref: '#/components/schemas/GamePatch'}
        frames: {type: integer, minimum: 0}
        inputs: {type: array, x-limit: StepInputs, items: {$ref: '#/components/schemas/GameInput'}}
        until: {$ref: '#/components/schemas/GameCondition'}
        expect: {type: array, x-limit: Watched, items: {$ref: '#/components/schemas/GameCondition'}}
        expectError: {type: string, minLength: 1, description: The step must raise an error that contains this.}
        screenshot:
          type: object
          required: [path]
          properties:
            path: {type: string, description: A PNG of the window's size.}
            tolerance: {type: number, minimum: 0, maximum: 1, description: The share of the pixels that may differ.}
    PlaytestOutcome:
      type: object
      required: [path, passed, frames, seconds]
      properties:
        path: {type: string}
        passed: {type: boolean}
        frames: {type: integer}
        seconds: {type: number}
        failure: {$ref: '#/components/schemas/PlaytestFailure'}
    PlaytestFailure:
      type: object
      required: [message]
      properties:
        step: {type: integer, description: 'Its index, from 0.'}
        line: {type: integer, description: Where the step is in the file.}
        frame: {type: integer}
        message: {type: string}
        expected: {type: string}
        actual: {type: string}
        image: {type: integer, description: The index of the frame's picture in images.}
