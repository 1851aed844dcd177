// RUN: sysy-opt %s --sysy-constant-globals | FileCheck %s

// CHECK: sysy.global constant @size
// CHECK: sysy.global @copy
sysy.global @size : !sysy.ref<i32> = dense<100> : tensor<1xi32>
sysy.global @copy : !sysy.ref<i32>

sysy.func @main() -> i32 {
  %size = sysy.address_of @size : !sysy.ref<i32>
  %copy = sysy.address_of @copy : !sysy.ref<i32>
  %0 = sysy.load %size[] : !sysy.ref<i32>
  sysy.store %0, %copy[] : !sysy.ref<i32>
  sysy.return %0 : i32
}
