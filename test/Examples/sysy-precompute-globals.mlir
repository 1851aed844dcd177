// RUN: sysy-opt %s --sysy-precompute-globals | FileCheck %s

// CHECK:     sysy.global @days {{.*}}[31, 28]
// CHECK-NOT: sysy.store
sysy.global @days : !sysy.ref<2xi32>
sysy.func @main() -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c28 = arith.constant 28 : i32
  %c31 = arith.constant 31 : i32
  %days = sysy.address_of @days : !sysy.ref<2xi32>
  sysy.store %c31, %days[%c0] : !sysy.ref<2xi32>
  sysy.store %c28, %days[%c1] : !sysy.ref<2xi32>
  sysy.return %c0 : i32
}
