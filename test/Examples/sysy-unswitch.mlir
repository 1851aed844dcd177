// RUN: sysy-opt %s --sysy-unswitch | FileCheck %s

// CHECK:      scf.if
// CHECK-NEXT:   scf.for
// CHECK-NOT:  scf.if
sysy.func @number(%a: !sysy.ref<?xi32>, %wanted: i1, %n: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  scf.for %iv = %c0 to %n step %c1 : i64 {
    %i = arith.trunci %iv : i64 to i32
    scf.if %wanted {
      sysy.store %i, %a[%i] : !sysy.ref<?xi32>
    }
  }
  sysy.return
}
