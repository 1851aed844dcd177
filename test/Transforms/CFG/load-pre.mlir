// RUN: sysy-opt %s --sysy-load-pre | FileCheck %s

llvm.mlir.global internal @a() {alignment = 8 : i64, sysy.type = !sysy.ref<99xi32>} : !llvm.array<99 x i32>
llvm.mlir.global internal @g() {alignment = 4 : i64, sysy.type = !sysy.ref<i32>} : i32

//   int i = 1;
//   while (i < n) { a[i] = a[i - 1] + 1; i = i + 1; }
// CHECK-LABEL: @carried_round_a_loop
// CHECK:       llvm.load
// CHECK-NEXT:  cf.br
// CHECK-NOT:   llvm.load
llvm.func internal @carried_round_a_loop(%n: i32) {
  %cm1 = arith.constant -1 : i32
  %c1 = arith.constant 1 : i32
  %a = llvm.mlir.addressof @a : !llvm.ptr
  %n_gt_1 = arith.cmpi sgt, %n, %c1 : i32
  cf.cond_br %n_gt_1, ^loop(%c1 : i32), ^done
^loop(%i: i32):
  %i_minus_1 = arith.addi %i, %cm1 overflow<nsw> : i32
  %a_i_minus_1_ptr = llvm.getelementptr %a[%i_minus_1] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %a_i_minus_1 = llvm.load %a_i_minus_1_ptr : !llvm.ptr -> i32
  %sum = arith.addi %a_i_minus_1, %c1 : i32
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %sum, %a_i_ptr : i32, !llvm.ptr
  %next_i = arith.addi %i, %c1 overflow<nsw> : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i : i32), ^done
^done:
  llvm.return
}

//   int i = 1;
//   while (i < n) { a[i] = a[i - 1] + 1; a[n] = 0; i = i + 1; }
// CHECK-LABEL: @overwritten_before_the_next_trip
// CHECK-NOT:   llvm.load
// CHECK:       ^bb{{[0-9]+}}(%{{[0-9]+}}: i32):
// CHECK:       llvm.load
llvm.func internal @overwritten_before_the_next_trip(%n: i32) {
  %cm1 = arith.constant -1 : i32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %a = llvm.mlir.addressof @a : !llvm.ptr
  %n_gt_1 = arith.cmpi sgt, %n, %c1 : i32
  cf.cond_br %n_gt_1, ^loop(%c1 : i32), ^done
^loop(%i: i32):
  %i_minus_1 = arith.addi %i, %cm1 overflow<nsw> : i32
  %a_i_minus_1_ptr = llvm.getelementptr %a[%i_minus_1] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %a_i_minus_1 = llvm.load %a_i_minus_1_ptr : !llvm.ptr -> i32
  %sum = arith.addi %a_i_minus_1, %c1 : i32
  %a_i_ptr = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %sum, %a_i_ptr : i32, !llvm.ptr
  %a_n_ptr = llvm.getelementptr %a[%n] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %c0, %a_n_ptr : i32, !llvm.ptr
  %next_i = arith.addi %i, %c1 overflow<nsw> : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i : i32), ^done
^done:
  llvm.return
}

//   if (x) g = x; return g;
// CHECK-LABEL: @lacking_on_one_edge
// CHECK:       llvm.load
// CHECK-NEXT:  cf.br
llvm.func internal @lacking_on_one_edge(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %x_ne_0 = arith.cmpi ne, %x, %c0 : i32
  cf.cond_br %x_ne_0, ^then, ^done
^then:
  llvm.store %x, %g : i32, !llvm.ptr
  cf.br ^done
^done:
  %g_value = llvm.load %g : !llvm.ptr -> i32
  llvm.return %g_value : i32
}

//   if (x) a[0] = x; return g;
// CHECK-LABEL: @lacking_on_two_edges
// CHECK:       llvm.load
// CHECK-NEXT:  llvm.return
llvm.func internal @lacking_on_two_edges(%x: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %a = llvm.mlir.addressof @a : !llvm.ptr
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %x_ne_0 = arith.cmpi ne, %x, %c0 : i32
  cf.cond_br %x_ne_0, ^then, ^done
^then:
  llvm.store %x, %a : i32, !llvm.ptr
  cf.br ^done
^done:
  %g_value = llvm.load %g : !llvm.ptr -> i32
  llvm.return %g_value : i32
}

//   do { if (a[j] < a[least]) least = j; j = j + 1; } while (j < n);
// CHECK-LABEL: @known_through_a_join
// CHECK:       llvm.load
// CHECK:       cf.br
// CHECK:       llvm.load
// CHECK-NOT:   llvm.load
llvm.func internal @known_through_a_join(%first: i32, %n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %a = llvm.mlir.addressof @a : !llvm.ptr
  cf.br ^loop(%c1, %first : i32, i32)
^loop(%j: i32, %least: i32):
  %a_j_ptr = llvm.getelementptr %a[%j] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %a_j = llvm.load %a_j_ptr : !llvm.ptr -> i32
  %a_least_ptr = llvm.getelementptr %a[%least] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %a_least = llvm.load %a_least_ptr : !llvm.ptr -> i32
  %is_less = arith.cmpi slt, %a_j, %a_least : i32
  cf.cond_br %is_less, ^then, ^join(%least : i32)
^then:
  cf.br ^join(%j : i32)
^join(%next_least: i32):
  %next_j = arith.addi %j, %c1 overflow<nsw> : i32
  %goes_on = arith.cmpi slt, %next_j, %n : i32
  cf.cond_br %goes_on, ^loop(%next_j, %next_least : i32, i32), ^done
^done:
  llvm.return %next_least : i32
}

//   do { if (a[j] < a[least]) least = j; a[0] = n; j = j + 1; } while (j < n);
// CHECK-LABEL: @written_in_the_join
// CHECK-NOT:   llvm.load
// CHECK:       cf.br
// CHECK-COUNT-2: llvm.load
llvm.func internal @written_in_the_join(%first: i32, %n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %a = llvm.mlir.addressof @a : !llvm.ptr
  cf.br ^loop(%c1, %first : i32, i32)
^loop(%j: i32, %least: i32):
  %a_j_ptr = llvm.getelementptr %a[%j] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %a_j = llvm.load %a_j_ptr : !llvm.ptr -> i32
  %a_least_ptr = llvm.getelementptr %a[%least] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %a_least = llvm.load %a_least_ptr : !llvm.ptr -> i32
  %is_less = arith.cmpi slt, %a_j, %a_least : i32
  cf.cond_br %is_less, ^then, ^join(%least : i32)
^then:
  cf.br ^join(%j : i32)
^join(%next_least: i32):
  llvm.store %n, %a : i32, !llvm.ptr
  %next_j = arith.addi %j, %c1 overflow<nsw> : i32
  %goes_on = arith.cmpi slt, %next_j, %n : i32
  cf.cond_br %goes_on, ^loop(%next_j, %next_least : i32, i32), ^done
^done:
  llvm.return %next_least : i32
}
