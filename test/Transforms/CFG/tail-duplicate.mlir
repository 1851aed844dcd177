// RUN: sysy-opt %s --sysy-tail-duplicate | FileCheck %s

llvm.func @putint(i32)

//   if (i < n && a[i] <= a[n]) b[i] = n; else b[i] = i;
// CHECK-LABEL: @shared_arm_is_copied
// CHECK-COUNT-3: llvm.store
// CHECK-NOT:   llvm.store
llvm.func internal @shared_arm_is_copied(%a: !llvm.ptr, %b: !llvm.ptr, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c99 = arith.constant 99 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %i_lt_n = arith.cmpi slt, %i, %n : i32
  cf.cond_br %i_lt_n, ^compare, ^right
^compare:
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %a_n_ptr = llvm.getelementptr %a[%n] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %y = llvm.load %a_n_ptr : !llvm.ptr -> i32
  %x_le_y = arith.cmpi sle, %x, %y : i32
  cf.cond_br %x_le_y, ^left, ^right
^left:
  %b_i_ptr = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %n, %b_i_ptr : i32, !llvm.ptr
  cf.br ^next
^right:
  %b_i_ptr_2 = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %i, %b_i_ptr_2 : i32, !llvm.ptr
  cf.br ^next
^next:
  %next_i = arith.addi %i, %c1 : i32
  %next_i_lt_99 = arith.cmpi slt, %next_i, %c99 : i32
  cf.cond_br %next_i_lt_99, ^loop(%next_i : i32), ^done
^done:
  llvm.return
}

//   if (i == 7 || (i < n && a[i] <= a[n])) b[i] = n; else b[i] = i;
// CHECK-LABEL: @both_arms_are_copied
// CHECK-COUNT-4: llvm.store
// CHECK-NOT:   llvm.store
llvm.func internal @both_arms_are_copied(%a: !llvm.ptr, %b: !llvm.ptr, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c7 = arith.constant 7 : i32
  %c1 = arith.constant 1 : i32
  %c99 = arith.constant 99 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %i_eq_7 = arith.cmpi eq, %i, %c7 : i32
  cf.cond_br %i_eq_7, ^left, ^second
^second:
  %i_lt_n = arith.cmpi slt, %i, %n : i32
  cf.cond_br %i_lt_n, ^compare, ^right
^compare:
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %a_n_ptr = llvm.getelementptr %a[%n] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %y = llvm.load %a_n_ptr : !llvm.ptr -> i32
  %x_le_y = arith.cmpi sle, %x, %y : i32
  cf.cond_br %x_le_y, ^left, ^right
^left:
  %b_i_ptr = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %n, %b_i_ptr : i32, !llvm.ptr
  cf.br ^next
^right:
  %b_i_ptr_2 = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %i, %b_i_ptr_2 : i32, !llvm.ptr
  cf.br ^next
^next:
  %next_i = arith.addi %i, %c1 : i32
  %next_i_lt_99 = arith.cmpi slt, %next_i, %c99 : i32
  cf.cond_br %next_i_lt_99, ^loop(%next_i : i32), ^done
^done:
  llvm.return
}

//   if (a[i] <= a[n]) b[i] = n; else b[i] = i;
// CHECK-LABEL: @arms_are_its_own
// CHECK-COUNT-2: llvm.store
// CHECK-NOT:   llvm.store
llvm.func internal @arms_are_its_own(%a: !llvm.ptr, %b: !llvm.ptr, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c99 = arith.constant 99 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  cf.br ^compare
^compare:
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %a_n_ptr = llvm.getelementptr %a[%n] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %y = llvm.load %a_n_ptr : !llvm.ptr -> i32
  %x_le_y = arith.cmpi sle, %x, %y : i32
  cf.cond_br %x_le_y, ^left, ^right
^left:
  %b_i_ptr = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %n, %b_i_ptr : i32, !llvm.ptr
  cf.br ^next
^right:
  %b_i_ptr_2 = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %i, %b_i_ptr_2 : i32, !llvm.ptr
  cf.br ^next
^next:
  %next_i = arith.addi %i, %c1 : i32
  %next_i_lt_99 = arith.cmpi slt, %next_i, %c99 : i32
  cf.cond_br %next_i_lt_99, ^loop(%next_i : i32), ^done
^done:
  llvm.return
}

// CHECK-LABEL: @equality_is_no_coin_toss
// CHECK-COUNT-2: llvm.store
// CHECK-NOT:   llvm.store
llvm.func internal @equality_is_no_coin_toss(%a: !llvm.ptr, %b: !llvm.ptr, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c99 = arith.constant 99 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %i_lt_n = arith.cmpi slt, %i, %n : i32
  cf.cond_br %i_lt_n, ^compare, ^right
^compare:
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %a_n_ptr = llvm.getelementptr %a[%n] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %y = llvm.load %a_n_ptr : !llvm.ptr -> i32
  %x_eq_y = arith.cmpi eq, %x, %y : i32
  cf.cond_br %x_eq_y, ^left, ^right
^left:
  %b_i_ptr = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %n, %b_i_ptr : i32, !llvm.ptr
  cf.br ^next
^right:
  %b_i_ptr_2 = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %i, %b_i_ptr_2 : i32, !llvm.ptr
  cf.br ^next
^next:
  %next_i = arith.addi %i, %c1 : i32
  %next_i_lt_99 = arith.cmpi slt, %next_i, %c99 : i32
  cf.cond_br %next_i_lt_99, ^loop(%next_i : i32), ^done
^done:
  llvm.return
}

// CHECK-LABEL: @one_side_is_not_loaded
// CHECK-COUNT-2: llvm.store
// CHECK-NOT:   llvm.store
llvm.func internal @one_side_is_not_loaded(%a: !llvm.ptr, %b: !llvm.ptr, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c99 = arith.constant 99 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %i_lt_n = arith.cmpi slt, %i, %n : i32
  cf.cond_br %i_lt_n, ^compare, ^right
^compare:
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %x_le_n = arith.cmpi sle, %x, %n : i32
  cf.cond_br %x_le_n, ^left, ^right
^left:
  %b_i_ptr = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %n, %b_i_ptr : i32, !llvm.ptr
  cf.br ^next
^right:
  %b_i_ptr_2 = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %i, %b_i_ptr_2 : i32, !llvm.ptr
  cf.br ^next
^next:
  %next_i = arith.addi %i, %c1 : i32
  %next_i_lt_99 = arith.cmpi slt, %next_i, %c99 : i32
  cf.cond_br %next_i_lt_99, ^loop(%next_i : i32), ^done
^done:
  llvm.return
}

// CHECK-LABEL: @arm_also_calls
// CHECK-COUNT-2: llvm.store
// CHECK-NOT:   llvm.store
llvm.func internal @arm_also_calls(%a: !llvm.ptr, %b: !llvm.ptr, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c99 = arith.constant 99 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %i_lt_n = arith.cmpi slt, %i, %n : i32
  cf.cond_br %i_lt_n, ^compare, ^right
^compare:
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %a_n_ptr = llvm.getelementptr %a[%n] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %y = llvm.load %a_n_ptr : !llvm.ptr -> i32
  %x_le_y = arith.cmpi sle, %x, %y : i32
  cf.cond_br %x_le_y, ^left, ^right
^left:
  %b_i_ptr = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %n, %b_i_ptr : i32, !llvm.ptr
  cf.br ^next
^right:
  %b_i_ptr_2 = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %i, %b_i_ptr_2 : i32, !llvm.ptr
  llvm.call @putint(%i) : (i32) -> ()
  cf.br ^next
^next:
  %next_i = arith.addi %i, %c1 : i32
  %next_i_lt_99 = arith.cmpi slt, %next_i, %c99 : i32
  cf.cond_br %next_i_lt_99, ^loop(%next_i : i32), ^done
^done:
  llvm.return
}

// CHECK-LABEL: @long_arm
// CHECK-COUNT-2: llvm.store
// CHECK-NOT:   llvm.store
llvm.func internal @long_arm(%a: !llvm.ptr, %b: !llvm.ptr, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  %c99 = arith.constant 99 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %i_lt_n = arith.cmpi slt, %i, %n : i32
  cf.cond_br %i_lt_n, ^compare, ^right
^compare:
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %a_n_ptr = llvm.getelementptr %a[%n] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %y = llvm.load %a_n_ptr : !llvm.ptr -> i32
  %x_le_y = arith.cmpi sle, %x, %y : i32
  cf.cond_br %x_le_y, ^left, ^right
^left:
  %b_i_ptr = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %n, %b_i_ptr : i32, !llvm.ptr
  cf.br ^next
^right:
  %i_times_n = arith.muli %i, %n : i32
  %sum = arith.addi %i_times_n, %c1 : i32
  %sum_times_n = arith.muli %sum, %n : i32
  %sum_2 = arith.addi %sum_times_n, %c2 : i32
  %sum_2_times_n = arith.muli %sum_2, %n : i32
  %sum_3 = arith.addi %sum_2_times_n, %c3 : i32
  %sum_3_times_n = arith.muli %sum_3, %n : i32
  %sum_4 = arith.addi %sum_3_times_n, %c4 : i32
  %b_i_ptr_2 = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %sum_4, %b_i_ptr_2 : i32, !llvm.ptr
  cf.br ^next
^next:
  %next_i = arith.addi %i, %c1 : i32
  %next_i_lt_99 = arith.cmpi slt, %next_i, %c99 : i32
  cf.cond_br %next_i_lt_99, ^loop(%next_i : i32), ^done
^done:
  llvm.return
}

// CHECK-LABEL: @arms_do_not_meet
// CHECK-COUNT-2: llvm.store
// CHECK-NOT:   llvm.store
llvm.func internal @arms_do_not_meet(%a: !llvm.ptr, %b: !llvm.ptr, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c99 = arith.constant 99 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %i_lt_n = arith.cmpi slt, %i, %n : i32
  cf.cond_br %i_lt_n, ^compare, ^right
^compare:
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %a_n_ptr = llvm.getelementptr %a[%n] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %y = llvm.load %a_n_ptr : !llvm.ptr -> i32
  %x_le_y = arith.cmpi sle, %x, %y : i32
  cf.cond_br %x_le_y, ^left, ^right
^left:
  %b_i_ptr = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %n, %b_i_ptr : i32, !llvm.ptr
  cf.br ^next
^right:
  %b_i_ptr_2 = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %i, %b_i_ptr_2 : i32, !llvm.ptr
  cf.br ^done
^next:
  %next_i = arith.addi %i, %c1 : i32
  %next_i_lt_99 = arith.cmpi slt, %next_i, %c99 : i32
  cf.cond_br %next_i_lt_99, ^loop(%next_i : i32), ^done
^done:
  llvm.return
}

// CHECK-LABEL: @outside_a_loop
// CHECK-COUNT-2: llvm.store
// CHECK-NOT:   llvm.store
llvm.func internal @outside_a_loop(%a: !llvm.ptr, %b: !llvm.ptr, %n: i32, %i: i32) {
  %i_lt_n = arith.cmpi slt, %i, %n : i32
  cf.cond_br %i_lt_n, ^compare, ^right
^compare:
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %a_n_ptr = llvm.getelementptr %a[%n] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %y = llvm.load %a_n_ptr : !llvm.ptr -> i32
  %x_le_y = arith.cmpi sle, %x, %y : i32
  cf.cond_br %x_le_y, ^left, ^right
^left:
  %b_i_ptr = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %n, %b_i_ptr : i32, !llvm.ptr
  cf.br ^next
^right:
  %b_i_ptr_2 = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %i, %b_i_ptr_2 : i32, !llvm.ptr
  cf.br ^next
^next:
  llvm.return
}
