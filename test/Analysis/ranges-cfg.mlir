// RUN: sysy-opt %s --sysy-print-ranges -o /dev/null | FileCheck %s

// CHECK-LABEL: @counts_up:
// CHECK: %{{[0-9]+}} in [0, max]
// CHECK: arith.addi in [1, max]
llvm.func @counts_up(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^header(%c0 : i32)
^header(%i: i32):
  %more = arith.cmpi slt, %i, %n : i32
  cf.cond_br %more, ^body, ^exit
^body:
  %next = arith.addi %i, %c1 : i32
  cf.br ^header(%next : i32)
^exit:
  llvm.return
}

// CHECK-LABEL: @may_wrap:
// CHECK: %{{[0-9]+}} in [min, max]
// CHECK: arith.addi in [min, max]
llvm.func @may_wrap(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^header(%c0 : i32)
^header(%i: i32):
  %more = arith.cmpi sle, %i, %n : i32
  cf.cond_br %more, ^body, ^exit
^body:
  %next = arith.addi %i, %c1 : i32
  cf.br ^header(%next : i32)
^exit:
  llvm.return
}

// CHECK-LABEL: @flags:
llvm.func @flags(%x: i32) {
  // CHECK: arith.muli in [0, max]
  %exact = arith.muli %x, %x overflow<nsw> : i32
  // CHECK: arith.muli in [min, max]
  %wraps = arith.muli %x, %x : i32
  llvm.return
}

// A disjunction tells of both operands when it fails, and of neither when not.
// CHECK-LABEL: @disjunction:
llvm.func @disjunction(%x: i32) {
  %c1 = arith.constant 1 : i32
  %c9 = arith.constant 9 : i32
  %below = arith.cmpi slt, %x, %c1 : i32
  %above = arith.cmpi sgt, %x, %c9 : i32
  %either = arith.ori %below, %above : i1
  cf.cond_br %either, ^outside, ^inside
^outside:
  // CHECK: arith.addi in [min, max]
  %far = arith.addi %x, %c1 : i32
  llvm.return
^inside:
  // CHECK: arith.addi in [2, 10]
  %near = arith.addi %x, %c1 : i32
  llvm.return
}

// CHECK-LABEL: @untaken_edge_adds_nothing:
// CHECK: %{{[0-9]+}} in [7, 7]
llvm.func @untaken_edge_adds_nothing(%x: i32) {
  %c7 = arith.constant 7 : i32
  %low = arith.andi %x, %c7 : i32
  %never = arith.cmpi sgt, %low, %c7 : i32
  cf.cond_br %never, ^join(%x : i32), ^join(%c7 : i32)
^join(%y: i32):
  llvm.return
}

llvm.func @putint(i32)

// No array is so long that `i + 1` could wrap after `a[i]`.
// CHECK-LABEL: @subscript_is_bounded:
// CHECK:       arith.addi in [-1073741823, 1073741825]
llvm.func @subscript_is_bounded(%a: !llvm.ptr, %i: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %i_plus_1 = arith.addi %i, %c1 : i32
  llvm.return %i_plus_1 : i32
}

// The call may never return.
// CHECK-LABEL: @subscript_after_a_call:
// CHECK:       arith.addi in [min, max]
llvm.func @subscript_after_a_call(%a: !llvm.ptr, %i: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %next = arith.addi %i, %c1 : i32
  llvm.call @putint(%next) : (i32) -> ()
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %a_i = llvm.load %a_i_ptr : !llvm.ptr -> i32
  llvm.return %a_i : i32
}

// CHECK-LABEL: @two_subscripts_may_cancel:
// CHECK:       arith.addi in [min, max]
// CHECK:       arith.addi in [min, max]
llvm.func @two_subscripts_may_cancel(%a: !llvm.ptr, %i: i32, %j: i32) {
  %c1 = arith.constant 1 : i32
  %a_i_j_row = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<3 x i32>
  %a_i_j_ptr = llvm.getelementptr %a_i_j_row[%j] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_j_ptr : !llvm.ptr -> i32
  %next_i = arith.addi %i, %c1 : i32
  %next_j = arith.addi %j, %c1 : i32
  llvm.return
}
