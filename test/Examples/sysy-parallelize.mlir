// RUN: sysy-opt %s --sysy-parallelize | FileCheck %s

// CHECK: sysy.func @count.parallel({{.*}}) attributes {sysy.parallel}
// CHECK:   scf.for
// CHECK: sysy.call @count.parallel
module attributes {sysy.level = "scf", sysy.threads} {
  sysy.func @count(%a: !sysy.ref<?xi32>) {
    %c0 = arith.constant 0 : i64
    %c1 = arith.constant 1 : i64
    %n = arith.constant 100000 : i64
    scf.for %iv = %c0 to %n step %c1 : i64 {
      %i = arith.trunci %iv : i64 to i32
      sysy.store %i, %a[%i] : !sysy.ref<?xi32>
    }
    sysy.return
  }
}
