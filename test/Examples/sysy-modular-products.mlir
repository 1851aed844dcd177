// RUN: sysy-opt %s --sysy-modular-products | FileCheck %s

// CHECK: arith.muli %{{.*}} : i64
// CHECK: arith.remui %{{.*}} : i64
// CHECK: sysy.while
sysy.func @multiply(%x: i32, %y: i32) -> i32 {
  %0 = arith.constant 0 : i32
  %2 = arith.constant 2 : i32
  %m = arith.constant 1000000007 : i32
  %result = sysy.while (%a = %x, %b = %y, %sum = %0) : (i32, i32, i32) -> i32 {
    %done = arith.cmpi eq, %b, %0 : i32
    sysy.if %done {
      sysy.break %sum : i32
    }
    %digit = arith.remsi %b, %2 : i32
    %gain = arith.muli %a, %digit : i32
    %more = arith.addi %sum, %gain : i32
    %nextSum = arith.remsi %more, %m : i32
    %double = arith.addi %a, %a : i32
    %nextA = arith.remsi %double, %m : i32
    %half = arith.divsi %b, %2 : i32
    sysy.continue %nextA, %half, %nextSum : i32, i32, i32
  }
  sysy.return %result : i32
}
