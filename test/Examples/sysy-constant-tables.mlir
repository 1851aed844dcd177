// RUN: sysy-opt %s --sysy-constant-tables | FileCheck %s

// CHECK:     sysy.global constant @days.table {{.*}}[31, 28]
// CHECK-NOT: sysy.store
sysy.func @length(%month: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c28 = arith.constant 28 : i32
  %c31 = arith.constant 31 : i32
  %days = sysy.local "days" : !sysy.ref<2xi32>
  sysy.store %c31, %days[%c0] : !sysy.ref<2xi32>
  sysy.store %c28, %days[%c1] : !sysy.ref<2xi32>
  %length = sysy.load %days[%month] : !sysy.ref<2xi32>
  sysy.return %length : i32
}
