// RUN: sysy-opt %s --sysy-memoize | FileCheck %s

// CHECK: sysy.global @fib.table : !sysy.ref<32768x3xi32>
// CHECK: sysy.func @fib.memo
sysy.func @fib(%n: i32) -> i32 {
  %1 = arith.constant 1 : i32
  %small = arith.cmpi sle, %n, %1 : i32
  sysy.if %small {
    sysy.return %n : i32
  }
  %n1 = arith.subi %n, %1 : i32
  %n2 = arith.subi %n1, %1 : i32
  %a = sysy.call @fib(%n1) : (i32) -> i32
  %b = sysy.call @fib(%n2) : (i32) -> i32
  %sum = arith.addi %a, %b : i32
  sysy.return %sum : i32
}
