// RUN: sysy-opt %s --convert-tensors-to-loops | FileCheck %s

// CHECK-NOT: sysy.local
// CHECK:     sysy.while
// CHECK:       arith.muli
// CHECK:       arith.addi
// CHECK-NOT: sysy.while
sysy.global @a : !sysy.ref<100xi32>
sysy.func @update(%k: i32) {
  %a = sysy.address_of @a : !sysy.ref<100xi32>
  %x = sysy.tensor.load %a[] : !sysy.ref<100xi32> -> tensor<100xi32>
  %factor = sysy.tensor.splat %k : tensor<100xi32>
  %product = sysy.tensor.mul %x, %factor : tensor<100xi32>
  %sum = sysy.tensor.add %product, %factor : tensor<100xi32>
  sysy.tensor.store %sum, %a[] : tensor<100xi32> -> !sysy.ref<100xi32>
  sysy.return
}
