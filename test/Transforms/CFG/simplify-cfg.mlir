// RUN: sysy-opt %s --sysy-simplify-cfg | FileCheck %s

// CHECK-LABEL: @both_ways_agree
// CHECK-NEXT:  llvm.return %arg1
llvm.func @both_ways_agree(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^left, ^join(%x : i32)
^left:
  cf.br ^join(%x : i32)
^join(%result: i32):
  llvm.return %result : i32
}

// CHECK-LABEL: @ways_differ
// CHECK-NEXT:  cf.cond_br %arg0, ^bb1, ^bb2(%arg2 : i32)
llvm.func @ways_differ(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^left, ^join(%y : i32)
^left:
  cf.br ^join(%x : i32)
^join(%result: i32):
  llvm.return %result : i32
}

// CHECK-LABEL: @negation_swaps_targets_and_weights
// CHECK:       cf.cond_br %arg0 weights([1, 9]), ^bb2, ^bb1
llvm.func @negation_swaps_targets_and_weights(%c: i1, %x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  cf.cond_br %not weights([9, 1]), ^left, ^right
^left:
  llvm.return %x : i32
^right:
  llvm.return %y : i32
}

// Of a constant argument, two equal ones and an unused one, one is left.
// CHECK-LABEL: @needless_arguments
// CHECK:       ^bb1(%[[I:[0-9]+]]: i32):
// CHECK-NEXT:  arith.addi %[[I]], %arg0
// CHECK-NEXT:  arith.cmpi slt, %[[I]], %arg1
llvm.func @needless_arguments(%x: i32, %y: i32) {
  cf.br ^loop(%x, %y, %y, %x : i32, i32, i32, i32)
^loop(%fixed: i32, %i: i32, %twin: i32, %unused: i32):
  %next = arith.addi %i, %fixed : i32
  %more = arith.cmpi slt, %twin, %y : i32
  cf.cond_br %more, ^loop(%fixed, %next, %next, %next : i32, i32, i32, i32), ^done
^done:
  llvm.return
}

// CHECK-LABEL: @empty_cycle_stays
// CHECK:       ^bb1:
// CHECK-NEXT:  cf.br ^bb1
llvm.func @empty_cycle_stays() {
  cf.br ^ping
^ping:
  cf.br ^pong
^pong:
  cf.br ^ping
}
