x-limits:
  TransactionSteps: {value: 1000, description: Steps in a transaction}
  TransactionBytes: {value: 536870912, description: Bytes of all the files that a transaction writes}

paths:
  /transaction.apply:
    post:
      x-toolset: journal
      x-safety: mutation
      summary: Make several writes as one
      description: Run file-writing tools as one write, all or nothing, with one diff and one revert. Each step sees the earlier ones, and needs no expectedSha256 for a file that they wrote.
      requestBody:
        content:
          application/json:
            example:
              steps:
                - {tool: file_create, arguments: {path: 'res://spike.gd', content: "class_name Spike\nextends Area2D\n"}}
                - {tool: scene_create, arguments: {path: 'res://spike.tscn', rootType: Spike}}
            schema:
              type: object
              required: [steps]
              properties:
                steps: {type: array, minItems: 1, x-limit: TransactionSteps, items: {$ref: '#/components/schemas/TransactionStep'}}
      responses: {'200': {$ref: '#/components/responses/Write'}}

components:
  schemas:
    TransactionStep:
      type: object
      required: [tool, arguments]
      properties:
        tool: {type: string}
        arguments: {$ref: '#/components/schemas/StepArguments'}
    StepArguments:
      x-raw: true
      x-shown: {type: object}
      type: object
      description: What a direct call of the tool takes, but for dryRun and idempotencyId.
