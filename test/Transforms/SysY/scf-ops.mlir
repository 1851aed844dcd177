// RUN: sysy-opt %s --sysy-const-prop --sysy-dce | FileCheck %s

sysy.func @putint(i32)

// CHECK-LABEL: @loop_without_trips
// CHECK-NEXT: sysy.return %arg0
sysy.func @loop_without_trips(%x: i32) -> i32 {
  %1 = arith.constant 1 : i64
  %r = scf.for %i = %1 to %1 step %1 iter_args(%s = %x) -> i32 : i64 {
    sysy.call @putint(%s) : (i32) -> ()
    %twice = arith.addi %s, %s : i32
    scf.yield %twice : i32
  }
  sysy.return %r : i32
}

// CHECK-LABEL: @dead_carried_value
// CHECK: scf.for {{.*}} -> (i32)
// CHECK-NOT: arith.muli
sysy.func @dead_carried_value(%x: i32, %n: i64) -> i32 {
  %1 = arith.constant 1 : i64
  %r:2 = scf.for %i = %1 to %n step %1 iter_args(%p = %x, %s = %x) -> (i32, i32) : i64 {
    %square = arith.muli %p, %p : i32
    %twice = arith.addi %s, %s : i32
    scf.yield %square, %twice : i32, i32
  }
  sysy.return %r#1 : i32
}

// CHECK-LABEL: @known_branches
// CHECK-NEXT: sysy.call @putint(%arg1)
// CHECK-NEXT: sysy.return
sysy.func @known_branches(%x: i32, %y: i32) {
  %false = arith.constant false
  scf.if %false {
    sysy.call @putint(%x) : (i32) -> ()
  }
  %r = scf.if %false -> i32 {
    scf.yield %x : i32
  } else {
    scf.yield %y : i32
  }
  sysy.call @putint(%r) : (i32) -> ()
  sysy.return
}

// CHECK-LABEL: @branch_without_else_may_not_run
// CHECK: sysy.load
sysy.func @branch_without_else_may_not_run(%c: i1, %y: i32) -> i32 {
  %x = sysy.local "x" : !sysy.ref<i32>
  scf.if %c {
    sysy.store %y, %x[] : !sysy.ref<i32>
  }
  %r = sysy.load %x[] : !sysy.ref<i32>
  sysy.return %r : i32
}

// CHECK-LABEL: @endless_loop_in_a_counted_one
// CHECK: scf.for
// CHECK: sysy.while
sysy.func @endless_loop_in_a_counted_one(%n: i64) {
  %1 = arith.constant 1 : i64
  %true = arith.constant true
  scf.for %i = %1 to %n step %1 : i64 {
    sysy.if %true {
      sysy.while {
        sysy.continue
      }
      sysy.unreachable
    }
  }
  sysy.return
}
