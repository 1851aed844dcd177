// RUN: sysy-opt %s --sysy-tidy-loops | FileCheck %s

// CHECK:     arith.muli
// CHECK:     scf.for
// CHECK-NOT: arith.muli
sysy.func @fill(%a: !sysy.ref<?xi32>, %side: i32, %n: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  scf.for %iv = %c0 to %n step %c1 : i64 {
    %i = arith.trunci %iv : i64 to i32
    %area = arith.muli %side, %side : i32
    sysy.store %area, %a[%i] : !sysy.ref<?xi32>
  }
  sysy.return
}
