// RUN: sysy-opt %s --sysy-order-products | FileCheck %s

// CHECK:      sysy.tensor.matmul {{.*}} tensor<8x8xi32>, tensor<8x1xi32>
// CHECK-NEXT: sysy.tensor.matmul {{.*}} tensor<8x8xi32>, tensor<8x1xi32>
sysy.global @a : !sysy.ref<8x8xi32>
sysy.global @v : !sysy.ref<8x1xi32>
sysy.func @twice() {
  %a = sysy.address_of @a : !sysy.ref<8x8xi32>
  %v = sysy.address_of @v : !sysy.ref<8x1xi32>
  %m = sysy.tensor.load %a[] : !sysy.ref<8x8xi32> -> tensor<8x8xi32>
  %x = sysy.tensor.load %v[] : !sysy.ref<8x1xi32> -> tensor<8x1xi32>
  %square = sysy.tensor.matmul %m, %m : tensor<8x8xi32>, tensor<8x8xi32>
  %y = sysy.tensor.matmul %square, %x : tensor<8x8xi32>, tensor<8x1xi32>
  sysy.tensor.store %y, %v[] : tensor<8x1xi32> -> !sysy.ref<8x1xi32>
  sysy.return
}
