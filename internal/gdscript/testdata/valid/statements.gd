extends "res://base.gd"

func flow(items: Array, limit = 3):
    var total: int = 0
    const STEP := 2
    for item in items:
        if item == null: continue
        elif item is int and item > limit:
            break
        elif item is not String:
            total += STEP; total -= 1;
        else:
            pass
  # A comment may be indented anyhow.
    for index: int in range(3): total *= index
    while total > 0 && !items.is_empty() || false:
        total >>= 1
        breakpoint

    @warning_ignore("integer_division")
    var half = total / 2
    assert(half >= 0, "negative",)
    assert(half < 9)
    total **= 2
    total %= 7
    items[0].size = total \
        # A comment may follow a backslash's line.
        + half
    await get_tree().create_timer(1.0).timeout
    return


func choose(value):
    match value:
        0, -1, "none":
            return 0
        Vector2.ZERO: return 1
        [1, _, var third]:
            return third
        [[var inner], ..] when inner > 2:
            return inner
        {"name": var who, "age", ..}:
            return who
        @warning_ignore("unused_variable")
        var other when other is float:
            match other:
                pass
        _:
            var match = value.match("a*")
            var when = match
            return when
