"""expressions.py SEED COUNT STEM: writes STEM.mlir, its input STEM.in and its output STEM.out.

Each function of the module computes a random expression of two i32 and two i64
parameters. `main` prints the number and the result of each, for each row of input.
"""

import operator
import random
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROWS = 24
DEPTH = 3
PARAMETERS = [32, 32, 64, 64]


def signed(x: int, bits: int) -> int:
    return (x + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def quotient(x: int, y: int) -> int:
    """As RISC-V defines it, for a zero divisor too."""
    return abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1) if y else -1


def remainder(x: int, y: int) -> int:
    return x - quotient(x, y) * y


Function = Callable[[int, int], int]
SIGNED: dict[str, Function] = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "sdiv": quotient,
    "srem": remainder, "and": operator.and_, "or": operator.or_, "xor": operator.xor,
    "shl": operator.lshift, "ashr": operator.rshift, "intr.smin": min, "intr.smax": max,
    "eq": operator.eq, "ne": operator.ne, "slt": operator.lt, "sle": operator.le,
    "sgt": operator.gt, "sge": operator.ge,
}
UNSIGNED: dict[str, Function] = {
    "udiv": quotient, "urem": remainder, "lshr": operator.rshift,
    "ult": operator.lt, "ule": operator.le, "ugt": operator.gt, "uge": operator.ge,
}
PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
ARITHMETIC = [name for name in SIGNED | UNSIGNED if name not in PREDICATES]


def awkward(bits: int) -> int:
    near_power = random.choice([1, -1]) * (1 << random.choice([random.randrange(bits), 11, 31]))
    return signed(random.choice([
        random.randint(-1, 2), random.randint(-9, 45), near_power,
        near_power + random.choice([1, -1]), random.getrandbits(random.randint(1, bits)),
        random.getrandbits(bits)]), bits)


@dataclass
class Value:
    name: str
    bits: int
    rows: list[int]


class Body:
    """A function as it is written, and what each of its values is for each row."""

    def __init__(self, parameters: list[Value]) -> None:
        self.lines: list[str] = []
        self.values = list(parameters)

    def emit(self, text: str, bits: int, rows: list[int]) -> Value:
        value = Value(f"%{len(self.lines)}", bits, [signed(x, bits) for x in rows])
        self.lines.append(f"  {value.name} = llvm.{text}")
        self.values.append(value)
        return value

    def constant(self, x: int, bits: int) -> Value:
        return self.emit(f"mlir.constant({x} : i{bits}) : i{bits}", bits, [x] * ROWS)

    def binary(self, name: str, a: Value, b: Value) -> Value:
        size = 1 << a.bits
        rows = [SIGNED[name](x, y) if name in SIGNED else UNSIGNED[name](x % size, y % size)
                for x, y in zip(a.rows, b.rows)]
        operands, kind = f"{a.name}, {b.name}", f"i{a.bits}"
        if name in PREDICATES:
            return self.emit(f'icmp "{name}" {operands} : {kind}', 1, rows)
        if name.startswith("intr"):
            return self.emit(f"{name}({operands}) : ({kind}, {kind}) -> {kind}", a.bits, rows)
        return self.emit(f"{name} {operands} : {kind}", a.bits, rows)

    def cast(self, name: str, a: Value, bits: int) -> Value:
        rows = [x % (1 << a.bits) for x in a.rows] if name == "zext" else a.rows
        return self.emit(f"{name} {a.name} : i{a.bits} to i{bits}", bits, rows)

    def condition(self, depth: int) -> Value:
        bits = random.choice([32, 32, 64])
        if random.random() < 0.2:
            left = self.binary("srem", self.expression(bits, depth),
                               self.constant(awkward(bits), bits))
            return self.binary(random.choice(["eq", "ne"]), left,
                               self.constant(random.choice([0, 0, 1, -1, 3]), bits))
        return self.binary(random.choice(PREDICATES), self.expression(bits, depth),
                           self.expression(bits, 0))

    def expression(self, bits: int, depth: int) -> Value:
        if depth <= 0:
            if random.random() < 0.45:
                return self.constant(awkward(bits), bits)
            return random.choice([value for value in self.values if value.bits == bits])
        below, kind = depth - random.choice([1, 1, 2]), random.random()
        if kind < 0.15:
            name = "trunc" if bits == 32 else random.choice(["sext", "zext"])
            return self.cast(name, self.expression(96 - bits, below), bits)
        if kind < 0.2:
            return self.cast(random.choice(["sext", "zext"]), self.condition(below), bits)
        if kind < 0.4:
            test = self.condition(below)
            a, b = random.sample([self.expression(bits, below), self.expression(bits, 0)], 2)
            return self.emit(f"select {test.name}, {a.name}, {b.name} : i1, i{bits}", bits,
                             [x if c else y for c, x, y in zip(test.rows, a.rows, b.rows)])
        name, a = random.choice(ARITHMETIC), self.expression(bits, below)
        b = self.expression(bits, random.choice([0, 0, below]))
        if "sh" in name:
            b = (self.constant(random.randrange(bits), bits) if random.random() < 0.8
                 else self.binary("and", b, self.constant(bits - 1, bits)))
        return self.binary(name, a, b)


PRELUDE = """\
module attributes {sysy.level = "llvm", sysy.version = 1} {
llvm.func @getint() -> i32
llvm.func @putf(!llvm.ptr, ...)
llvm.mlir.global internal constant @format("%d: %ld\\0A\\00")
llvm.func internal @show(%number: i32, %x: i64) {
  %format = llvm.mlir.addressof @format : !llvm.ptr
  llvm.call @putf(%format, %number, %x) vararg(!llvm.func<void (ptr, ...)>)
      : (!llvm.ptr, i32, i64) -> ()
  llvm.return
}
llvm.func internal @getlong() -> i64 {
  %0 = llvm.call @getint() : () -> i32
  %1 = llvm.call @getint() : () -> i32
  %high = llvm.zext %0 : i32 to i64
  %low = llvm.zext %1 : i32 to i64
  %half = llvm.mlir.constant(32 : i64) : i64
  %shifted = llvm.shl %high, %half : i64
  %x = llvm.or %shifted, %low : i64
  llvm.return %x : i64
}
"""
MAIN = """\
llvm.func @main() -> i32 {{
  llvm.br ^row
^row:
  %p0 = llvm.call @getint() : () -> i32
  %p1 = llvm.call @getint() : () -> i32
  %p2 = llvm.call @getlong() : () -> i64
  %p3 = llvm.call @getlong() : () -> i64
{calls}
  %more = llvm.call @getint() : () -> i32
  %again = llvm.trunc %more : i32 to i1
  llvm.cond_br %again, ^row, ^done
^done:
  llvm.return %more : i32
}}
}}
"""


def main(seed: int, count: int, stem: str) -> None:
    random.seed(seed)
    parameters = [Value(f"%p{i}", bits, [awkward(bits) for _ in range(ROWS)])
                  for i, bits in enumerate(PARAMETERS)]
    module, results = PRELUDE, []
    for number in range(count):
        body = Body(parameters)
        result = body.expression(random.choice([32, 32, 64]), DEPTH)
        # Widening costs nothing, so it shows an i32 that is not held sign-extended.
        result = body.cast("sext", result, 64) if result.bits == 32 else result
        results.append(result.rows)
        label = body.constant(number, 32)
        module += "\n".join([
            f"llvm.func internal @f{number}(%p0: i32, %p1: i32, %p2: i64, %p3: i64) {{",
            *body.lines, f"  llvm.call @show({label.name}, {result.name}) : (i32, i64) -> ()",
            "  llvm.return\n}\n"])
    calls = [f"  llvm.call @f{number}(%p0, %p1, %p2, %p3) : (i32, i32, i64, i64) -> ()"
             for number in range(count)]
    Path(stem + ".mlir").write_text(module + MAIN.format(calls="\n".join(calls)))
    Path(stem + ".in").write_text(" 1\n".join(
        f"{a} {b} {c >> 32} {signed(c, 32)} {d >> 32} {signed(d, 32)}"
        for a, b, c, d in zip(*(value.rows for value in parameters))) + " 0\n")
    Path(stem + ".out").write_text("".join(
        f"{number}: {x}\n" for row in zip(*results) for number, x in enumerate(row)))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
