// RUN: sysy-opt %s --riscv-check-allocation | FileCheck %s

// CHECK: riscv.addw %{{.*}} : s0, a0 -> a0
// With `t0` in place of `s0`, the call would destroy `%kept`: that is an error.
riscv.func @getint selected
riscv.func @add_input allocated {
^entry(%x: !riscv.reg<a0>):
  %kept = riscv.copy %x : a0 -> s0
  %y = riscv.call @getint() in [] clobbers abi : () -> (a0)
  %sum = riscv.addw %kept, %y : s0, a0 -> a0
  riscv.return %sum : (a0)
}
