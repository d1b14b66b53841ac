package library

// maxExactInt is the magnitude up to which every integer is also a float64.
const maxExactInt = 1 << 53

// FromFloat returns a new value for a float.
//
//wasm:inline
func FromFloat(x float64) Value {
	at := allocate(ValueSize)
	storeFloat(at, 0, x)
	return pointer(FloatTag, at, 0)
}

//wasm:inline
func floatOf(v Value) float64 { return loadFloat(addressOf(v), 0) }

// AsFloat returns a number as a float.
//
//wasm:inline
func AsFloat(v Value) float64 {
	if is(v, Int) {
		return float64(intOf(v))
	}
	if !is(v, Float) {
		fail()
	}
	return floatOf(v)
}

// AsExactFloat is like AsFloat, but it fails if that would round an integer.
//
//wasm:inline
func AsExactFloat(v Value) float64 {
	if (lowest(v) < -maxExactInt || highest(v) > maxExactInt) && is(v, Int) && uint64(intOf(v)+maxExactInt) > 2*maxExactInt {
		fail()
	}
	return AsFloat(v)
}

// asInt32 returns an integer that must fit in 32 bits, as the interpreter demands of indexes and counts.
//
//wasm:inline
func asInt32(v Value) int64 {
	if !is(v, Int) || (lowest(v) < -1<<31 || highest(v) >= 1<<31) && uint64(v+1<<32) >= 1<<33 {
		fail()
	}
	return intOf(v)
}

// magnitudeBits returns a constant n for which an integer is known to be within ±2ⁿ.
//
//wasm:inline
func magnitudeBits(v Value) int64 { return 64 - leadingZeros(max(highest(v), -lowest(v))) }

//wasm:inline
func addInts(a, b Value) Value {
	sum := a + b
	switch {
	case highest(a)+highest(b) <= MaxInt && lowest(a)+lowest(b) >= MinInt:
	case lowest(b) >= 0:
		if sum < a {
			fail()
		}
	case lowest(a) >= 0:
		if sum < b {
			fail()
		}
	case (a^sum)&(b^sum) < 0:
		fail()
	}
	return sum
}

//wasm:inline
func subtractInts(a, b Value) Value {
	difference := a - b
	switch {
	case highest(a)-lowest(b) <= MaxInt && lowest(a)-highest(b) >= MinInt:
	case lowest(b) >= 0:
		if difference > a {
			fail()
		}
	case (a^b)&(a^difference) < 0:
		fail()
	}
	return difference
}

//wasm:inline
func multiplyInts(a, b Value) Value {
	switch {
	case magnitudeBits(a)+magnitudeBits(b) <= 62:
	case magnitudeBits(b) <= 16:
		checkMagnitude(a, 62-magnitudeBits(b))
	case magnitudeBits(a) <= 16:
		checkMagnitude(b, 62-magnitudeBits(a))
	case abs(float64(a)*float64(b)) > 1.8e19: // just under 2⁶⁴, as both are doubled
		fail()
	}
	if isConstant(a) {
		return b * Value(intOf(a))
	}
	return a * Value(intOf(b))
}

// checkMagnitude fails unless an integer is within ±2 to the power of bits.
//
//wasm:inline
func checkMagnitude(v Value, bits int64) {
	if bits < 62 && uint64(int64(v)+2<<bits) >= uint64(4<<bits) {
		fail()
	}
}

//wasm:inline
func isPowerOfTwo(v Value) bool { return isConstant(v) && v > 0 && v&(v-1) == 0 }

// A division by zero is a trap in WebAssembly, so the next two functions need not test for it.
//
//wasm:inline
func floorDivideInts(a, b Value) Value {
	switch {
	case isPowerOfTwo(b):
		return fromInt(int64(a) >> (63 - leadingZeros(int64(b))))
	case lowest(a) >= 0 && lowest(b) >= 0:
		return fromInt(int64(uint64(a) / uint64(b)))
	}
	quotient := a / b
	remainder := a - quotient*b
	if lowest(b) < 0 && quotient > MaxInt {
		fail()
	}
	return fromInt(int64(quotient) - oneIf(remainder != 0)&oneIf(remainder^b < 0))
}

//wasm:inline
func moduloInts(a, b Value) Value {
	switch {
	case isPowerOfTwo(b):
		return a & (b - 1)
	case lowest(a) >= 0 && lowest(b) >= 0:
		return Value(uint64(a) % uint64(b))
	}
	remainder := a % b
	if remainder^b < 0 && remainder != 0 {
		return remainder + b
	}
	return remainder
}

// ShiftLeft implements a << b.
//
//wasm:inline
func ShiftLeft(a, b Value) Value {
	if !is(a, Int) || !is(b, Int) || (lowest(b) < 0 || highest(b) > 62) && uint64(b) > 2*62 {
		fail()
	}
	shifted := a << intOf(b)
	if magnitudeBits(a)+highest(b) > 62 && shifted>>intOf(b) != a {
		fail()
	}
	return shifted
}

// ShiftRight implements a >> b.
//
//wasm:inline
func ShiftRight(a, b Value) Value {
	count := asInt32(b)
	if !is(a, Int) || lowest(b) < 0 && b < 0 {
		fail()
	}
	if highest(b) > 63 {
		return a >> min(count, 63) &^ 1
	}
	return a >> count &^ 1
}

// Invert implements ~a.
//
//wasm:inline
func Invert(a Value) Value { return Only(a, Int) ^ -2 }

// Negate implements -a.
//
//wasm:inline
func Negate(a Value) Value {
	if is(a, Int) {
		return subtractInts(0, a)
	}
	return FromFloat(-AsFloat(a))
}

// Abs implements abs(a).
//
//wasm:inline
func Abs(a Value) Value {
	if is(a, Int) {
		return Value(max(int64(a), int64(subtractInts(0, a))))
	}
	return FromFloat(abs(AsFloat(a)))
}

// HigherInt returns the higher of two integers, with no branch to mispredict.
//
//wasm:inline
func HigherInt(a, b Value) Value { return max(a, b) }

// LowerInt returns the lower of two integers.
//
//wasm:inline
func LowerInt(a, b Value) Value { return min(a, b) }

// Count returns 1 for True and 0 for False, and any other value as it is.
//
//wasm:inline
func Count(v Value) Value {
	if is(v, Bool) {
		return v - FalseTag
	}
	return v
}

// Truncate returns a float's whole part, as an integer.
//
//wasm:inline
func Truncate(x float64) Value {
	if abs(x) >= 4.6e18 || isNaN(x) {
		fail()
	}
	return fromInt(int64(x))
}

// A function whose name ends in Floats is used instead of the general one when its result is known to be a float.

// AddFloats implements x + y.
//
//wasm:inline
func AddFloats(x, y float64) float64 { return x + y }

// SubtractFloats implements x - y.
//
//wasm:inline
func SubtractFloats(x, y float64) float64 { return x - y }

// MultiplyFloats implements x * y.
//
//wasm:inline
func MultiplyFloats(x, y float64) float64 { return x * y }

// DivideFloats implements x / y.
//
//wasm:inline
func DivideFloats(x, y float64) float64 {
	if y == 0 {
		fail()
	}
	return x / y
}

// FloorDivideFloats implements x // y.
//
//wasm:inline
func FloorDivideFloats(x, y float64) float64 { return floor(DivideFloats(x, y)) }

// ModuloFloats implements x % y.
func ModuloFloats(x, y float64) float64 {
	if y == 0 {
		fail()
	}
	remainder := hostMath(MathMod, x, y)
	if (x < 0) != (y < 0) && remainder != 0 {
		return remainder + y
	}
	return remainder
}

// NegateFloats implements -x.
//
//wasm:inline
func NegateFloats(x float64) float64 { return -x }

// AbsFloats implements abs(x).
//
//wasm:inline
func AbsFloats(x float64) float64 { return abs(x) }

// ToFloat implements float(x) for a number.
//
//wasm:inline
func ToFloat(x float64) float64 { return x }

// Floor rounds down.
//
//wasm:inline
func Floor(x float64) float64 { return floor(x) }

// Ceil rounds up.
//
//wasm:inline
func Ceil(x float64) float64 { return ceil(x) }

// Sqrt implements math.sqrt.
//
//wasm:inline
func Sqrt(x float64) float64 { return sqrt(x) }

// Math calls one of the other functions of the module math, by its number.
//
//wasm:inline
func Math(function Value, x, y float64) float64 { return hostMath(intOf(function), x, y) }
