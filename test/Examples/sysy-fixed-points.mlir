// RUN: sysy-opt %s --sysy-fixed-points | FileCheck %s

// CHECK:      scf.for {{.*}} iter_args(%[[CHANGED:.*]] = %c1_i32)
// CHECK-NEXT:   arith.cmpi ne, %[[CHANGED]], %c0_i32
// CHECK-NEXT:   scf.if
// CHECK-NEXT:     scf.for
sysy.func @relax(%a: !sysy.ref<?xi32>, %limit: i32, %n: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  scf.for %round = %c0 to %n step %c1 : i64 {
    scf.for %iv = %c0 to %n step %c1 : i64 {
      %i = arith.trunci %iv : i64 to i32
      %x = sysy.load %a[%i] : !sysy.ref<?xi32>
      %over = arith.cmpi sgt, %x, %limit : i32
      scf.if %over {
        sysy.store %limit, %a[%i] : !sysy.ref<?xi32>
      }
    }
  }
  sysy.return
}
