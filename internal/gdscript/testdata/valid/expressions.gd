extends Node

var twice := func(x): return x * 2
var table = {
	one = 1,
	"two" = func():
		return 2,
}

func values(a, b):
	var numbers = [1, -2, +3, 4.5, 6., .7, 8e3, 9E-2, 0x1f, -0b10, PI, TAU, INF, NAN,]
	var texts = ["a\tb\"c", 'd\'e', "\u00e9\U01F600\ud83d\ude00", r"\d+\"", &"name", ^"A/B:c", "é"]
	var long = """one "two"
three \
four""" + '''five'''
	var nested = {"a": [1, {2: (3)}], a + b: null, true: false}
	var sum = -a ** 2 + ~b * 3 % 4 - (a << 1 | b >> 2 & 3 ^ 4) / 5
	var test = not a in numbers or b not in texts and a != b and a <= b
	var pick = a if a > b else b if b < 0 else 0
	var nodes = [$A, $A/B, $"A B/C", $/root/Main, $%Unique, %Unique/Child, %"Odd name", $A/%B, $class/if]
	var cast := (a as Node).get_node(^"X").signal.class as Node2D
	var joined = (a
			+ b
			- nested["a"][0])
	self.name = "%s" % [load("res://a.tres")]
	return [long, sum, test, pick, nodes, cast, joined]


func lambdas(list: Array):
	list.sort_custom(func(a, b): return a < b)
	list.map(func named(item: int) -> int:
		if item > 0:
			return item

		for step in 3:
			item += step
		return -item
	).filter(func(list): return list)
	var outer = func():
		var inner = func(): pass
		inner.call()
	connect("ready", func():
		print(outer); print(2)
		match list:
			[]:
				return
	, CONNECT_ONE_SHOT)
	var both = [func(): return 1, func(): return]
	print(both, (func(): return self).call())
