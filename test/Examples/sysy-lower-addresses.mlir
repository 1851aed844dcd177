// RUN: sysy-opt %s --sysy-lower-addresses | FileCheck %s

// CHECK:      %[[CELL:.*]] = llvm.getelementptr %{{.*}}[12] {{.*}}, i8
// CHECK-NEXT: llvm.load %[[CELL]]
llvm.func @third_after(%a: !llvm.ptr, %i: i32) -> i32 {
  %c3 = arith.constant 3 : i32
  %index = arith.addi %i, %c3 : i32
  %cell = llvm.getelementptr %a[%index] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %value = llvm.load %cell : !llvm.ptr -> i32
  llvm.return %value : i32
}
