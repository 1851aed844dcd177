// RUN: sysy-opt %s --sysy-hoist-invariants | FileCheck %s

// CHECK: scf.for {{.*}} iter_args
// CHECK:   scf.yield
// CHECK: scf.for
// CHECK:   sysy.store
sysy.func @fill(%a: !sysy.ref<?xi32>, %start: i32, %n: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  scf.for %iv = %c0 to %n step %c1 : i64 {
    %i = arith.trunci %iv : i64 to i32
    %power = scf.for %jv = %c0 to %n step %c1 iter_args(%p = %start) -> i32 : i64 {
      %square = arith.muli %p, %p : i32
      scf.yield %square : i32
    }
    sysy.store %power, %a[%i] : !sysy.ref<?xi32>
  }
  sysy.return
}
