// RUN: sysy-opt %s --riscv-allocate | FileCheck %s

// CHECK:      %[[KEPT:.*]] = riscv.copy %arg0 : a0 -> s0
// CHECK-NEXT: riscv.call @getint
// CHECK-NEXT: riscv.addw %[[KEPT]], %{{.*}} : s0, a0 -> a0
riscv.func @getint selected
riscv.func @add_input selected {
^entry(%x: !riscv.reg<int>):
  %y = riscv.call @getint() in [] clobbers abi : () -> (int)
  %sum = riscv.addw %x, %y : int, int -> int
  riscv.return %sum : (int)
}
