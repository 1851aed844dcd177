// RUN: sysy-opt %s --sysy-strength-reduce --sysy-adce | FileCheck %s

// CHECK:      ^bb1(%[[CELL:.*]]: !llvm.ptr):
// CHECK-NEXT: llvm.store %arg2, %[[CELL]]
// CHECK-NEXT: %[[NEXT:.*]] = llvm.getelementptr %[[CELL]][4]
// CHECK-NEXT: llvm.icmp "slt" %[[NEXT]]
llvm.func @fill(%a: !llvm.ptr, %n: i32, %x: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %cell = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %x, %cell : i32, !llvm.ptr
  %next = arith.addi %i, %c1 overflow<nsw> : i32
  %more = arith.cmpi slt, %next, %n : i32
  cf.cond_br %more, ^loop(%next : i32), ^done
^done:
  llvm.return
}
