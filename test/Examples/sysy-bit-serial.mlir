// RUN: sysy-opt %s --sysy-bit-serial | FileCheck %s

// CHECK-NOT: sysy.while
// CHECK:     arith.andi %arg{{[01]}}, %arg{{[01]}}
// CHECK-NOT: sysy.while
sysy.func @common_bits(%x: i32, %y: i32) -> i32 {
  %0 = arith.constant 0 : i32
  %1 = arith.constant 1 : i32
  %2 = arith.constant 2 : i32
  %result = sysy.while (%a = %x, %b = %y, %weight = %1, %sum = %0)
      : (i32, i32, i32, i32) -> i32 {
    %done = arith.cmpi eq, %a, %0 : i32
    sysy.if %done {
      sysy.break %sum : i32
    }
    %digitA = arith.remsi %a, %2 : i32
    %digitB = arith.remsi %b, %2 : i32
    %digits = arith.addi %digitA, %digitB : i32
    %both = arith.cmpi eq, %digits, %2 : i32
    %gain = arith.select %both, %weight, %0 : i32
    %nextSum = arith.addi %sum, %gain : i32
    %halfA = arith.divsi %a, %2 : i32
    %halfB = arith.divsi %b, %2 : i32
    %double = arith.muli %weight, %2 : i32
    sysy.continue %halfA, %halfB, %double, %nextSum : i32, i32, i32, i32
  }
  sysy.return %result : i32
}
