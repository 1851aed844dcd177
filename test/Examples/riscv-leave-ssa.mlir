// RUN: sysy-opt %s --riscv-leave-ssa | FileCheck %s

// CHECK:      %[[A0:.*]] = riscv.register : a0
// CHECK:      ^bb1:
// CHECK-NEXT: riscv.addiw %[[A0]], 1
// CHECK-NEXT: riscv.jump ^bb1{{$}}
riscv.func @spin allocated {
^entry(%start: !riscv.reg<a0>):
  riscv.jump ^loop(%start) : (a0)
^loop(%i: !riscv.reg<a0>):
  %next = riscv.addiw %i, 1 : a0 -> a0
  riscv.jump ^loop(%next) : (a0)
}
