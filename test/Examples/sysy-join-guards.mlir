// RUN: sysy-opt %s --sysy-join-guards | FileCheck %s

// CHECK-NOT:  sysy.and
// CHECK:      arith.andi
// CHECK-NEXT: scf.if
sysy.func @lower(%a: !sysy.ref<?xi32>, %limit: i32, %n: i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  scf.for %iv = %c0 to %n step %c1 : i64 {
    %i = arith.trunci %iv : i64 to i32
    %x = sysy.load %a[%i] : !sysy.ref<?xi32>
    %wanted = arith.cmpi ne, %x, %i : i32
    %both = sysy.and %wanted {
      %beaten = arith.cmpi slt, %limit, %x : i32
      sysy.yield %beaten : i1
    }
    scf.if %both {
      sysy.store %limit, %a[%i] : !sysy.ref<?xi32>
    }
  }
  sysy.return
}
