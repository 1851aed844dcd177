// RUN: sysy-opt %s --sysy-indices-to-pointers -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: echo 2 5 3  3 1 -2 0  4 3 -8 6 2  5 9 7 -7 8 1  9 4 6 -5 9 -7 8 8 3 1  0 > %t.in
// RUN: sysy-opt %s --convert-cfg-to-llvm -o %t.before.mlir
// RUN: sysy-opt %t.mlir --convert-cfg-to-llvm -o %t.after.mlir
// RUN: sysyc --interpret -O0 %t.before.mlir < %t.in > %t.expected
// RUN: sysyc --interpret -O0 %t.after.mlir < %t.in | diff - %t.expected

// Addresses of 32 bits may wrap.
// RUN: sed 's/sysy.level/sysy.march = "rv32im", &/' %s | sysy-opt --sysy-indices-to-pointers \
// RUN:   | FileCheck %s --check-prefix=RV32 --implicit-check-not=llvm.ptrtoint
// RV32: ^bb1(%{{[0-9]+}}: i32, %{{[0-9]+}}: i32):

module attributes {sysy.level = "llvm", sysy.version = 1 : i64} {

llvm.func @getarray(!llvm.ptr) -> i32
llvm.func @putarray(i32, !llvm.ptr)
llvm.func @putint(i32)

llvm.mlir.global internal @u(dense<0> : tensor<32xi32>) : !llvm.array<32 x i32>
llvm.mlir.global internal @v(dense<0> : tensor<32xi32>) : !llvm.array<32 x i32>

// The index is recovered after the loop, and `i` is left to strength reduction.
//   do { b[top] = a[i]; top = top + (a[i] > 0); } while (++i < n);
//   return top;
// CHECK-LABEL: @step_depends_on_data
// CHECK:       ^bb1(%{{[0-9]+}}: i32, %[[TOP:[0-9]+]]: !llvm.ptr):
// CHECK:       llvm.store %{{.*}}, %[[TOP]]
// CHECK:       cf.cond_br
// CHECK:       llvm.ptrtoint
// CHECK:       arith.shrsi
llvm.func internal @step_depends_on_data(%a: !llvm.ptr, %b: !llvm.ptr, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0, %c0 : i32, i32)
^loop(%i: i32, %top: i32):
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %b_top_ptr = llvm.getelementptr %b[%top] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %x, %b_top_ptr : i32, !llvm.ptr
  %x_gt_0 = arith.cmpi sgt, %x, %c0 : i32
  %up = arith.extui %x_gt_0 : i1 to i32
  %next_top = arith.addi %top, %up overflow<nsw> : i32
  %next_i = arith.addi %i, %c1 overflow<nsw> : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i, %next_top : i32, i32), ^done
^done:
  llvm.return %next_top : i32
}

//   do { b[top] = top; top = top + (a[i] > 0); } while (++i < n);
// CHECK-LABEL: @needed_as_a_number
// CHECK:       ^bb1(%{{[0-9]+}}: i32, %{{[0-9]+}}: i32):
llvm.func internal @needed_as_a_number(%a: !llvm.ptr, %b: !llvm.ptr, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0, %c0 : i32, i32)
^loop(%i: i32, %top: i32):
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %b_top_ptr = llvm.getelementptr %b[%top] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %top, %b_top_ptr : i32, !llvm.ptr
  %x_gt_0 = arith.cmpi sgt, %x, %c0 : i32
  %up = arith.extui %x_gt_0 : i1 to i32
  %next_top = arith.addi %top, %up overflow<nsw> : i32
  %next_i = arith.addi %i, %c1 overflow<nsw> : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i, %next_top : i32, i32), ^done
^done:
  llvm.return %next_top : i32
}

//   do i = i + (a[i] & 3) + 1; while (i < n);
// CHECK-LABEL: @bound_becomes_a_pointer
// CHECK:       ^bb1(%{{[0-9]+}}: !llvm.ptr):
// CHECK:       llvm.icmp "slt"
llvm.func internal @bound_becomes_a_pointer(%a: !llvm.ptr, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %a_i = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %a_i_and_3 = arith.andi %a_i, %c3 : i32
  %step = arith.addi %a_i_and_3, %c1 : i32
  %next_i = arith.addi %i, %step : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i : i32), ^done
^done:
  llvm.return %next_i : i32
}

//   do i = i + a[i]; while (i < n);
// CHECK-LABEL: @step_may_wrap
// CHECK:       ^bb1(%{{[0-9]+}}: i32):
// CHECK-NOT:   llvm.icmp
llvm.func internal @step_may_wrap(%a: !llvm.ptr, %n: i32) {
  %c0 = arith.constant 0 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %a_i = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %next_i = arith.addi %i, %a_i : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i : i32), ^done
^done:
  llvm.return
}

// Strength reduction leaves such a loop.
//   do putint(a[i]); while (++i < n);
// CHECK-LABEL: @fixed_step_beside_a_call
// CHECK:       ^bb1(%{{[0-9]+}}: !llvm.ptr):
llvm.func internal @fixed_step_beside_a_call(%a: !llvm.ptr, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  llvm.call @putint(%x) : (i32) -> ()
  %next_i = arith.addi %i, %c1 overflow<nsw> : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i : i32), ^done
^done:
  llvm.return %c0 : i32
}

//   do a[i] = a[i] + n; while (++i < n);
// CHECK-LABEL: @fixed_step
// CHECK:       ^bb1(%{{[0-9]+}}: i32):
llvm.func internal @fixed_step(%a: !llvm.ptr, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %x_plus_n = arith.addi %x, %n : i32
  llvm.store %x_plus_n, %a_i_ptr : i32, !llvm.ptr
  %next_i = arith.addi %i, %c1 overflow<nsw> : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i : i32), ^done
^done:
  llvm.return %c0 : i32
}

//   do { b[i] = a[i]; i = i + (a[i] & 3) + 1; } while (i < n);
// CHECK-LABEL: @two_arrays_share_a_pointer
// CHECK:       ^bb1(%{{[0-9]+}}: !llvm.ptr):
// CHECK-NEXT:  llvm.ptrtoint
// CHECK-NOT:   arith.muli
// CHECK:       llvm.store
llvm.func internal @two_arrays_share_a_pointer(%a: !llvm.ptr, %b: !llvm.ptr, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %b_i_ptr = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %x, %b_i_ptr : i32, !llvm.ptr
  %x_and_3 = arith.andi %x, %c3 : i32
  %step = arith.addi %x_and_3, %c1 : i32
  %next_i = arith.addi %i, %step : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i : i32), ^done
^done:
  llvm.return %next_i : i32
}

//   do if (a[i] <= a[j]) i++; else j--; while (i < j);
// CHECK-LABEL: @two_ends_meet
// CHECK:       ^bb1(%{{[0-9]+}}: !llvm.ptr, %{{[0-9]+}}: !llvm.ptr):
// CHECK:       llvm.icmp "slt"
llvm.func internal @two_ends_meet(%a: !llvm.ptr, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %n_minus_1 = arith.subi %n, %c1 : i32
  cf.br ^loop(%c0, %n_minus_1 : i32, i32)
^loop(%i: i32, %j: i32):
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %a_j_ptr = llvm.getelementptr %a[%j] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %y = llvm.load %a_j_ptr : !llvm.ptr -> i32
  %x_le_y = arith.cmpi sle, %x, %y : i32
  %up = arith.extui %x_le_y : i1 to i32
  %x_gt_y = arith.cmpi sgt, %x, %y : i32
  %down = arith.extui %x_gt_y : i1 to i32
  %next_i = arith.addi %i, %up overflow<nsw> : i32
  %next_j = arith.subi %j, %down overflow<nsw> : i32
  %next_i_lt_next_j = arith.cmpi slt, %next_i, %next_j : i32
  cf.cond_br %next_i_lt_next_j, ^loop(%next_i, %next_j : i32, i32), ^done
^done:
  llvm.return %next_i : i32
}

// Runs the functions that change on each array of the input.
// CHECK-LABEL: @main
llvm.func @main() -> i32 {
  %c0 = arith.constant 0 : i32
  %c32 = arith.constant 32 : i32
  %u = llvm.mlir.addressof @u : !llvm.ptr
  %v = llvm.mlir.addressof @v : !llvm.ptr
  cf.br ^read
^read:
  %n = llvm.call @getarray(%u) : (!llvm.ptr) -> i32
  %n_gt_0 = arith.cmpi sgt, %n, %c0 : i32
  cf.cond_br %n_gt_0, ^run, ^done
^run:
  %top = llvm.call @step_depends_on_data(%u, %v, %n) : (!llvm.ptr, !llvm.ptr, i32) -> i32
  llvm.call @putint(%top) : (i32) -> ()
  %end = llvm.call @bound_becomes_a_pointer(%u, %n) : (!llvm.ptr, i32) -> i32
  llvm.call @putint(%end) : (i32) -> ()
  %zero = llvm.call @fixed_step_beside_a_call(%u, %n) : (!llvm.ptr, i32) -> i32
  %last = llvm.call @two_arrays_share_a_pointer(%u, %v, %n) : (!llvm.ptr, !llvm.ptr, i32) -> i32
  llvm.call @putint(%last) : (i32) -> ()
  %middle = llvm.call @two_ends_meet(%u, %n) : (!llvm.ptr, i32) -> i32
  llvm.call @putint(%middle) : (i32) -> ()
  llvm.call @putarray(%n, %u) : (i32, !llvm.ptr) -> ()
  llvm.call @putarray(%c32, %v) : (i32, !llvm.ptr) -> ()
  cf.br ^read
^done:
  llvm.return %c0 : i32
}

}
