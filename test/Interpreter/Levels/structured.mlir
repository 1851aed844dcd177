// Values that loops carry trade places all at once, and exits leave any depth.
// RUN: sysyc -O0 --interpret %s | FileCheck %s --match-full-lines

module attributes {sysy.level = "scf", sysy.version = 1 : i64} {
  sysy.global @m : !sysy.ref<2x3xi32>

  sysy.func @main() -> i32 {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %c2 = arith.constant 2 : i32
    %c3 = arith.constant 3 : i32
    %begin = arith.constant -1 : i64
    %end = arith.constant 7 : i64
    %step = arith.constant 2 : i64

    // CHECK: 2 3 1
    %r:3 = scf.for %i = %begin to %end step %step
        iter_args(%a = %c1, %b = %c2, %c = %c3) -> (i32, i32, i32) : i64 {
      scf.yield %b, %c, %a : i32, i32, i32
    }
    sysy.putf "%d %d %d\n"(%r#0, %r#1, %r#2) : i32, i32, i32

    // A loop that makes no trip gives its first values.
    // CHECK-NEXT: 1
    %none = scf.for %i = %end to %begin step %step iter_args(%a = %c1) -> (i32) : i64 {
      scf.yield %c2 : i32
    }
    sysy.putf "%d\n"(%none) : i32

    // CHECK-NEXT: 3
    %left = sysy.scope -> i32 {
      sysy.while (%i = %c0) : (i32) -> () {
        %done = arith.cmpi eq, %i, %c3 : i32
        sysy.if %done {
          sysy.return %i : i32
        }
        %next = arith.addi %i, %c1 : i32
        sysy.continue %next : i32
      }
      sysy.unreachable
    }
    sysy.putf "%d\n"(%left) : i32

    // Without --check, division means what RISC-V's does.
    // CHECK-NEXT: -1 3 12
    %quotient = arith.divsi %c3, %c0 : i32
    %remainder = arith.remsi %c3, %c0 : i32
    %m = sysy.address_of @m : !sysy.ref<2x3xi32>
    %row = sysy.slice %m[%c1] : !sysy.ref<2x3xi32>
    %distance = sysy.distance %m, %row : !sysy.ref<2x3xi32>, !sysy.ref<?xi32>
    %bytes = arith.trunci %distance : i64 to i32
    sysy.putf "%d %d %d\n"(%quotient, %remainder, %bytes) : i32, i32, i32
    sysy.return %c0 : i32
  }
}
