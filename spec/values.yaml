# Each entry of x-value-types becomes one case of the Value schema. `schema` describes `value`.
# A tuple gives its `width` instead, and a packed array its `element`.
x-value-types:
  Nil: {schema: {type: 'null'}, example: null}
  bool: {schema: {type: boolean}, example: true}
  int:
    description: A decimal string beyond 2^53. On input also an enum constant's name.
    schema: {anyOf: [{type: integer}, {type: string, pattern: '^(-?[0-9]+|[A-Za-z_][A-Za-z0-9_.| ]*)$'}]}
    example: 3
  float:
    description: Also "inf", "-inf" or "nan".
    schema: {$ref: '#/components/schemas/Real'}
    example: 1.5
  String: {schema: {type: string}, example: Hello}
  StringName: {schema: {type: string}, example: idle}
  NodePath: {schema: {type: string}, example: ../Player}
  Vector2: {width: 2, keys: xy, example: [3, 4]}
  Vector2i: {width: 2, keys: xy, integer: true, example: [3, 4]}
  Vector3: {width: 3, keys: xyz, example: [1, 2, 3]}
  Vector3i: {width: 3, keys: xyz, integer: true, example: [1, 2, 3]}
  Vector4: {width: 4, keys: xyzw, example: [1, 2, 3, 4]}
  Vector4i: {width: 4, keys: xyzw, integer: true, example: [1, 2, 3, 4]}
  Rect2: {width: 4, description: Position and size., example: [0, 0, 32, 16]}
  Rect2i: {width: 4, integer: true, description: Position and size., example: [0, 0, 32, 16]}
  Quaternion: {width: 4, keys: xyzw, example: [0, 0, 0, 1]}
  Plane: {width: 4, description: Normal and distance., example: [0, 1, 0, 2]}
  AABB: {width: 6, description: Position and size., example: [0, 0, 0, 1, 1, 1]}
  Basis: {width: 9, description: Three rows., example: [1, 0, 0, 0, 1, 0, 0, 0, 1]}
  Transform2D: {width: 6, description: The two axes and the origin., example: [1, 0, 0, 1, 30, 40]}
  Transform3D: {width: 12, description: The three rows of the basis and the origin., example: [1, 0, 0, 0, 1, 0, 0, 0, 1, 5, 0, 2]}
  Projection: {width: 16, description: Four columns., example: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
  Color:
    description: On input also three numbers, "#rrggbb" or "#rrggbbaa".
    width: 4
    schema:
      anyOf:
        - {type: array, items: {$ref: '#/components/schemas/Real'}, minItems: 3, maxItems: 4}
        - {type: string, pattern: '^#([0-9a-fA-F]{6}|[0-9a-fA-F]{8})$'}
    example: [1, 0.5, 0, 1]
  Array:
    description: A typed array has `elementType`.
    schema: {type: array, items: {$ref: '#/components/schemas/Value'}}
    fields: [elementType]
    example: [{type: int, value: 1}]
  Dictionary:
    description: A typed dictionary has `keyType` and `valueType`.
    schema:
      type: array
      items:
        type: object
        required: [key, value]
        properties:
          key: {$ref: '#/components/schemas/Value'}
          value: {$ref: '#/components/schemas/Value'}
    fields: [keyType, valueType]
    example: [{key: {type: String, value: lives}, value: {type: int, value: 3}}]
  PackedByteArray: {description: Base64., schema: {type: string}, example: AQID}
  PackedInt32Array: {element: int, example: [1, 2, 3]}
  PackedInt64Array: {element: int, example: [1, 2, 3]}
  PackedFloat32Array: {element: float, example: [0.5, 1]}
  PackedFloat64Array: {element: float, example: [0.5, 1]}
  PackedStringArray: {element: String, example: [a, b]}
  PackedVector2Array: {element: Vector2, example: [[0, 0], [16, 8]]}
  PackedVector3Array: {element: Vector3, example: [[0, 0, 0], [1, 2, 3]]}
  PackedVector4Array: {element: Vector4, example: [[1, 2, 3, 4]]}
  PackedColorArray: {element: Color, example: [[1, 0, 0, 1], [0, 0, 1, 1]]}
  Resource: {description: The path or UID of a file., schema: {type: string, minLength: 1}, example: 'res://icon.svg'}
  SubResource:
    description: '`class` and `properties` make a new one, and `id` names one in the file.'
    schema:
      type: object
      minProperties: 1
      properties:
        class: {type: string}
        properties: {$ref: '#/components/schemas/Properties'}
        id: {type: string}
    example: {class: CircleShape2D, properties: {radius: {type: float, value: 8}}}
  Node: {description: A node's path from the scene's root., schema: {type: string}, example: Player/Sprite}
  Object:
    description: An object that a file holds inline, or one of a running game. It is only read.
    schema:
      type: object
      required: [class]
      properties:
        class: {type: string}
        properties: {$ref: '#/components/schemas/Properties'}
    example: {class: InputEventKey, properties: {keycode: {type: int, value: 32}}}
  RID: {description: Godot saves only the type., schema: {type: 'null'}, example: null}
  Callable: {description: Godot saves only the type., schema: {type: 'null'}, example: null}
  Signal: {description: Godot saves only the type., schema: {type: 'null'}, example: null}

components:
  schemas:
    Value:
      x-raw: true
      x-shown: {type: object, description: 'Tagged: {"type":"Vector2","value":[3,4]}'}
      discriminator: {propertyName: type}
    Properties:
      x-shown: {type: object, description: 'Name to tagged value: {"visible":{"type":"bool","value":false}}'}
      type: object
      additionalProperties: {$ref: '#/components/schemas/Value'}
    Real:
      anyOf: [{type: number}, {type: string, enum: [inf, -inf, nan]}]
