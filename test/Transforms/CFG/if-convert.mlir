// RUN: sysy-opt %s --sysy-if-convert | FileCheck %s

llvm.func @getint() -> i32
llvm.func @putch(i32)

llvm.mlir.global internal @a() {alignment = 8 : i64, sysy.type = !sysy.ref<8xi32>} : !llvm.array<8 x i32>
llvm.mlir.global internal @g() {alignment = 4 : i64, sysy.type = !sysy.ref<i32>} : i32

//   if (x < y) s = s + x; return s;
// CHECK-LABEL: @coin_toss
// CHECK-NOT:   cf.cond_br
// CHECK:       arith.select
llvm.func internal @coin_toss(%x: i32, %y: i32, %s: i32) -> i32 {
  %x_lt_y = arith.cmpi slt, %x, %y : i32
  cf.cond_br %x_lt_y, ^then, ^done(%s : i32)
^then:
  %next_s = arith.addi %s, %x : i32
  cf.br ^done(%next_s : i32)
^done(%new_s: i32):
  llvm.return %new_s : i32
}

//   if (x < y) s = getint(); return s;
// CHECK-LABEL: @call_in_an_arm
// CHECK-NOT:   arith.select
llvm.func internal @call_in_an_arm(%x: i32, %y: i32, %s: i32) -> i32 {
  %x_lt_y = arith.cmpi slt, %x, %y : i32
  cf.cond_br %x_lt_y, ^then, ^done(%s : i32)
^then:
  %new_s = llvm.call @getint() : () -> i32
  cf.br ^done(%new_s : i32)
^done(%new_s_2: i32):
  llvm.return %new_s_2 : i32
}

//   if (x < y) s = s / x; return s;
// CHECK-LABEL: @slow_arm
// CHECK-NOT:   arith.select
llvm.func internal @slow_arm(%x: i32, %y: i32, %s: i32) -> i32 {
  %x_lt_y = arith.cmpi slt, %x, %y : i32
  cf.cond_br %x_lt_y, ^then, ^done(%s : i32)
^then:
  %next_s = arith.divsi %s, %x : i32
  cf.br ^done(%next_s : i32)
^done(%new_s: i32):
  llvm.return %new_s : i32
}

//   if (x < y) s = a[3]; return s;
// CHECK-LABEL: @load_in_range
// CHECK-NOT:   cf.cond_br
llvm.func internal @load_in_range(%x: i32, %y: i32, %s: i32) -> i32 {
  %c3 = arith.constant 3 : i32
  %a = llvm.mlir.addressof @a : !llvm.ptr
  %x_lt_y = arith.cmpi slt, %x, %y : i32
  cf.cond_br %x_lt_y, ^then, ^done(%s : i32)
^then:
  %a_3_ptr = llvm.getelementptr %a[%c3] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %next_s = llvm.load %a_3_ptr : !llvm.ptr -> i32
  cf.br ^done(%next_s : i32)
^done(%new_s: i32):
  llvm.return %new_s : i32
}

// The test may be all that keeps the subscript in range.
//   if (x < 8) s = a[x]; return s;
// CHECK-LABEL: @load_may_be_out_of_range
// CHECK:       cf.cond_br
// CHECK:       llvm.load
llvm.func internal @load_may_be_out_of_range(%x: i32, %s: i32) -> i32 {
  %c8 = arith.constant 8 : i32
  %a = llvm.mlir.addressof @a : !llvm.ptr
  %x_lt_8 = arith.cmpi slt, %x, %c8 : i32
  cf.cond_br %x_lt_8, ^then, ^done(%s : i32)
^then:
  %a_x_ptr = llvm.getelementptr %a[%x] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %next_s = llvm.load %a_x_ptr : !llvm.ptr -> i32
  cf.br ^done(%next_s : i32)
^done(%new_s: i32):
  llvm.return %new_s : i32
}

//   if (a[i] < x) a[i] = a[i] + 1;
// CHECK-LABEL: @store_with_its_old_value
// CHECK-NOT:   cf.cond_br
// CHECK:       llvm.store
llvm.func internal @store_with_its_old_value(%i: i32, %x: i32) {
  %c1 = arith.constant 1 : i32
  %a = llvm.mlir.addressof @a : !llvm.ptr
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %a_i = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %a_i_lt_x = arith.cmpi slt, %a_i, %x : i32
  cf.cond_br %a_i_lt_x, ^then, ^done
^then:
  %sum = arith.addi %a_i, %c1 overflow<nsw> : i32
  llvm.store %sum, %a_i_ptr : i32, !llvm.ptr
  cf.br ^done
^done:
  llvm.return
}

//   if (i < x) a[i] = 1;
// CHECK-LABEL: @store_without_it
// CHECK:       cf.cond_br
// CHECK:       llvm.store
llvm.func internal @store_without_it(%i: i32, %x: i32) {
  %c1 = arith.constant 1 : i32
  %a = llvm.mlir.addressof @a : !llvm.ptr
  %i_lt_x = arith.cmpi slt, %i, %x : i32
  cf.cond_br %i_lt_x, ^then, ^done
^then:
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %c1, %a_i_ptr : i32, !llvm.ptr
  cf.br ^done
^done:
  llvm.return
}

//   if (x < y) g = 1; else g = 0;
// CHECK-LABEL: @both_arms_store
// CHECK-NOT:   cf.cond_br
// CHECK:       llvm.store
// CHECK-NOT:   llvm.store
llvm.func internal @both_arms_store(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %x_lt_y = arith.cmpi slt, %x, %y : i32
  cf.cond_br %x_lt_y, ^then, ^else
^then:
  llvm.store %c1, %g : i32, !llvm.ptr
  cf.br ^done
^else:
  llvm.store %c0, %g : i32, !llvm.ptr
  cf.br ^done
^done:
  llvm.return
}

//   if (x < y) x = x + 1; return x;
// CHECK-LABEL: @floats
// CHECK-NOT:   arith.select
llvm.func internal @floats(%x: f32, %y: f32) -> f32 {
  %f1 = arith.constant 1.000000e+00 : f32
  %x_lt_y = arith.cmpf olt, %x, %y : f32
  cf.cond_br %x_lt_y, ^then, ^done(%x : f32)
^then:
  %next_x = arith.addf %x, %f1 : f32
  cf.br ^done(%next_x : f32)
^done(%new_x: f32):
  llvm.return %new_x : f32
}

//   int i = 0, s = 0;
//   while (i < n) { int v = p[i]; if (v > 3 && v < x) s = s + 1; i = i + 1; }
//   return s;
// CHECK-LABEL: @two_tests_of_data
// CHECK:       arith.andi {{.*}} : i1
llvm.func internal @two_tests_of_data(%p: !llvm.ptr {sysy.type = !sysy.ref<?xi32>}, %n: i32, %x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %n_gt_0 = arith.cmpi sgt, %n, %c0 : i32
  cf.cond_br %n_gt_0, ^loop(%c0, %c0 : i32, i32), ^done(%c0 : i32)
^loop(%s: i32, %i: i32):
  %p_i_ptr = llvm.getelementptr %p[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %v = llvm.load %p_i_ptr : !llvm.ptr -> i32
  %v_gt_3 = arith.cmpi sgt, %v, %c3 : i32
  cf.cond_br %v_gt_3, ^then, ^join(%s : i32)
^then:
  %v_lt_x = arith.cmpi slt, %v, %x : i32
  cf.cond_br %v_lt_x, ^then_2, ^join(%s : i32)
^then_2:
  %next_s = arith.addi %s, %c1 : i32
  cf.br ^join(%next_s : i32)
^join(%new_s: i32):
  %next_i = arith.addi %i, %c1 overflow<nsw> : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%new_s, %next_i : i32, i32), ^done(%new_s : i32)
^done(%new_s_2: i32):
  llvm.return %new_s_2 : i32
}

//   int i = 0, s = 0;
//   while (i < n) { if (p[i] > 3 && p[p[i]] > 0) s = s + 1; i = i + 1; }
//   return s;
// CHECK-LABEL: @second_test_loads
// CHECK-NOT:   arith.andi
llvm.func internal @second_test_loads(%p: !llvm.ptr {sysy.type = !sysy.ref<?xi32>}, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %n_gt_0 = arith.cmpi sgt, %n, %c0 : i32
  cf.cond_br %n_gt_0, ^loop(%c0, %c0 : i32, i32), ^done(%c0 : i32)
^loop(%s: i32, %i: i32):
  %p_i_ptr = llvm.getelementptr %p[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %p_i = llvm.load %p_i_ptr : !llvm.ptr -> i32
  %p_i_gt_3 = arith.cmpi sgt, %p_i, %c3 : i32
  cf.cond_br %p_i_gt_3, ^then, ^join(%s : i32)
^then:
  %p_p_i_ptr = llvm.getelementptr %p[%p_i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %p_p_i = llvm.load %p_p_i_ptr : !llvm.ptr -> i32
  %p_p_i_gt_0 = arith.cmpi sgt, %p_p_i, %c0 : i32
  cf.cond_br %p_p_i_gt_0, ^then_2, ^join(%s : i32)
^then_2:
  %next_s = arith.addi %s, %c1 : i32
  cf.br ^join(%next_s : i32)
^join(%new_s: i32):
  %next_i = arith.addi %i, %c1 overflow<nsw> : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%new_s, %next_i : i32, i32), ^done(%new_s : i32)
^done(%new_s_2: i32):
  llvm.return %new_s_2 : i32
}

// The smallest so far soon stops changing, so the branch predicts well.
//   int i = 1, best = 0;
//   while (i < n) { if (p[i] < p[best]) best = i; i = i + 1; }
//   return best;
// CHECK-LABEL: @search_for_the_smallest
// CHECK-NOT:   arith.select
llvm.func internal @search_for_the_smallest(%p: !llvm.ptr {sysy.type = !sysy.ref<?xi32>}, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %n_gt_1 = arith.cmpi sgt, %n, %c1 : i32
  cf.cond_br %n_gt_1, ^loop(%c0, %c1 : i32, i32), ^done(%c0 : i32)
^loop(%best: i32, %i: i32):
  %p_i_ptr = llvm.getelementptr %p[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %p_i = llvm.load %p_i_ptr : !llvm.ptr -> i32
  %p_best_ptr = llvm.getelementptr %p[%best] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %p_best = llvm.load %p_best_ptr : !llvm.ptr -> i32
  %p_i_lt_p_best = arith.cmpi slt, %p_i, %p_best : i32
  cf.cond_br %p_i_lt_p_best, ^join(%i : i32), ^else
^else:
  cf.br ^join(%best : i32)
^join(%new_i: i32):
  %next_i = arith.addi %i, %c1 overflow<nsw> : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%new_i, %next_i : i32, i32), ^done(%new_i : i32)
^done(%new_best: i32):
  llvm.return %new_best : i32
}

//   if (x < 0) x = -x; return x;
// CHECK-LABEL: @float_magnitude
// CHECK-NOT:   cf.cond_br
// CHECK:       arith.select {{.*}} : f32
llvm.func internal @float_magnitude(%x: f32) -> f32 {
  %f0 = arith.constant 0.000000e+00 : f32
  %x_lt_0 = arith.cmpf olt, %x, %f0 : f32
  cf.cond_br %x_lt_0, ^then, ^done(%x : f32)
^then:
  %next_x = arith.negf %x : f32
  cf.br ^done(%next_x : f32)
^done(%new_x: f32):
  llvm.return %new_x : f32
}

//   if (x < 0) x = y; return x;
// CHECK-LABEL: @any_other_float
// CHECK:       cf.cond_br
llvm.func internal @any_other_float(%x: f32, %y: f32) -> f32 {
  %f0 = arith.constant 0.000000e+00 : f32
  %x_lt_0 = arith.cmpf olt, %x, %f0 : f32
  cf.cond_br %x_lt_0, ^done(%y : f32), ^else
^else:
  cf.br ^done(%x : f32)
^done(%new_y: f32):
  llvm.return %new_y : f32
}

// Threading takes the constant past the second test.
//   if (x < y) x = -1;
//   if (x < 0) putch(45);
// CHECK-LABEL: @constant_settles_the_next_test
// CHECK-NOT:   arith.select
// CHECK:       llvm.return
llvm.func internal @constant_settles_the_next_test(%x: i32, %y: i32) {
  %cm1 = arith.constant -1 : i32
  %c0 = arith.constant 0 : i32
  %c45 = arith.constant 45 : i32
  %x_lt_y = arith.cmpi slt, %x, %y : i32
  cf.cond_br %x_lt_y, ^then, ^join(%x : i32)
^then:
  cf.br ^join(%cm1 : i32)
^join(%new_x: i32):
  %x_lt_0 = arith.cmpi slt, %new_x, %c0 : i32
  cf.cond_br %x_lt_0, ^then_2, ^done
^then_2:
  llvm.call @putch(%c45) : (i32) -> ()
  cf.br ^done
^done:
  llvm.return
}

// Threading takes each exit past the test.
//   while (i < 8 && b[i] != key) i = i + 1;
//   if (i < 8) s = s + key;
// CHECK-LABEL: @test_after_a_search
// CHECK-NOT:   arith.select
// CHECK-COUNT-3: cf.cond_br
llvm.func internal @test_after_a_search(%b: !llvm.ptr, %key: i32, %s: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c8 = arith.constant 8 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %b_i_ptr = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %b_i = llvm.load %b_i_ptr : !llvm.ptr -> i32
  %b_i_eq_key = arith.cmpi eq, %b_i, %key : i32
  cf.cond_br %b_i_eq_key, ^after(%i : i32), ^next
^next:
  %next_i = arith.addi %i, %c1 overflow<nsw> : i32
  %next_i_lt_8 = arith.cmpi slt, %next_i, %c8 : i32
  cf.cond_br %next_i_lt_8, ^loop(%next_i : i32), ^after(%next_i : i32)
^after(%place: i32):
  %place_lt_8 = arith.cmpi slt, %place, %c8 : i32
  cf.cond_br %place_lt_8, ^then, ^done(%s : i32)
^then:
  %s_plus_key = arith.addi %s, %key : i32
  cf.br ^done(%s_plus_key : i32)
^done(%new_s: i32):
  llvm.return %new_s : i32
}

// The same, with `if (i < s)`.
// CHECK-LABEL: @test_that_no_exit_settles
// CHECK:       arith.select
llvm.func internal @test_that_no_exit_settles(%b: !llvm.ptr, %key: i32, %s: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c8 = arith.constant 8 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %b_i_ptr = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %b_i = llvm.load %b_i_ptr : !llvm.ptr -> i32
  %b_i_eq_key = arith.cmpi eq, %b_i, %key : i32
  cf.cond_br %b_i_eq_key, ^after(%i : i32), ^next
^next:
  %next_i = arith.addi %i, %c1 overflow<nsw> : i32
  %next_i_lt_8 = arith.cmpi slt, %next_i, %c8 : i32
  cf.cond_br %next_i_lt_8, ^loop(%next_i : i32), ^after(%next_i : i32)
^after(%place: i32):
  %place_lt_s = arith.cmpi slt, %place, %s : i32
  cf.cond_br %place_lt_s, ^then, ^done(%s : i32)
^then:
  %s_plus_key = arith.addi %s, %key : i32
  cf.br ^done(%s_plus_key : i32)
^done(%new_s: i32):
  llvm.return %new_s : i32
}

//   x = getint(); if (x != 0 & x < b[i]) b[i] = x;
// CHECK-LABEL: @guarded_record_in_memory
// CHECK-NOT:   arith.select
// CHECK-COUNT-2: cf.cond_br
llvm.func internal @guarded_record_in_memory(%b: !llvm.ptr, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %x = llvm.call @getint() : () -> i32
  %b_i_ptr = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %old = llvm.load %b_i_ptr : !llvm.ptr -> i32
  %x_ne_0 = arith.cmpi ne, %x, %c0 : i32
  %x_lt_old = arith.cmpi slt, %x, %old : i32
  %both = arith.andi %x_ne_0, %x_lt_old : i1
  cf.cond_br %both, ^then, ^next
^then:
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

//   x = getint(); if (x != 0 & n < b[i]) b[i] = x;
// CHECK-LABEL: @guarded_store_of_no_record
// CHECK:       arith.select
llvm.func internal @guarded_store_of_no_record(%b: !llvm.ptr, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %x = llvm.call @getint() : () -> i32
  %b_i_ptr = llvm.getelementptr %b[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %old = llvm.load %b_i_ptr : !llvm.ptr -> i32
  %x_ne_0 = arith.cmpi ne, %x, %c0 : i32
  %n_lt_old = arith.cmpi slt, %n, %old : i32
  %both = arith.andi %x_ne_0, %n_lt_old : i1
  cf.cond_br %both, ^then, ^next
^then:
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

//   do { c = 2 * i + 1; i = a[c] < a[c + 1] ? c + 1 : c; } while (i < n);
// CHECK-LABEL: @other_child_is_one_addition
// CHECK:       %[[LESS:.*]] = arith.cmpi slt
// CHECK-NEXT:  arith.extui %[[LESS]]
// CHECK-NOT:   arith.select
// CHECK:       llvm.return
llvm.func internal @other_child_is_one_addition(%a: !llvm.ptr, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %twice = arith.muli %i, %c2 : i32
  %left = arith.addi %twice, %c1 : i32
  %right = arith.addi %twice, %c2 : i32
  %left_ptr = llvm.getelementptr %a[%left] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %left_ptr : !llvm.ptr -> i32
  %right_ptr = llvm.getelementptr %a[%right] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %y = llvm.load %right_ptr : !llvm.ptr -> i32
  %less = arith.cmpi slt, %x, %y : i32
  cf.cond_br %less, ^next(%right : i32), ^next(%left : i32)
^next(%child: i32):
  %child_ptr = llvm.getelementptr %a[%child] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %i, %child_ptr : i32, !llvm.ptr
  %more = arith.cmpi slt, %child, %n : i32
  cf.cond_br %more, ^loop(%child : i32), ^done
^done:
  llvm.return %child : i32
}

// The costs are even, but the loop's own test would wait for the select.
//   do { if (a[i] == 9) depth = depth + 1; i = i + 1; } while (depth < 5);
// CHECK-LABEL: @count_that_ends_its_loop
// CHECK-NOT:   arith.extui
// CHECK-NOT:   arith.select
// CHECK:       llvm.return
llvm.func internal @count_that_ends_its_loop(%a: !llvm.ptr) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c5 = arith.constant 5 : i32
  %c9 = arith.constant 9 : i32
  cf.br ^loop(%c0, %c0 : i32, i32)
^loop(%i: i32, %depth: i32):
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %x = llvm.load %a_i_ptr : !llvm.ptr -> i32
  %opens = arith.cmpi eq, %x, %c9 : i32
  cf.cond_br %opens, ^then, ^next(%depth : i32)
^then:
  %deeper = arith.addi %depth, %c1 : i32
  cf.br ^next(%deeper : i32)
^next(%next_depth: i32):
  %next_i = arith.addi %i, %c1 : i32
  %more = arith.cmpi slt, %next_depth, %c5 : i32
  cf.cond_br %more, ^loop(%next_i, %next_depth : i32, i32), ^done
^done:
  llvm.return %i : i32
}
