// RUN: sysy-opt %s --riscv-reuse-addresses | FileCheck %s

// CHECK:      riscv.lla @table + 0 : a5
// CHECK-NEXT: riscv.addi %{{.*}}, 80 : a5 -> a4
riscv.global @table size 80 align 8
riscv.func @both_ends framed {
  %start = riscv.lla @table + 0 : a5
  %end = riscv.lla @table + 80 : a4
  riscv.return
}
