// RUN: sysy-opt %s --sysy-lower-addresses | FileCheck %s

llvm.func @getch() -> i32
llvm.func @putarray(i32, !llvm.ptr)

llvm.mlir.global internal @a() {alignment = 8 : i64, sysy.type = !sysy.ref<9999xi32>} : !llvm.array<9999 x i32>
llvm.mlir.global internal @m() {alignment = 8 : i64, sysy.type = !sysy.ref<9x100xi32>} : !llvm.array<900 x i32>

//   return a[i - 1] + a[i + 2];
// CHECK-LABEL: @neighbours_differ_only_at_the_end
// CHECK:       arith.extsi %arg0
// CHECK:       llvm.getelementptr %{{.*}}[-4]
// CHECK:       arith.extsi %arg0
// CHECK:       llvm.getelementptr %{{.*}}[8]
llvm.func internal @neighbours_differ_only_at_the_end(%i: i32) -> i32 {
  %cm1 = arith.constant -1 : i32
  %c2 = arith.constant 2 : i32
  %a = llvm.mlir.addressof @a : !llvm.ptr
  %i_minus_1 = arith.addi %i, %cm1 : i32
  %a_i_minus_1_ptr = llvm.getelementptr %a[%i_minus_1] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %a_i_minus_1 = llvm.load %a_i_minus_1_ptr : !llvm.ptr -> i32
  %i_plus_2 = arith.addi %i, %c2 : i32
  %a_i_plus_2_ptr = llvm.getelementptr %a[%i_plus_2] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %a_i_plus_2 = llvm.load %a_i_plus_2_ptr : !llvm.ptr -> i32
  %sum = arith.addi %a_i_minus_1, %a_i_plus_2 : i32
  llvm.return %sum : i32
}

//   return a[i + 1000];
// CHECK-LABEL: @far_constant_is_split
// CHECK:       %[[FAR:.*]] = llvm.getelementptr %{{.*}}[4096]
// CHECK-NEXT:  llvm.getelementptr %[[FAR]][-96]
llvm.func internal @far_constant_is_split(%i: i32) -> i32 {
  %c1000 = arith.constant 1000 : i32
  %a = llvm.mlir.addressof @a : !llvm.ptr
  %i_plus_1000 = arith.addi %i, %c1000 : i32
  %a_i_plus_1000_ptr = llvm.getelementptr %a[%i_plus_1000] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %a_i_plus_1000 = llvm.load %a_i_plus_1000_ptr : !llvm.ptr -> i32
  llvm.return %a_i_plus_1000 : i32
}

// The second subscript does not change, so it is added first, and can leave the loop.
//   while (n > 0) { m[getch()][j] = 1; n = n - 1; }
// CHECK-LABEL: @invariant_part_first
// CHECK:       %[[ROW:.*]] = llvm.call @getch
// CHECK:       arith.extsi %arg0
// CHECK:       %[[COLUMN:.*]] = llvm.getelementptr
// CHECK:       arith.extsi %[[ROW]]
// CHECK:       llvm.getelementptr %[[COLUMN]]
// CHECK-NEXT:  llvm.store
llvm.func internal @invariant_part_first(%j: i32, %n: i32) {
  %cm1 = arith.constant -1 : i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %m = llvm.mlir.addressof @m : !llvm.ptr
  %n_gt_0 = arith.cmpi sgt, %n, %c0 : i32
  cf.cond_br %n_gt_0, ^loop(%n : i32), ^done
^loop(%this_n: i32):
  %char = llvm.call @getch() : () -> i32
  %m_char_ptr = llvm.getelementptr %m[%char] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<100 x i32>
  %m_char_j_ptr = llvm.getelementptr %m_char_ptr[%j] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %c1, %m_char_j_ptr : i32, !llvm.ptr
  %next_n = arith.addi %this_n, %cm1 overflow<nsw> : i32
  %next_n_gt_0 = arith.cmpi sgt, %next_n, %c0 : i32
  cf.cond_br %next_n_gt_0, ^loop(%next_n : i32), ^done
^done:
  llvm.return
}

// No access shows that `i + 1` is in range, so it may wrap.
//   putarray(0, m[i + 1]);
// CHECK-LABEL: @row_that_is_only_passed
// CHECK:       arith.addi %arg0, %c1_i32
llvm.func internal @row_that_is_only_passed(%i: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %m = llvm.mlir.addressof @m : !llvm.ptr
  %i_plus_1 = arith.addi %i, %c1 : i32
  %m_i_plus_1_ptr = llvm.getelementptr %m[%i_plus_1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<100 x i32>
  llvm.call @putarray(%c0, %m_i_plus_1_ptr) : (i32, !llvm.ptr) -> ()
  llvm.return
}

//   p = p + getch() + 1;
// CHECK-LABEL: @carried_pointer_takes_the_constant_first
// CHECK:       ^bb1(%[[P:.*]]: !llvm.ptr):
// CHECK:       %[[NEAR:.*]] = llvm.getelementptr %[[P]][4]
// CHECK:       llvm.getelementptr %[[NEAR]][%
llvm.func internal @carried_pointer_takes_the_constant_first(%start: !llvm.ptr, %more: i1) {
  cf.br ^loop(%start : !llvm.ptr)
^loop(%p: !llvm.ptr):
  %char = llvm.call @getch() : () -> i32
  %moved = llvm.getelementptr %p[%char] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %next_p = llvm.getelementptr %moved[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.call @putarray(%char, %next_p) : (i32, !llvm.ptr) -> ()
  cf.cond_br %more, ^loop(%next_p : !llvm.ptr), ^done
^done:
  llvm.return
}

//   p = start + getch() + 1;
// CHECK-LABEL: @parameter_takes_the_constant_last
// CHECK:       %[[MOVED:.*]] = llvm.getelementptr %arg0[%
// CHECK-NEXT:  llvm.getelementptr %[[MOVED]][4]
llvm.func internal @parameter_takes_the_constant_last(%start: !llvm.ptr, %more: i1) {
  cf.br ^loop(%start : !llvm.ptr)
^loop(%p: !llvm.ptr):
  %char = llvm.call @getch() : () -> i32
  %moved = llvm.getelementptr %start[%char] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %next_p = llvm.getelementptr %moved[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.call @putarray(%char, %next_p) : (i32, !llvm.ptr) -> ()
  cf.cond_br %more, ^loop(%next_p : !llvm.ptr), ^done
^done:
  llvm.return
}
