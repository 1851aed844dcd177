// RUN: sysy-opt %s --sysy-peel | FileCheck %s

// CHECK: scf.if
// CHECK:   scf.for
// CHECK-NOT: iter_args
sysy.func @mark_first(%a: !sysy.ref<?xi32>, %start: i32, %n: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %zero = arith.constant 0 : i32
  %flag = scf.for %iv = %c0 to %n step %c1 iter_args(%s = %start) -> i32 : i64 {
    %i = arith.trunci %iv : i64 to i32
    %first = arith.cmpi ne, %s, %zero : i32
    scf.if %first {
      sysy.store %zero, %a[%i] : !sysy.ref<?xi32>
    } else {
      sysy.store %i, %a[%i] : !sysy.ref<?xi32>
    }
    scf.yield %zero : i32
  }
  sysy.return
}
