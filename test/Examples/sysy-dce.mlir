// RUN: sysy-opt %s --sysy-dce | FileCheck %s

// CHECK:      sysy.func @count
// CHECK-NEXT: sysy.return %arg0
sysy.func @count(%n: i32) -> i32 {
  %0 = arith.constant 0 : i32
  %1 = arith.constant 1 : i32
  %unread = sysy.local "unread" : !sysy.ref<i32>
  sysy.while (%i = %0) : (i32) -> () {
    %done = arith.cmpi sge, %i, %n : i32
    sysy.if %done {
      sysy.break
    }
    sysy.store %i, %unread[] : !sysy.ref<i32>
    %next = arith.addi %i, %1 : i32
    sysy.continue %next : i32
  }
  sysy.return %n : i32
}
