// RUN: sysy-opt %s --convert-sysy-to-cfg | FileCheck %s

sysy.func @putint(i32)

// CHECK-LABEL: @exits_are_branches
// CHECK-SAME:  (%[[N:.*]]: i32, %[[A:.*]]: i1, %[[B:.*]]: i1)
// CHECK:      ^[[HEAD:bb1]](%[[I:.*]]: i32):
// CHECK-NEXT:   cf.cond_br %[[A]], ^[[BREAK:.*]], ^[[REST:.*]]
// CHECK-NEXT: ^[[BREAK]]:
// CHECK-NEXT:   cf.br ^[[DONE:.*]](%[[I]] : i32)
// CHECK-NEXT: ^[[REST]]:
// CHECK-NEXT:   cf.cond_br %[[B]]
// CHECK:        llvm.return %[[N]]
// CHECK:        cf.br ^[[HEAD]]
// CHECK-NEXT: ^[[DONE]](%[[LAST:.*]]: i32):
// CHECK-NEXT:   llvm.return %[[LAST]]
sysy.func @exits_are_branches(%n: i32, %a: i1, %b: i1) -> i32 {
  %last = sysy.while (%i = %n) : (i32) -> i32 {
    sysy.if %a { sysy.break %i : i32 }
    sysy.if %b { sysy.return %n : i32 }
    %next = arith.addi %i, %n : i32
    sysy.continue %next : i32
  }
  sysy.return %last : i32
}

// !(a && b) || c
// CHECK-LABEL: @conditions_are_branches
// CHECK-SAME:  (%[[A:.*]]: i1, %[[B:.*]]: i1, %[[C:.*]]: i1, %{{.*}}: i32)
// CHECK:        cf.cond_br %[[A]], ^[[TESTB:.*]], ^[[THEN:.*]]
// CHECK-NEXT: ^[[TESTB]]:
// CHECK-NEXT:   cf.cond_br %[[B]], ^[[TESTC:.*]], ^[[THEN]]
// CHECK-NEXT: ^[[TESTC]]:
// CHECK-NEXT:   cf.cond_br %[[C]], ^[[THEN]], ^
// CHECK-NEXT: ^[[THEN]]:
// CHECK-NEXT:   llvm.call @putint
sysy.func @conditions_are_branches(%a: i1, %b: i1, %c: i1, %n: i32) {
  %both = sysy.and %a { sysy.yield %b : i1 }
  %true = arith.constant true
  %not = arith.xori %both, %true : i1
  %any = sysy.or %not { sysy.yield %c : i1 }
  sysy.if %any { sysy.call @putint(%n) : (i32) -> () }
  sysy.return
}

// CHECK-LABEL: @condition_as_a_value_is_an_argument
// CHECK:      ^{{.*}}(%[[BOTH:.*]]: i1):
// CHECK-NEXT:   arith.extui %[[BOTH]]
sysy.func @condition_as_a_value_is_an_argument(%a: i1, %b: i1) -> i32 {
  %both = sysy.and %a { sysy.yield %b : i1 }
  %value = arith.extui %both : i1 to i32
  sysy.return %value : i32
}

// CHECK-LABEL: @endless_loop_stays
// CHECK:      ^bb1:
// CHECK-NEXT:   cf.br ^bb1
// CHECK-NEXT: }
sysy.func @endless_loop_stays(%n: i32) -> i32 {
  sysy.while () : () -> () { sysy.continue }
  sysy.call @putint(%n) : (i32) -> ()
  sysy.return %n : i32
}

// CHECK-LABEL: @return_leaves_its_scope
// CHECK:      ^[[AFTER:.*]](%[[R:.*]]: i32):
// CHECK-NEXT:   llvm.call @putint(%[[R]])
sysy.func @return_leaves_its_scope(%a: i1, %x: i32, %y: i32) {
  %r = sysy.scope -> i32 {
    sysy.if %a { sysy.return %x : i32 }
    sysy.return %y : i32
  }
  sysy.call @putint(%r) : (i32) -> ()
  sysy.return
}

// CHECK-LABEL: @counted_loop_is_rotated
// CHECK-SAME:  (%[[LOW:.*]]: i64, %[[HIGH:.*]]: i64, %[[X:.*]]: i32)
// CHECK:        %[[ANY:.*]] = arith.cmpi slt, %[[LOW]], %[[HIGH]]
// CHECK-NEXT:   cf.cond_br %[[ANY]], ^bb1(%[[LOW]], %[[X]] : i64, i32), ^bb2(%[[X]] : i32)
// CHECK-NEXT: ^bb1(%[[I:.*]]: i64, %{{.*}}: i32):
// CHECK-NEXT:   %[[S:.*]] = arith.muli
// CHECK-NEXT:   %[[NEXT:.*]] = arith.addi %[[I]], %{{.*}} overflow<nsw>
// CHECK-NEXT:   %[[MORE:.*]] = arith.cmpi slt, %[[NEXT]], %[[HIGH]]
// CHECK-NEXT:   cf.cond_br %[[MORE]], ^bb1(%[[NEXT]], %[[S]] : i64, i32), ^bb2(%[[S]] : i32)
sysy.func @counted_loop_is_rotated(%low: i64, %high: i64, %x: i32) -> i32 {
  %one = arith.constant 1 : i64
  %r = scf.for %i = %low to %high step %one iter_args(%s = %x) -> i32 : i64 {
    %next = arith.muli %s, %x : i32
    scf.yield %next : i32
  }
  sysy.return %r : i32
}

// CHECK-LABEL: @falling_off_returns_zero
// CHECK-NEXT:    %[[ZERO:.*]] = arith.constant 0.0
// CHECK-NEXT:    llvm.return %[[ZERO]]
sysy.func @falling_off_returns_zero() -> f32 {
  sysy.yield
}
