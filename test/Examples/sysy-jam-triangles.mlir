// RUN: sysy-opt %s --sysy-jam-triangles | FileCheck %s

// CHECK:         scf.for {{.*}} -> (f32, f32, f32, f32)
// CHECK-COUNT-4:   arith.subf
// CHECK:         sysy.short
sysy.func @substitute(%x: !sysy.ref<?xf32>, %start: f32) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %n = arith.constant 100 : i64
  scf.for %jv = %c0 to %n step %c1 : i64 {
    %j = arith.trunci %jv : i64 to i32
    %sum = scf.for %kv = %c0 to %jv step %c1 iter_args(%s = %start) -> f32 : i64 {
      %k = arith.trunci %kv : i64 to i32
      %term = sysy.load %x[%k] : !sysy.ref<?xf32>
      %next = arith.subf %s, %term : f32
      scf.yield %next : f32
    }
    sysy.store %sum, %x[%j] : !sysy.ref<?xf32>
  }
  sysy.return
}
