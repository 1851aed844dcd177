// RUN: sysy-opt %s --sysy-tabulate | FileCheck %s

// CHECK: sysy.global @orbits.table
// CHECK: sysy.while
// CHECK:   arith.cmpi ult
// CHECK:   sysy.load
// CHECK: sysy.store {{.*}}1001x1xi32
sysy.func @lengths(%out: !sysy.ref<?xi32>) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %n = arith.constant 1000 : i64
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  scf.for %iv = %c0 to %n step %c1 : i64 {
    %i = arith.trunci %iv : i64 to i32
    %bits = sysy.while (%x = %i, %count = %zero) : (i32, i32) -> i32 {
      %done = arith.cmpi eq, %x, %zero : i32
      sysy.if %done {
        sysy.break %count : i32
      }
      %half = arith.shrui %x, %one : i32
      %more = arith.addi %count, %one : i32
      sysy.continue %half, %more : i32, i32
    }
    sysy.store %bits, %out[%i] : !sysy.ref<?xi32>
  }
  sysy.return
}
