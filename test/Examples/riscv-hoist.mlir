// RUN: sysy-opt %s --riscv-hoist | FileCheck %s

// CHECK:      riscv.li 1000
// CHECK-NEXT: riscv.jump ^bb1
riscv.func @grow selected {
^entry(%start: !riscv.reg<int>, %limit: !riscv.reg<int>):
  riscv.jump ^loop(%start) : (int)
^loop(%x: !riscv.reg<int>):
  %factor = riscv.li 1000 : int
  %next = riscv.mulw %x, %factor : int, int -> int
  riscv.branch lt %next, %limit, ^again, ^done : int, int
^again:
  riscv.jump ^loop(%next) : (int)
^done:
  riscv.return %next : (int)
}
