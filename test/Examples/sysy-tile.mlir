// RUN: sysy-opt %s --sysy-tile | FileCheck %s

sysy.global @from : !sysy.ref<999x999xi32>
sysy.global @to : !sysy.ref<999x999xi32>

// CHECK: scf.for
// CHECK:   arith.minsi
// CHECK:   scf.for
// CHECK:     scf.for
sysy.func @transpose(%n: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %from = sysy.address_of @from : !sysy.ref<999x999xi32>
  %to = sysy.address_of @to : !sysy.ref<999x999xi32>
  scf.for %iv = %c0 to %n step %c1 : i64 {
    %i = arith.trunci %iv : i64 to i32
    scf.for %jv = %c0 to %n step %c1 : i64 {
      %j = arith.trunci %jv : i64 to i32
      %x = sysy.load %from[%j, %i] : !sysy.ref<999x999xi32>
      sysy.store %x, %to[%i, %j] : !sysy.ref<999x999xi32>
    }
  }
  sysy.return
}
