// RUN: sysy-opt %s --sysy-simplify-tensors | FileCheck %s

// CHECK:      %[[A:.*]] = sysy.tensor.load
// CHECK:      sysy.tensor.store %[[A]]
sysy.func @copy(%from: !sysy.ref<?xi32>, %to: !sysy.ref<?xi32>) {
  %a = sysy.tensor.load %from[] : !sysy.ref<?xi32> -> tensor<8xi32>
  %c1 = arith.constant 1 : i32
  %ones = sysy.tensor.splat %c1 : tensor<8xi32>
  %same = sysy.tensor.mul %a, %ones : tensor<8xi32>
  sysy.tensor.store %same, %to[] : tensor<8xi32> -> !sysy.ref<?xi32>
  sysy.return
}
