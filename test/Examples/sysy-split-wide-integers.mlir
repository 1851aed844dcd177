// RUN: sysy-opt %s --sysy-split-wide-integers | FileCheck %s

// CHECK-NOT: i64
// CHECK:     arith.cmpi ult
// CHECK:     llvm.return
module attributes {sysy.march = "rv32im"} {
  llvm.func @middle(%a: i32, %b: i32) -> i32 {
    %x = arith.extsi %a : i32 to i64
    %y = arith.extsi %b : i32 to i64
    %sum = arith.addi %x, %y : i64
    %c1 = arith.constant 1 : i64
    %half = arith.shrsi %sum, %c1 : i64
    %low = arith.trunci %half : i64 to i32
    llvm.return %low : i32
  }
}
