// RUN: sysy-opt %s --convert-sysy-to-scf | FileCheck %s

// CHECK-NOT: sysy.while
// CHECK:     scf.for
// CHECK:       sysy.store
sysy.func @number(%a: !sysy.ref<?xi32>, %n: i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  sysy.while (%i = %zero) : (i32) -> () {
    %done = arith.cmpi sge, %i, %n : i32
    sysy.if %done {
      sysy.break
    }
    sysy.store %i, %a[%i] : !sysy.ref<?xi32>
    %next = arith.addi %i, %one : i32
    sysy.continue %next : i32
  }
  sysy.return
}
