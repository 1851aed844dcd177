// RUN: sysy-opt %s --sysy-vectorize | FileCheck %s

// CHECK: lanes.load
// CHECK: lanes.apply "fmul"
// CHECK: lanes.store
module attributes {sysy.level = "scf", sysy.march = "rv64gcv"} {
  sysy.func @scale(%a: !sysy.ref<?xf32>, %k: f32) {
    %c0 = arith.constant 0 : i64
    %c1 = arith.constant 1 : i64
    %n = arith.constant 1000 : i64
    scf.for %iv = %c0 to %n step %c1 : i64 {
      %i = arith.trunci %iv : i64 to i32
      %x = sysy.load %a[%i] : !sysy.ref<?xf32>
      %y = arith.mulf %x, %k : f32
      sysy.store %y, %a[%i] : !sysy.ref<?xf32>
    }
    sysy.return
  }
}
