// RUN: sysy-opt %s --sysy-interchange | FileCheck %s

// CHECK: scf.for %[[OUTER:.*]] =
// CHECK:   %[[ROW:.*]] = arith.trunci %[[OUTER]]
// CHECK:   scf.for
// CHECK:     sysy.store %{{.*}}[%[[ROW]], 
sysy.func @fill_columns(%a: !sysy.ref<?x1000xi32>, %x: i32, %n: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  scf.for %iv = %c0 to %n step %c1 : i64 {
    %i = arith.trunci %iv : i64 to i32
    scf.for %jv = %c0 to %n step %c1 : i64 {
      %j = arith.trunci %jv : i64 to i32
      sysy.store %x, %a[%j, %i] : !sysy.ref<?x1000xi32>
    }
  }
  sysy.return
}
