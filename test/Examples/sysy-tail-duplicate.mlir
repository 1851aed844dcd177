// RUN: sysy-opt %s --sysy-tail-duplicate | FileCheck %s

// CHECK-COUNT-3: llvm.store
llvm.func @merge(%a: !llvm.ptr, %b: !llvm.ptr, %ended: i1, %more: i1) {
  cf.br ^loop
^loop:
  %y = llvm.load %b : !llvm.ptr -> i32
  cf.cond_br %ended, ^right, ^compare
^compare:
  %x = llvm.load %a : !llvm.ptr -> i32
  %x_lt_y = arith.cmpi slt, %x, %y : i32
  cf.cond_br %x_lt_y, ^left, ^right
^left:
  llvm.store %x, %b : i32, !llvm.ptr
  cf.br ^next
^right:
  llvm.store %y, %a : i32, !llvm.ptr
  cf.br ^next
^next:
  cf.cond_br %more, ^loop, ^done
^done:
  llvm.return
}
