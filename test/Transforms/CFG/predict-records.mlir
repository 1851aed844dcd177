// RUN: sysy-opt %s --sysy-predict-records | FileCheck %s

// The update gets a block, for `--sysy-sink` to fill.
//   if (a[i] < least) least = a[i];
// CHECK-LABEL: @running_minimum
// CHECK:       cf.cond_br %{{.*}} weights([1, 8]), ^[[UPDATE:bb[0-9]+]], ^[[NEXT:bb[0-9]+]](
// CHECK:       ^[[UPDATE]]:
// CHECK-NEXT:  cf.br ^[[NEXT]](
llvm.func internal @running_minimum(%a: !llvm.ptr, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c99 = arith.constant 99 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0, %c99 : i32, i32)
^loop(%i: i32, %least: i32):
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %x_lt_least = arith.cmpi slt, %x, %least : i32
  cf.cond_br %x_lt_least, ^next(%x : i32), ^next(%least : i32)
^next(%new_least: i32):
  %next_i = arith.addi %i, %c1 : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i, %new_least : i32, i32), ^done
^done:
  llvm.return %new_least : i32
}

//   if (a[i] >= least) {} else least = a[i];
// CHECK-LABEL: @update_on_the_false_side
// CHECK:       cf.cond_br %{{.*}} weights([8, 1])
llvm.func internal @update_on_the_false_side(%a: !llvm.ptr, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c99 = arith.constant 99 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0, %c99 : i32, i32)
^loop(%i: i32, %least: i32):
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %x_ge_least = arith.cmpi sge, %x, %least : i32
  cf.cond_br %x_ge_least, ^next(%least : i32), ^next(%x : i32)
^next(%new_least: i32):
  %next_i = arith.addi %i, %c1 : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i, %new_least : i32, i32), ^done
^done:
  llvm.return %new_least : i32
}

//   if (a[i] < least) least = i;
// CHECK-LABEL: @replaced_by_another_value
// CHECK-NOT:   weights
llvm.func internal @replaced_by_another_value(%a: !llvm.ptr, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c99 = arith.constant 99 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0, %c99 : i32, i32)
^loop(%i: i32, %least: i32):
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %x_lt_least = arith.cmpi slt, %x, %least : i32
  cf.cond_br %x_lt_least, ^next(%i : i32), ^next(%least : i32)
^next(%new_least: i32):
  %next_i = arith.addi %i, %c1 : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i, %new_least : i32, i32), ^done
^done:
  llvm.return %new_least : i32
}

//   if (n < least) least = n;
// CHECK-LABEL: @challenger_is_invariant
// CHECK-NOT:   weights
llvm.func internal @challenger_is_invariant(%a: !llvm.ptr, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c99 = arith.constant 99 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0, %c99 : i32, i32)
^loop(%i: i32, %least: i32):
  %n_lt_least = arith.cmpi slt, %n, %least : i32
  cf.cond_br %n_lt_least, ^next(%n : i32), ^next(%least : i32)
^next(%new_least: i32):
  %next_i = arith.addi %i, %c1 : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i, %new_least : i32, i32), ^done
^done:
  llvm.return %new_least : i32
}

// CHECK-LABEL: @weights_are_kept
// CHECK:       weights([3, 5])
llvm.func internal @weights_are_kept(%a: !llvm.ptr, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c99 = arith.constant 99 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0, %c99 : i32, i32)
^loop(%i: i32, %least: i32):
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %x_lt_least = arith.cmpi slt, %x, %least : i32
  cf.cond_br %x_lt_least weights([3, 5]), ^next(%x : i32), ^next(%least : i32)
^next(%new_least: i32):
  %next_i = arith.addi %i, %c1 : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i, %new_least : i32, i32), ^done
^done:
  llvm.return %new_least : i32
}

//   if (a[i] < b[i]) b[i] = a[i];
// CHECK-LABEL: @record_in_memory
// CHECK:       cf.cond_br %{{.*}} weights([1, 8])
llvm.func internal @record_in_memory(%a: !llvm.ptr, %b: !llvm.ptr, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %b_i_ptr = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %y = llvm.load %b_i_ptr : !llvm.ptr -> i32
  %x_lt_y = arith.cmpi slt, %x, %y : i32
  cf.cond_br %x_lt_y, ^update, ^next
^update:
  %b_i_ptr_2 = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %x, %b_i_ptr_2 : i32, !llvm.ptr
  cf.br ^next
^next:
  %next_i = arith.addi %i, %c1 : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i : i32), ^done
^done:
  llvm.return
}

//   if (a[i] < b[i]) b[n] = a[i];
// CHECK-LABEL: @other_cell_is_stored
// CHECK-NOT:   weights
llvm.func internal @other_cell_is_stored(%a: !llvm.ptr, %b: !llvm.ptr, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %b_i_ptr = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %y = llvm.load %b_i_ptr : !llvm.ptr -> i32
  %x_lt_y = arith.cmpi slt, %x, %y : i32
  cf.cond_br %x_lt_y, ^update, ^next
^update:
  %b_n_ptr = llvm.getelementptr %b[%n] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %x, %b_n_ptr : i32, !llvm.ptr
  cf.br ^next
^next:
  %next_i = arith.addi %i, %c1 : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i : i32), ^done
^done:
  llvm.return
}

//   if (a[i] < b[i]) { t = b[i]; b[i] = a[i]; a[n] = t; }
// CHECK-LABEL: @exchange
// CHECK-NOT:   weights
llvm.func internal @exchange(%a: !llvm.ptr, %b: !llvm.ptr, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %b_i_ptr = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %y = llvm.load %b_i_ptr : !llvm.ptr -> i32
  %x_lt_y = arith.cmpi slt, %x, %y : i32
  cf.cond_br %x_lt_y, ^update, ^next
^update:
  %b_i_ptr_2 = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %x, %b_i_ptr_2 : i32, !llvm.ptr
  %a_n_ptr = llvm.getelementptr %a[%n] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %y, %a_n_ptr : i32, !llvm.ptr
  cf.br ^next
^next:
  %next_i = arith.addi %i, %c1 : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i : i32), ^done
^done:
  llvm.return
}

//   if (a[i] != 0 & a[i] < b[i]) b[i] = a[i];
// CHECK-LABEL: @joined_to_a_guard
// CHECK:       cf.cond_br %{{.*}} weights([1, 8])
llvm.func internal @joined_to_a_guard(%a: !llvm.ptr, %b: !llvm.ptr, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %b_i_ptr = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %y = llvm.load %b_i_ptr : !llvm.ptr -> i32
  %x_ne_0 = arith.cmpi ne, %x, %c0 : i32
  %x_lt_y = arith.cmpi slt, %x, %y : i32
  %both = arith.andi %x_ne_0, %x_lt_y : i1
  cf.cond_br %both, ^update, ^next
^update:
  %b_i_ptr_2 = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %x, %b_i_ptr_2 : i32, !llvm.ptr
  cf.br ^next
^next:
  %next_i = arith.addi %i, %c1 : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i : i32), ^done
^done:
  llvm.return
}

//   if (a[i] != 0 & a[i] >= b[i]) {} else b[i] = a[i];
// CHECK-LABEL: @update_when_the_guard_fails
// CHECK-NOT:   weights
llvm.func internal @update_when_the_guard_fails(%a: !llvm.ptr, %b: !llvm.ptr, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %b_i_ptr = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %y = llvm.load %b_i_ptr : !llvm.ptr -> i32
  %x_ne_0 = arith.cmpi ne, %x, %c0 : i32
  %x_ge_y = arith.cmpi sge, %x, %y : i32
  %both = arith.andi %x_ne_0, %x_ge_y : i1
  cf.cond_br %both, ^next, ^update
^update:
  %b_i_ptr_2 = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %x, %b_i_ptr_2 : i32, !llvm.ptr
  cf.br ^next
^next:
  %next_i = arith.addi %i, %c1 : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i : i32), ^done
^done:
  llvm.return
}

//   if (x < *a) *a = x;
// CHECK-LABEL: @outside_a_loop
// CHECK-NOT:   weights
llvm.func internal @outside_a_loop(%a: !llvm.ptr, %x: i32) {
  %y = llvm.load %a : !llvm.ptr -> i32
  %x_lt_y = arith.cmpi slt, %x, %y : i32
  cf.cond_br %x_lt_y, ^update, ^done
^update:
  llvm.store %x, %a : i32, !llvm.ptr
  cf.br ^done
^done:
  llvm.return
}
