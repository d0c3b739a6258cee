# The WebSocket channel that the editor's add-on and a game's probe dial. docs/bridge.md describes it.
x-limits:
  MessageBytes: {value: 67108864, description: Bytes of one message to or from an editor or a game}
  SilenceSeconds: {value: 30, description: Seconds of silence after which an editor's connection is closed}

components:
  schemas:
    ChannelChallenge:
      x-envelope: true
      description: The server's first message. The dialler's own nonce came as the query `nonce`.
      type: object
      required: [nonce, proof]
      properties:
        nonce: {type: string}
        proof: {type: string, description: 'HMAC-SHA256 of "server", the dialler''s nonce and this one, a line each.'}
    ChannelGreeting:
      x-envelope: true
      description: The dialler's first message. The server answers with a heartbeat, or closes.
      type: object
      required: [proof, project, hello]
      properties:
        proof: {type: string, description: 'As the server''s, with "dialler" for "server".'}
        project: {type: string}
        hello: {$ref: '#/components/schemas/CommandPayload'}
    ChannelRequest:
      x-envelope: true
      description: An empty object in its place is a heartbeat, which the dialler sends back.
      type: object
      required: [id, command, params]
      properties:
        id: {type: integer}
        command: {type: string}
        params: {$ref: '#/components/schemas/CommandPayload'}
    ChannelMessage:
      x-envelope: true
      description: A reply (id, ok, and result or error), an event (event, data), or a heartbeat (nothing).
      type: object
      properties:
        id: {type: integer}
        ok: {type: boolean}
        result: {$ref: '#/components/schemas/CommandPayload'}
        error: {$ref: '#/components/schemas/ChannelError'}
        event: {type: string}
        data: {$ref: '#/components/schemas/CommandPayload'}
    ChannelError:
      type: object
      required: [code, message]
      properties:
        code: {type: string, description: One of x-errors.}
        message: {type: string}
        next: {type: string, description: What the caller should do.}
        notReady: {type: string, description: A token that says why the command cannot begin yet.}
