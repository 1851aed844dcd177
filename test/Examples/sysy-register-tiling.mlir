// RUN: sysy-opt %s --sysy-register-tiling | FileCheck %s

// CHECK:         scf.for {{.*}} step %c2_i64
// CHECK:           sysy.load %b
// CHECK-NOT:       sysy.load %b
// CHECK-COUNT-2:   sysy.store
sysy.global @b : !sysy.ref<64x64xi32>
sysy.global @c : !sysy.ref<64x64xi32>
sysy.func @add_rows() {
  %b = sysy.address_of @b : !sysy.ref<64x64xi32>
  %c = sysy.address_of @c : !sysy.ref<64x64xi32>
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %n = arith.constant 64 : i64
  scf.for %iv = %c0 to %n step %c1 : i64 {
    %i = arith.trunci %iv : i64 to i32
    scf.for %kv = %c0 to %n step %c1 : i64 {
      %k = arith.trunci %kv : i64 to i32
      scf.for %jv = %c0 to %n step %c1 : i64 {
        %j = arith.trunci %jv : i64 to i32
        %x = sysy.load %b[%k, %j] : !sysy.ref<64x64xi32>
        %y = sysy.load %c[%i, %j] : !sysy.ref<64x64xi32>
        %sum = arith.addi %x, %y : i32
        sysy.store %sum, %c[%i, %j] : !sysy.ref<64x64xi32>
      }
    }
  }
  sysy.return
}
