// RUN: sysy-opt %s --sysy-mem2reg | FileCheck %s

// CHECK-NOT:  sysy.local
// CHECK:      %[[LEAST:.*]] = sysy.if %{{.*}} -> i32 {
// CHECK-NEXT:   sysy.yield %arg1
// CHECK-NEXT: } else {
// CHECK-NEXT:   sysy.yield %arg0
// CHECK:      sysy.return %[[LEAST]]
sysy.func @least(%a: i32, %b: i32) -> i32 {
  %x = sysy.local "x" : !sysy.ref<i32>
  sysy.store %a, %x[] : !sysy.ref<i32>
  %less = arith.cmpi slt, %b, %a : i32
  sysy.if %less {
    sysy.store %b, %x[] : !sysy.ref<i32>
  }
  %result = sysy.load %x[] : !sysy.ref<i32>
  sysy.return %result : i32
}
