package script

import (
	"math"

	"godot-mcp/gen/contract"
	"godot-mcp/internal/variant"
)

func unary(operator string, operand meaning) meaning {
	switch operator {
	case "-":
		return binary("*", operand, constant(variant.Int(-1)))
	case "+":
		return binary("*", operand, constant(variant.Int(1)))
	case "~":
		return binary("^", operand, constant(variant.Int(-1)))
	case "not":
		if value, ok := operand.value.(variant.Bool); ok {
			return constant(!value)
		}
	}
	return meaning{}
}

func binary(operator string, left, right meaning) meaning {
	switch a := left.value.(type) {
	case variant.Int:
		if b, ok := right.value.(variant.Int); ok {
			return constant(intOperation(operator, a, b))
		}
	case variant.String:
		if b, ok := right.value.(variant.String); ok && operator == "+" && len(a)+len(b) <= maxConstantSize {
			return constant(a + b)
		}
	case variant.Tuple:
		return constant(vectorOperation(operator, a, right.value))
	}
	a, ok := number(left.value)
	if vector, isTuple := right.value.(variant.Tuple); ok && isTuple && operator == "*" {
		return constant(vectorOperation(operator, vector, left.value))
	}
	if b, both := number(right.value); ok && both {
		if result, ok := floatOperation(operator, a, b); ok {
			return constant(variant.Float(result))
		}
	}
	return meaning{}
}

func intOperation(operator string, a, b variant.Int) variant.Value {
	canShift := a >= 0 && b >= 0 && b < 64
	switch {
	case operator == "+":
		return a + b
	case operator == "-":
		return a - b
	case operator == "*":
		return a * b
	case operator == "/" && b != 0:
		return a / b
	case operator == "%" && b != 0:
		return a % b
	case operator == "|":
		return a | b
	case operator == "&":
		return a & b
	case operator == "^":
		return a ^ b
	case operator == "<<" && canShift:
		return a << b
	case operator == ">>" && canShift:
		return a >> b
	case operator == "**" && b >= 0:
		if power := math.Pow(float64(a), float64(b)); math.Abs(power) <= 1<<53 {
			return variant.Int(power)
		}
	}
	return nil
}

// floatOperation leaves out **, whose last bit depends on the C library that Godot was built with.
func floatOperation(operator string, a, b float64) (float64, bool) {
	switch operator {
	case "+":
		return a + b, true
	case "-":
		return a - b, true
	case "*":
		return a * b, true
	case "/":
		return a / b, true
	}
	return 0, false
}

// vectorOperation works on each component, with a vector of the same type or with a factor.
func vectorOperation(operator string, vector variant.Tuple, operand variant.Value) variant.Value {
	if !isVector(vector.Kind) {
		return nil
	}
	integer := contract.ValueForms[vector.Kind].Integer
	other, isTuple := operand.(variant.Tuple)
	factor, isNumber := number(operand)
	scales := isNumber && (operator == "*" || operator == "/") && (!integer || operand.Type() == contract.TypeInt)
	if !scales && (!isTuple || other.Kind != vector.Kind) {
		return nil
	}
	numbers := make([]float64, len(vector.Numbers))
	for i, a := range vector.Numbers {
		b := factor
		if isTuple {
			b = other.Numbers[i]
		}
		if !integer {
			a, b = float64(float32(a)), float64(float32(b))
		}
		var ok bool
		if numbers[i], ok = floatOperation(operator, a, b); !ok {
			return nil
		}
	}
	return tuple(vector.Kind, numbers...)
}
