// RUN: sysy-opt %s --sysy-fuse | FileCheck %s

// CHECK:     scf.for
// CHECK-NOT: {{scf.for|sysy.load}}
sysy.func @number_and_add(%a: !sysy.ref<?xi32>, %start: i32, %n: i64) -> i32 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  scf.for %iv = %c0 to %n step %c1 : i64 {
    %i = arith.trunci %iv : i64 to i32
    sysy.store %i, %a[%i] : !sysy.ref<?xi32>
  }
  %sum = scf.for %iv = %c0 to %n step %c1 iter_args(%s = %start) -> i32 : i64 {
    %i = arith.trunci %iv : i64 to i32
    %x = sysy.load %a[%i] : !sysy.ref<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  sysy.return %sum : i32
}
