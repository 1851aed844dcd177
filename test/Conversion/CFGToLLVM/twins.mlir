// RUN: sysy-opt %s --convert-cfg-to-llvm --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s --implicit-check-not=arith. --implicit-check-not=cf.

// CHECK-LABEL: @proofs_survive
// CHECK: llvm.add %arg0, %arg0 overflow<nsw>
// CHECK: llvm.mul %{{.*}}, %arg0 : i32
// CHECK: llvm.sdiv {{.*}} {sysy.nonneg}
// CHECK: llvm.trunc %arg1 overflow<nsw>
// CHECK: llvm.intr.smin
llvm.func @proofs_survive(%x: i32, %wide: i64) -> i32 {
  %0 = arith.addi %x, %x overflow<nsw> : i32
  %1 = arith.muli %0, %x : i32
  %2 = arith.divsi %1, %x {sysy.nonneg} : i32
  %3 = arith.trunci %wide overflow<nsw> : i64 to i32
  %4 = arith.minsi %2, %3 : i32
  llvm.return %4 : i32
}

// CHECK-LABEL: @branches
// CHECK: llvm.fcmp "une"
// CHECK: llvm.cond_br %{{.*}} weights([1, 9]), ^bb1, ^bb3(%arg0 : i32)
// CHECK: llvm.switch %arg0 : i32, ^bb2 [
// CHECK-NEXT: 7: ^bb3(%arg0 : i32)
// CHECK: llvm.br ^bb1
llvm.func @branches(%x: i32, %y: f32) -> i32 {
  %nan = arith.cmpf une, %y, %y : f32
  cf.cond_br %nan weights([1, 9]), ^choose, ^done(%x : i32)
^choose:
  cf.switch %x : i32, [default: ^again, 7: ^done(%x : i32)]
^again:
  cf.br ^choose
^done(%r: i32):
  llvm.return %r : i32
}

// -----

llvm.func @foreign_op(%x: i32) -> i32 {
  // expected-error @below {{has no twin in the llvm dialect}}
  %0 = arith.ceildivsi %x, %x : i32
  llvm.return %0 : i32
}
