// RUN: sysy-opt %s --riscv-reschedule | FileCheck %s

// CHECK:      riscv.ld 0(
// CHECK-NEXT: riscv.addiw
riscv.func @sum framed {
  %sp = riscv.register : sp
  %a0 = riscv.register : a0
  %a1 = riscv.register : a1
  %0 = riscv.addiw %a0, 1 : a0 -> a0
  %1 = riscv.ld 0(%sp) : sp -> a1
  %2 = riscv.addw %a0, %a1 : a0, a1 -> a0
  riscv.return %a0 : (a0)
}
