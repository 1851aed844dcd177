// RUN: sysy-opt %s --sysy-interchange | FileCheck %s

// With no `main`, the parameter may be any global. No test before the nest can
// tell whether it overlaps a cell that is read under a condition.
// CHECK-LABEL: @scalar_under_a_condition
// CHECK-NOT:   sysy.distance
sysy.global @g : !sysy.ref<i32>
sysy.func @scalar_under_a_condition(%p: !sysy.ref<?x500xi32>, %n: i64, %wanted: i1) {
  %g = sysy.address_of @g : !sysy.ref<i32>
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  scf.for %column = %c0 to %n step %c1 : i64 {
    %j = arith.trunci %column overflow<nsw> : i64 to i32
    scf.for %row = %c0 to %n step %c1 : i64 {
      %i = arith.trunci %row overflow<nsw> : i64 to i32
      sysy.store %i, %p[%i, %j] : !sysy.ref<?x500xi32>
    }
    scf.if %wanted {
      %value = sysy.load %g[] : !sysy.ref<i32>
    }
  }
  sysy.return
}
