// RUN: sysy-opt %s --sysy-indices-to-pointers | FileCheck %s

// CHECK:      ^bb1(%[[CELL:.*]]: !llvm.ptr):
// CHECK-NEXT: llvm.load %[[CELL]]
// CHECK:      llvm.icmp "slt"
llvm.func @hop(%a: !llvm.ptr, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %a_i = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %step = arith.andi %a_i, %c3 : i32
  %next = arith.addi %i, %step : i32
  %next_lt_n = arith.cmpi slt, %next, %n : i32
  cf.cond_br %next_lt_n, ^loop(%next : i32), ^done
^done:
  llvm.return
}
