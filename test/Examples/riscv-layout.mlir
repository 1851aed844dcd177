// RUN: sysy-opt %s --riscv-layout | FileCheck %s

// CHECK:      riscv.branch lt
// CHECK:      riscv.addw
// CHECK-NEXT: riscv.jump
// CHECK:      riscv.branch lt
riscv.func @double_until framed {
  %a0 = riscv.register : a0
  %a1 = riscv.register : a1
  riscv.jump ^test
^test:
  riscv.branch lt %a0, %a1, ^body, ^done : a0, a1
^done:
  riscv.return %a0 : (a0)
^body:
  %0 = riscv.addw %a0, %a0 : a0, a0 -> a0
  riscv.jump ^test
}
