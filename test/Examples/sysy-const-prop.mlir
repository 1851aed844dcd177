// RUN: sysy-opt %s --sysy-const-prop | FileCheck %s

// CHECK:      %[[SEVEN:.*]] = arith.constant 7
// CHECK:      sysy.return %[[SEVEN]]
sysy.func @agree(%c: i1) -> i32 {
  %x = sysy.local "x" : !sysy.ref<i32>
  %1 = arith.constant 1 : i32
  %3 = arith.constant 3 : i32
  %6 = arith.constant 6 : i32
  sysy.if %c {
    %sum = arith.addi %3, %3 : i32
    sysy.store %sum, %x[] : !sysy.ref<i32>
  } else {
    sysy.store %6, %x[] : !sysy.ref<i32>
  }
  %value = sysy.load %x[] : !sysy.ref<i32>
  %result = arith.addi %value, %1 : i32
  sysy.return %result : i32
}
