// RUN: sysy-opt %s --convert-llvm-to-riscv | FileCheck %s

// The product wraps in 32 bits before the wide sum sees it.
// CHECK:      %[[PRODUCT:.*]] = riscv.addw
// CHECK-NEXT: riscv.addi %[[PRODUCT]], 5
llvm.func @f(%x: i32) -> i64 {
  %nine = llvm.mlir.constant(9 : i32) : i32
  %one = llvm.mlir.constant(1 : i64) : i64
  %five = llvm.mlir.constant(5 : i64) : i64
  %p = llvm.mul %x, %nine : i32
  %w = llvm.sext %p : i32 to i64
  %q = llvm.mul %w, %one : i64
  %r = llvm.add %q, %five : i64
  llvm.return %r : i64
}
