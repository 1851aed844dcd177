// RUN: sysy-opt %s --sysy-sink-arrays | FileCheck %s

// CHECK: sysy.if
// CHECK:   sysy.return
// CHECK: sysy.local
// CHECK: sysy.clear
sysy.func @look(%done: i1, %i: i32, %j: i32) -> i32 {
  %seen = sysy.local "seen" : !sysy.ref<64xi32>
  sysy.clear %seen : !sysy.ref<64xi32>
  sysy.if %done {
    sysy.return %i : i32
  }
  sysy.store %i, %seen[%i] : !sysy.ref<64xi32>
  %x = sysy.load %seen[%j] : !sysy.ref<64xi32>
  sysy.return %x : i32
}
