// RUN: sysy-opt %s --convert-sysy-to-cfg | FileCheck %s

// CHECK: llvm.mlir.global internal constant @putf.format.1("%f\0A\00")
// CHECK: llvm.func @putf(!llvm.ptr, ...)
// CHECK: llvm.mlir.global internal @zeros() {{.*}} : !llvm.array<32 x i32>
// CHECK: llvm.mlir.global internal constant @half(5.000000e-01 : f32)
sysy.global @zeros : !sysy.ref<4x8xi32>
sysy.global constant @half : !sysy.ref<f32> = dense<0.5> : tensor<1xf32>

// CHECK-LABEL: @one_step_for_each_subscript
// CHECK:      %[[ROW:.*]] = llvm.getelementptr %{{.*}}[%arg0] {{.*}} !llvm.array<8 x i32>
// CHECK-NEXT: %[[CELL:.*]] = llvm.getelementptr %[[ROW]][%arg1] {{.*}}, i32
// CHECK-NEXT: llvm.load %[[CELL]]
sysy.func @one_step_for_each_subscript(%i: i32, %j: i32) -> i32 {
  %a = sysy.address_of @zeros : !sysy.ref<4x8xi32>
  %v = sysy.load %a[%i, %j] : !sysy.ref<4x8xi32>
  sysy.return %v : i32
}

// CHECK-LABEL: @scalar_is_zeroed_on_each_trip
// CHECK:      %[[X:.*]] = llvm.alloca {{.*}}sysy.name = "x"
// CHECK:    ^bb1:
// CHECK-NEXT: %[[ZERO:.*]] = arith.constant 0 : i32
// CHECK-NEXT: llvm.store %[[ZERO]], %[[X]]
// CHECK-NOT:  llvm.store
// CHECK:      cf.br ^bb1
sysy.func @scalar_is_zeroed_on_each_trip() {
  sysy.while () : () -> () {
    %x = sysy.local "x" : !sysy.ref<i32>
    %array = sysy.local "array" : !sysy.ref<4xi32>
    sysy.continue
  }
  sysy.unreachable
}

// CHECK-LABEL: @small_array_is_cleared_by_stores
// CHECK-COUNT-2: llvm.store {{.*}} : i64
// CHECK:         llvm.store {{.*}} : f32
// CHECK-NEXT:    llvm.return
sysy.func @small_array_is_cleared_by_stores() {
  %a = sysy.local "a" : !sysy.ref<5xf32>
  sysy.clear %a : !sysy.ref<5xf32>
  sysy.return
}

// CHECK-LABEL: @large_array_is_cleared_by_a_loop
// CHECK:         arith.constant 4000000 : i64
// CHECK-COUNT-8: llvm.store {{.*}} : i64
// CHECK:         cf.cond_br
// CHECK:         llvm.store {{.*}} : i32
// CHECK-NEXT:    llvm.return
sysy.func @large_array_is_cleared_by_a_loop() {
  %a = sysy.local "a" : !sysy.ref<1000001xi32>
  sysy.clear %a : !sysy.ref<1000001xi32>
  sysy.return
}

// CHECK-LABEL: @putf_takes_doubles
// CHECK:      %[[WIDE:.*]] = arith.extf %arg0 : f32 to f64
// CHECK-NEXT: llvm.call @putf(%{{.*}}, %[[WIDE]])
sysy.func @putf_takes_doubles(%x: f32) {
  sysy.putf "%f\n"(%x) : f32
  sysy.return
}
