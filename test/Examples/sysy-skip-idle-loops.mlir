// RUN: sysy-opt %s --sysy-skip-idle-loops | FileCheck %s

// CHECK:      scf.if
// CHECK-NEXT:   scf.for
sysy.func @clear(%a: !sysy.ref<?x8xi32>, %rows: i64, %columns: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %zero = arith.constant 0 : i32
  scf.for %row = %c0 to %rows step %c1 : i64 {
    %i = arith.trunci %row : i64 to i32
    scf.for %column = %c0 to %columns step %c1 : i64 {
      %j = arith.trunci %column : i64 to i32
      sysy.store %zero, %a[%i, %j] : !sysy.ref<?x8xi32>
    }
  }
  sysy.return
}
