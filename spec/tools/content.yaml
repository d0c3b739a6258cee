# Tiles and animations: the operations that write them, which are also the form in which they are read.
# A resource's batch has them too, with no node.
webhooks:
  helper.terrain:
    post:
      description: Paint a terrain on a TileMapLayer, and tell its cells afterwards.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [subject, terrainSet, terrain, cells]
              properties:
                subject: {$ref: '#/components/schemas/HelperSubject'}
                terrainSet: {type: integer}
                terrain: {type: integer, description: -1 erases.}
                cells: {type: array, items: {type: integer}, description: The x and y of each.}
      responses:
        '200':
          description: The layer.
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {type: string, format: byte, description: Its tile_map_data.}

x-limits:
  BatchCells: {value: 4000000, description: Cells that one batch paints}
  AtlasTiles: {value: 65536, description: Tiles or frames cut from one image}
  NewResources: {value: 131072, description: Sub-resources that one batch makes}

components:
  schemas:
    Coordinates:
      x-inline: true
      x-shown: {type: array, items: {type: integer}}
      type: array
      items: {type: integer, minimum: -32768, maximum: 32767}
      minItems: 2
      maxItems: 3
    Pair:
      x-inline: true
      x-shown: {type: array, items: {type: integer}}
      type: array
      items: {type: integer, minimum: 0, maximum: 32767}
      minItems: 2
      maxItems: 2

    SetCells:
      type: object
      required: [op, node]
      properties:
        op: {type: string, const: set_cells}
        node: {type: string}
        clear: {type: boolean}
        rows: {type: array, items: {type: string}, description: 'A character a cell: . erases, a space skips.'}
        legend:
          type: object
          additionalProperties: {$ref: '#/components/schemas/Tile'}
          x-shown: {type: object, description: 'Character to tile: {atlas:[x,y],source?,alternative?,flipH?,flipV?,transpose?}, {terrain:name}, GridMap {item:name,orientation?}, {} erases.'}
        origin: {$ref: '#/components/schemas/Coordinates', description: 'Of rows. GridMap: [x,y,z].'}
        fills:
          type: array
          items: {$ref: '#/components/schemas/Fill'}
          x-shown: {type: array, items: {type: object}, description: '{from:[x,y],to?,tile}'}
    Fill:
      description: One cell, or a box of them that includes both corners.
      type: object
      required: [from, tile]
      properties:
        from: {$ref: '#/components/schemas/Coordinates'}
        to: {$ref: '#/components/schemas/Coordinates'}
        tile: {$ref: '#/components/schemas/Tile'}
    Tile:
      description: With no field, it erases.
      type: object
      properties:
        atlas: {$ref: '#/components/schemas/Pair', description: The tile's column and row in its atlas.}
        source: {type: integer, minimum: 0, maximum: 65534, description: Needed if the TileSet has several.}
        alternative: {type: integer, minimum: 0, maximum: 4095, description: In a collection of scenes it is the scene's id.}
        flipH: {type: boolean}
        flipV: {type: boolean}
        transpose: {type: boolean}
        terrain: {type: string, description: 'A terrain''s name. "none" erases, and mends the terrain around.'}
        item: {type: string, description: The name or the number of an item of the MeshLibrary.}
        orientation: {type: integer, minimum: 0, maximum: 23, description: '0, 16, 10 and 22 are the quarter turns about y.'}
    CellRows:
      description: Cells, as set_cells takes them.
      type: object
      required: [origin, rows, legend]
      properties:
        origin: {type: array, items: {type: integer}}
        rows: {type: array, items: {type: string}}
        legend: {type: object, additionalProperties: {$ref: '#/components/schemas/Tile'}}

    SetAtlas:
      type: object
      required: [op, image]
      properties:
        op: {type: string, const: set_atlas}
        node: {type: string}
        image: {type: string}
        size: {$ref: '#/components/schemas/Pair', description: 'Of one cell of image: [16,16].'}
        margins: {$ref: '#/components/schemas/Pair'}
        separation: {$ref: '#/components/schemas/Pair'}
        collision: &collision {type: string, enum: [none, full, hull]}
        tiles:
          type: array
          x-limit: AtlasTiles
          items: {$ref: '#/components/schemas/AtlasTile'}
          x-shown: {type: array, items: {type: object}, description: '{atlas:[x,y],collision?,oneWay?,terrain?:name,connects?:["left_side"]}'}
    AtlasTile:
      type: object
      required: [atlas]
      properties:
        atlas: {$ref: '#/components/schemas/Pair'}
        collision: *collision
        oneWay: {type: boolean}
        terrain: {type: string, minLength: 1}
        connects:
          description: Where the tile's terrain goes on into a neighbour.
          type: array
          items: {type: string, enum: [right_side, bottom_right_corner, bottom_side, bottom_left_corner, left_side, top_left_corner, top_side, top_right_corner]}

    SetAnimation:
      type: object
      required: [op, name]
      properties:
        op: {type: string, const: set_animation}
        node: {type: string}
        name: {type: string}
        remove: {type: boolean}
        loop: {type: boolean}
        pingPong: {type: boolean}
        length: {type: number, minimum: 0.001}
        tracks:
          type: array
          x-limit: BatchOperations
          items: {$ref: '#/components/schemas/Track'}
          x-shown: {type: array, items: {type: object}, description: 'AnimationPlayer: {path:"Sprite:position",keys:[{time,value}],type?,interpolation?,update?}; a method key is {time,method,args?}. Replaces that path''s track; no keys removes it.'}
        fps: {type: number, minimum: 0}
        image: {type: string}
        size: {$ref: '#/components/schemas/Pair'}
        frames: {type: array, x-limit: AtlasTiles, items: {type: integer, minimum: 0}, description: 'Cells of image, from 0. Default all.'}
        images: {type: array, x-limit: AtlasTiles, items: {type: string}, description: 'AnimatedSprite frames: path or path#x,y,w,h.'}
        durations: {type: array, items: {type: number, minimum: 0.01}}
    Track:
      type: object
      required: [path, keys]
      properties:
        path: {type: string, description: 'From the player''s root_node, which by default is its parent.'}
        type: {type: string, enum: [value, method, bezier, audio, animation, position_3d, rotation_3d, scale_3d, blend_shape]}
        keys: {type: array, items: {$ref: '#/components/schemas/Key'}}
        interpolation: {type: string, enum: [nearest, linear, cubic, linear_angle, cubic_angle]}
        update: {type: string, enum: [continuous, discrete, capture]}
        enabled: {type: boolean}
        loopWrap: {type: boolean}
    Key:
      type: object
      required: [time]
      properties:
        time: {type: number, minimum: 0, maximum: 1000000000}
        value: {$ref: '#/components/schemas/Value'}
        transition: {type: number, description: 'Easing. Default 1, which is linear.'}
        method: {type: string}
        args: {type: array, items: {$ref: '#/components/schemas/Value'}}
        handles: {type: array, items: {type: number}, minItems: 4, maxItems: 4, description: A Bézier key's in and out handles.}
        offsets: {type: array, items: {type: number, minimum: 0}, minItems: 2, maxItems: 2, description: Seconds cut from a sound's start and end.}
    AnimationInfo:
      description: An animation, as set_animation takes it.
      type: object
      required: [name]
      properties:
        name: {type: string}
        loop: {type: boolean}
        pingPong: {type: boolean}
        length: {type: number}
        tracks: {type: array, items: {$ref: '#/components/schemas/Track'}}
        fps: {type: number}
        images: {type: array, items: {type: string}}
        durations: {type: array, items: {type: number}}
        summarized: {type: array, items: {type: string}, description: Tracks or frames too long to show.}
