// RUN: sysy-opt %s --sysy-interleave-arrays | FileCheck %s

sysy.global @next : !sysy.ref<5000xi32>
sysy.global @from : !sysy.ref<5000xi32>

// CHECK: sysy.global @next.records : !sysy.ref<5000x2xi32>
sysy.func @walk(%start: i32, %n: i64) -> i32 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %next = sysy.address_of @next : !sysy.ref<5000xi32>
  %from = sysy.address_of @from : !sysy.ref<5000xi32>
  %end = scf.for %iv = %c0 to %n step %c1 iter_args(%at = %start) -> i32 : i64 {
    %to = sysy.load %next[%at] : !sysy.ref<5000xi32>
    sysy.store %at, %from[%to] : !sysy.ref<5000xi32>
    %after = sysy.load %next[%to] : !sysy.ref<5000xi32>
    scf.yield %after : i32
  }
  sysy.return %end : i32
}
