// RUN: sysy-opt %s --riscv-schedule | FileCheck %s

// CHECK:      riscv.lw 0(
// CHECK-NEXT: riscv.lw 4(
riscv.func @sum selected {
^entry(%p: !riscv.reg<int>):
  %a = riscv.lw 0(%p) : int -> int
  %half = riscv.sraiw %a, 1 : int -> int
  %b = riscv.lw 4(%p) : int -> int
  %sum = riscv.addw %half, %b : int, int -> int
  riscv.return %sum : (int)
}
