// RUN: sysy-opt %s --sysy-global-merge | FileCheck %s

// CHECK: @merged.x() {{.*}}sysy.aliases = {x = 0 : i64, y = 4 : i64}
// CHECK: llvm.getelementptr %{{.*}}[4]
llvm.mlir.global internal @x() : i32
llvm.mlir.global internal @y() : i32
llvm.func @copy() {
  %x = llvm.mlir.addressof @x : !llvm.ptr
  %y = llvm.mlir.addressof @y : !llvm.ptr
  %value = llvm.load %x : !llvm.ptr -> i32
  llvm.store %value, %y : i32, !llvm.ptr
  llvm.return
}
