// RUN: sysy-opt %s --riscv-vector-lengths | FileCheck %s

// CHECK:     riscv.vsetvli
// CHECK-NOT: riscv.vsetvli
module attributes {sysy.march = "rv64gcv"} {
  riscv.func @copy selected {
  ^entry(%from: !riscv.reg<int>, %to: !riscv.reg<int>, %n: !riscv.reg<int>):
    riscv.vsetvli [] (%n) m8 : (!riscv.reg<int>) -> ()
    riscv.vle32.v [24] (%from) m8 : (!riscv.reg<int>) -> ()
    riscv.vsetvli [] (%n) m8 : (!riscv.reg<int>) -> ()
    riscv.vse32.v [24] (%to) m8 : (!riscv.reg<int>) -> ()
    riscv.return
  }
}
