// RUN: sysy-opt %s --riscv-build-frame | FileCheck %s

// CHECK:      framed attributes {frame = 16
// CHECK:      ^bb1:
// CHECK-NEXT: riscv.return
// CHECK:      ^bb2:
// CHECK-NEXT: riscv.prologue
// CHECK-NEXT: riscv.sd
riscv.func @putint selected
riscv.func @echo physical {
  %zero = riscv.register : zero
  %a0 = riscv.register : a0
  %slot = riscv.register : slot 0
  riscv.branch eq %a0, %zero, ^early, ^print : a0, zero
^early:
  riscv.return %a0 : (a0)
^print:
  %0 = riscv.spill %a0 : a0 -> slot 0
  riscv.call @putint(%a0) in [a0] clobbers abi : (a0) -> ()
  %1 = riscv.reload %slot : slot 0 -> a0
  riscv.return %a0 : (a0)
}
