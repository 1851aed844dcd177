// RUN: sysy-opt %s | sysy-opt | FileCheck %s
// RUN: sysy-opt %s --mlir-print-op-generic | sysy-opt | FileCheck %s

// CHECK: sysy.global @count : !sysy.ref<i32>
sysy.global @count : !sysy.ref<i32>
// CHECK: sysy.global constant @m : !sysy.ref<2x2xi32> = dense<[1, 2, 3, 4]>
sysy.global constant @m : !sysy.ref<2x2xi32> = dense<[1, 2, 3, 4]> : tensor<4xi32>
// CHECK: sysy.global @sea : !sysy.ref<30000000xf32> = sparse<7, 1.500000e+00>
sysy.global @sea : !sysy.ref<30000000xf32> = sparse<[[7]], [1.5]> : tensor<30000000xf32>

// CHECK: sysy.func @getarray(!sysy.ref<?xi32>) -> i32
sysy.func @getarray(!sysy.ref<?xi32>) -> i32

// CHECK-LABEL: sysy.func @memory(%arg0: i32)
sysy.func @memory(%i: i32) {
  // CHECK-NEXT: %count = sysy.address_of @count : !sysy.ref<i32>
  %0 = sysy.address_of @count : !sysy.ref<i32>
  // CHECK-NEXT: %grid = sysy.local "grid" : !sysy.ref<4x8xi32>
  %1 = sysy.local "grid" : !sysy.ref<4x8xi32>
  // CHECK-NEXT: sysy.clear %grid : !sysy.ref<4x8xi32>
  sysy.clear %1 : !sysy.ref<4x8xi32>
  // CHECK-NEXT: %0 = sysy.load %count[] : !sysy.ref<i32>
  %2 = sysy.load %0[] : !sysy.ref<i32>
  // CHECK-NEXT: sysy.store %0, %grid[%arg0, %0] : !sysy.ref<4x8xi32>
  sysy.store %2, %1[%i, %2] : !sysy.ref<4x8xi32>
  // CHECK-NEXT: %1 = sysy.slice %grid[%arg0] : !sysy.ref<4x8xi32>
  %3 = sysy.slice %1[%i] : !sysy.ref<4x8xi32>
  // CHECK-NEXT: %2 = sysy.call @getarray(%1) : (!sysy.ref<?xi32>) -> i32
  %4 = sysy.call @getarray(%3) : (!sysy.ref<?xi32>) -> i32
  // CHECK-NEXT: sysy.putf "%d\0A"(%2) : i32
  sysy.putf "%d\n"(%4) : i32
  // CHECK-NEXT: sysy.yield
  sysy.yield
}

// CHECK-LABEL: sysy.func @control
sysy.func @control(%c: i1, %n: i32) -> i32 {
  // CHECK-NEXT: %0 = sysy.and %arg0 {
  // CHECK-NEXT:   sysy.or %arg0 {
  %0 = sysy.and %c {
    %1 = sysy.or %c {
      sysy.yield %c : i1
    }
    sysy.yield %1 : i1
  }
  // CHECK:      sysy.while finite (%arg2 = %arg1) : (i32) -> i32 {
  // CHECK-NEXT:   sysy.if %0 {
  // CHECK-NEXT:   } else {
  // CHECK-NEXT:     sysy.break %arg2 : i32
  // CHECK-NEXT:   }
  // CHECK-NEXT:   sysy.scope -> i32 {
  // CHECK-NEXT:     sysy.if %arg0 {
  // CHECK-NEXT:       sysy.return %arg2 : i32
  // CHECK-NEXT:     }{{$}}
  // CHECK:        sysy.continue %{{.*}} : i32
  %2 = sysy.while finite (%i = %n) : (i32) -> i32 {
    sysy.if %0 {
    } else {
      sysy.break %i : i32
    }
    %3 = sysy.scope -> i32 {
      sysy.if %c {
        sysy.return %i : i32
      }
      sysy.return %n : i32
    }
    sysy.continue %3 : i32
  }
  // CHECK: sysy.while {
  sysy.while {
    sysy.continue
  }
  // CHECK: sysy.unreachable
  sysy.unreachable
}
