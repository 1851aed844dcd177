// RUN: sysy-opt %s --sysy-unroll-and-jam | FileCheck %s

// CHECK:         scf.for
// CHECK:           scf.for
// CHECK-COUNT-2:     arith.muli
// CHECK:             sysy.store
// CHECK:         sysy.short
sysy.func @scale(%a: !sysy.ref<?xi32>, %n: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  scf.for %iv = %c0 to %n step %c1 : i64 {
    %i = arith.trunci %iv : i64 to i32
    scf.for %jv = %c0 to %n step %c1 : i64 {
      %j = arith.trunci %jv : i64 to i32
      %x = sysy.load %a[%j] : !sysy.ref<?xi32>
      %y = arith.muli %x, %i : i32
      sysy.store %y, %a[%j] : !sysy.ref<?xi32>
    }
  }
  sysy.return
}
