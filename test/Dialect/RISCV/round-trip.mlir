// RUN: sysy-opt %s | sysy-opt | FileCheck %s
// RUN: sysy-opt %s --mlir-print-op-generic | sysy-opt | FileCheck %s

// CHECK: riscv.global @a size 400 align 8 = sparse<0, 1> : tensor<100xi32>
riscv.global @a size 400 align 8 = sparse<[[0]], [1]> : tensor<100xi32>
// CHECK: riscv.global constant @text size 3 align 1 = "hi\00"
riscv.global constant @text size 3 align 1 = "hi\00"
// CHECK: riscv.global @pair size 8 align 4 attributes {aliases = {x = 4 : i64}}
riscv.global @pair size 8 align 4 attributes {aliases = {x = 4}}

// CHECK: riscv.func @outside selected{{$}}
riscv.func @outside selected

// CHECK-LABEL: riscv.func @formats selected attributes {locals = 8000 : i64}
// CHECK-NEXT:  ^bb0(%arg0: !riscv.reg<int>, %arg1: !riscv.reg<float>):
// CHECK-NEXT:  %0 = riscv.register : zero
// CHECK-NEXT:  %1 = riscv.area locals : sp
// CHECK-NEXT:  %2 = riscv.li -5000000000 : int
// CHECK-NEXT:  %3 = riscv.lla @a + -4 : int
// CHECK-NEXT:  %4 = riscv.addw %2, %0 : int, zero -> int
// CHECK-NEXT:  %5 = riscv.andi %4, -2048 : int -> int
// CHECK-NEXT:  %6 = riscv.flt.s %arg1, %arg1 : float, float -> int
// CHECK-NEXT:  %7 = riscv.fcvt.w.s %arg1 : float -> int
// CHECK-NEXT:  %8 = riscv.flw 7996(%1) : sp -> float
// CHECK-NEXT:  riscv.sw %7, -4(%3) {object = 1 : i32} : int, int
// CHECK-NEXT:  %9 = riscv.call @outside(%5, %8) in [a0, fa0] clobbers abi : (int, float) -> (int)
// CHECK-NEXT:  riscv.tail_call @outside(%9) in [a0] : (int)
riscv.func @formats selected attributes {locals = 8000} {
^entry(%n: !riscv.reg<int>, %x: !riscv.reg<float>):
  %zero = riscv.register : zero
  %locals = riscv.area locals : sp
  %0 = riscv.li -5000000000 : int
  %1 = riscv.lla @a + -4 : int
  %2 = riscv.addw %0, %zero : int, zero -> int
  %3 = riscv.andi %2, -2048 : int -> int
  %4 = riscv.flt.s %x, %x : float, float -> int
  %5 = riscv.fcvt.w.s %x : float -> int
  %6 = riscv.flw 7996(%locals) : sp -> float
  riscv.sw %5, -4(%1) {object = 1 : i32} : int, int
  %7 = riscv.call @outside(%3, %6) in [a0, fa0] clobbers abi : (int, float) -> (int)
  riscv.tail_call @outside(%7) in [a0] : (int)
}

// CHECK-LABEL: riscv.func @control allocated
// CHECK:       %0 = riscv.copy %arg0 : a0 -> s0
// CHECK-NEXT:  %1 = riscv.spill %0 : s0 -> slot 3
// CHECK-NEXT:  riscv.call @control(%arg0) in [a0] clobbers [t0, fa1] : (a0) -> ()
// CHECK-NEXT:  riscv.jump ^bb1(%1) : (slot 3)
// CHECK-NEXT:  ^bb1(%2: !riscv.reg<slot 3>):
// CHECK-NEXT:  %3 = riscv.reload %2 : slot 3 -> a0
// CHECK-NEXT:  riscv.branch geu %3, %0, ^bb2, ^bb3 {likelihood = 10 : i32} : a0, s0
// CHECK:       %4 = riscv.table 7 : a1
// CHECK-NEXT:  riscv.jump_table 7, %4 [^bb3, ^bb4, ^bb3] : a1
// CHECK:       riscv.return %3 : (a0)
// CHECK:       riscv.unreachable
riscv.func @control allocated {
^entry(%n: !riscv.reg<a0>):
  %0 = riscv.copy %n : a0 -> s0
  %1 = riscv.spill %0 : s0 -> slot 3
  riscv.call @control(%n) in [a0] clobbers [t0, fa1] : (a0) -> ()
  riscv.jump ^test(%1) : (slot 3)
^test(%2: !riscv.reg<slot 3>):
  %3 = riscv.reload %2 : slot 3 -> a0
  riscv.branch geu %3, %0, ^dispatch, ^done {likelihood = 10 : i32} : a0, s0
^dispatch:
  %4 = riscv.table 7 : a1
  riscv.jump_table 7, %4 [^done, ^never, ^done] : a1
^done:
  riscv.return %3 : (a0)
^never:
  riscv.unreachable
}

// CHECK-LABEL: riscv.func @frame framed attributes {frame = 16 : i64, saved = 2 : i64}
// CHECK-NEXT:  riscv.prologue
// CHECK-NEXT:  riscv.epilogue
// CHECK-NEXT:  riscv.return{{$}}
riscv.func @frame framed attributes {frame = 16, saved = 2} {
  riscv.prologue
  riscv.epilogue
  riscv.return
}
