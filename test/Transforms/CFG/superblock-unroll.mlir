// RUN: sysy-opt %s --sysy-superblock-unroll -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: echo 2 5 3  3 1 -2 0  4 3 -8 6 2  5 9 7 -7 8 1  9 4 6 -5 9 -7 8 8 3 1  0 > %t.in
// RUN: sysy-opt %s --convert-cfg-to-llvm -o %t.before.mlir
// RUN: sysy-opt %t.mlir --convert-cfg-to-llvm -o %t.after.mlir
// RUN: sysyc --interpret -O0 %t.before.mlir < %t.in > %t.expected
// RUN: sysyc --interpret -O0 %t.after.mlir < %t.in | diff - %t.expected

module attributes {sysy.level = "llvm", sysy.version = 1 : i64} {

llvm.func @getarray(!llvm.ptr) -> i32
llvm.func @putarray(i32, !llvm.ptr)
llvm.func @putint(i32)

llvm.mlir.global internal @u(dense<0> : tensor<32xi32>) : !llvm.array<32 x i32>
llvm.mlir.global internal @v(dense<0> : tensor<32xi32>) : !llvm.array<32 x i32>

// Three copies test `p` against bounds of their own, and only the last steps it.
//   do if (*p == key) return *p; while (++p < end);
// CHECK-LABEL: @search
// CHECK:       llvm.getelementptr %arg1[-
// CHECK-COUNT-4: llvm.load
// CHECK-NOT:   llvm.load
llvm.func internal @search(%a: !llvm.ptr, %end: !llvm.ptr, %key: i32) -> i32 {
  %cm1 = arith.constant -1 : i32
  cf.br ^loop(%a : !llvm.ptr)
^loop(%p: !llvm.ptr):
  %x = llvm.load %p : !llvm.ptr -> i32
  %x_eq_key = arith.cmpi eq, %x, %key : i32
  cf.cond_br %x_eq_key, ^done(%x : i32), ^next
^next:
  %next_p = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %next_p_lt_end = llvm.icmp "slt" %next_p, %end : !llvm.ptr
  cf.cond_br %next_p_lt_end, ^loop(%next_p : !llvm.ptr), ^done(%cm1 : i32)
^done(%result: i32):
  llvm.return %result : i32
}

// The first difference may come soon, so there are only two copies.
//   do if (*p != key) return *p; while (++p < end);
// CHECK-LABEL: @leaves_on_a_mismatch
// CHECK-COUNT-2: llvm.load
// CHECK-NOT:   llvm.load
llvm.func internal @leaves_on_a_mismatch(%a: !llvm.ptr, %end: !llvm.ptr, %key: i32) -> i32 {
  %cm1 = arith.constant -1 : i32
  cf.br ^loop(%a : !llvm.ptr)
^loop(%p: !llvm.ptr):
  %x = llvm.load %p : !llvm.ptr -> i32
  %x_ne_key = arith.cmpi ne, %x, %key : i32
  cf.cond_br %x_ne_key, ^done(%x : i32), ^next
^next:
  %next_p = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %next_p_lt_end = llvm.icmp "slt" %next_p, %end : !llvm.ptr
  cf.cond_br %next_p_lt_end, ^loop(%next_p : !llvm.ptr), ^done(%cm1 : i32)
^done(%result: i32):
  llvm.return %result : i32
}

//   do { if (*p == key) return *p; putint(*p); } while (++p < end);
// CHECK-LABEL: @calls
// CHECK:       llvm.load
// CHECK-NOT:   llvm.load
llvm.func internal @calls(%a: !llvm.ptr, %end: !llvm.ptr, %key: i32) -> i32 {
  %cm1 = arith.constant -1 : i32
  cf.br ^loop(%a : !llvm.ptr)
^loop(%p: !llvm.ptr):
  %x = llvm.load %p : !llvm.ptr -> i32
  %x_eq_key = arith.cmpi eq, %x, %key : i32
  cf.cond_br %x_eq_key, ^done(%x : i32), ^next
^next:
  llvm.call @putint(%x) : (i32) -> ()
  %next_p = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %next_p_lt_end = llvm.icmp "slt" %next_p, %end : !llvm.ptr
  cf.cond_br %next_p_lt_end, ^loop(%next_p : !llvm.ptr), ^done(%cm1 : i32)
^done(%result: i32):
  llvm.return %result : i32
}

// Weights on the latch mark a loop as short.
// CHECK-LABEL: @remainder_loop
// CHECK:       llvm.load
// CHECK-NOT:   llvm.load
llvm.func internal @remainder_loop(%a: !llvm.ptr, %end: !llvm.ptr, %key: i32) -> i32 {
  %cm1 = arith.constant -1 : i32
  cf.br ^loop(%a : !llvm.ptr)
^loop(%p: !llvm.ptr):
  %x = llvm.load %p : !llvm.ptr -> i32
  %x_eq_key = arith.cmpi eq, %x, %key : i32
  cf.cond_br %x_eq_key, ^done(%x : i32), ^next
^next:
  %next_p = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %next_p_lt_end = llvm.icmp "slt" %next_p, %end : !llvm.ptr
  cf.cond_br %next_p_lt_end weights([1, 1]), ^loop(%next_p : !llvm.ptr), ^done(%cm1 : i32)
^done(%result: i32):
  llvm.return %result : i32
}

// CHECK-LABEL: @seldom_entered
// CHECK:       llvm.load
// CHECK-NOT:   llvm.load
llvm.func internal @seldom_entered(%a: !llvm.ptr, %end: !llvm.ptr, %key: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %cm1 = arith.constant -1 : i32
  %key_lt_0 = arith.cmpi slt, %key, %c0 : i32
  cf.cond_br %key_lt_0 weights([1, 1000]), ^loop(%a : !llvm.ptr), ^done(%c0 : i32)
^loop(%p: !llvm.ptr):
  %x = llvm.load %p : !llvm.ptr -> i32
  %x_eq_key = arith.cmpi eq, %x, %key : i32
  cf.cond_br %x_eq_key, ^done(%x : i32), ^next
^next:
  %next_p = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %next_p_lt_end = llvm.icmp "slt" %next_p, %end : !llvm.ptr
  cf.cond_br %next_p_lt_end, ^loop(%next_p : !llvm.ptr), ^done(%cm1 : i32)
^done(%result: i32):
  llvm.return %result : i32
}

//   do { if (*p == key) return *p; *p = (*p * key + *p) * key; } while (++p < end);
// CHECK-LABEL: @more_work_gets_two_copies
// CHECK-COUNT-2: llvm.load
// CHECK-NOT:   llvm.load
llvm.func internal @more_work_gets_two_copies(%a: !llvm.ptr, %end: !llvm.ptr, %key: i32) -> i32 {
  %cm1 = arith.constant -1 : i32
  cf.br ^loop(%a : !llvm.ptr)
^loop(%p: !llvm.ptr):
  %x = llvm.load %p : !llvm.ptr -> i32
  %x_eq_key = arith.cmpi eq, %x, %key : i32
  cf.cond_br %x_eq_key, ^done(%x : i32), ^next
^next:
  %x_times_key = arith.muli %x, %key : i32
  %sum = arith.addi %x_times_key, %x : i32
  %sum_times_key = arith.muli %sum, %key : i32
  llvm.store %sum_times_key, %p : i32, !llvm.ptr
  %next_p = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %next_p_lt_end = llvm.icmp "slt" %next_p, %end : !llvm.ptr
  cf.cond_br %next_p_lt_end, ^loop(%next_p : !llvm.ptr), ^done(%cm1 : i32)
^done(%result: i32):
  llvm.return %result : i32
}

// The port for accesses is full, so fewer steps gain nothing.
//   do { if (*p == key) return *p; *p = *a = *end = key; } while (++p < end);
// CHECK-LABEL: @waits_for_memory
// CHECK:       llvm.load
// CHECK-NOT:   llvm.load
llvm.func internal @waits_for_memory(%a: !llvm.ptr, %end: !llvm.ptr, %key: i32) -> i32 {
  %cm1 = arith.constant -1 : i32
  cf.br ^loop(%a : !llvm.ptr)
^loop(%p: !llvm.ptr):
  %x = llvm.load %p : !llvm.ptr -> i32
  %x_eq_key = arith.cmpi eq, %x, %key : i32
  cf.cond_br %x_eq_key, ^done(%x : i32), ^next
^next:
  llvm.store %key, %p : i32, !llvm.ptr
  llvm.store %key, %a : i32, !llvm.ptr
  llvm.store %key, %end : i32, !llvm.ptr
  %next_p = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %next_p_lt_end = llvm.icmp "slt" %next_p, %end : !llvm.ptr
  cf.cond_br %next_p_lt_end, ^loop(%next_p : !llvm.ptr), ^done(%cm1 : i32)
^done(%result: i32):
  llvm.return %result : i32
}

// Each exit adds the offset of its copy.
//   do { if (*p == 8) break; p++; } while (++i < n);
//   return i;
// CHECK-LABEL: @counter_is_used_afterwards
// CHECK-COUNT-4: llvm.load
// CHECK-NOT:   llvm.load
llvm.func internal @counter_is_used_afterwards(%a: !llvm.ptr, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c8 = arith.constant 8 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%a, %c0 : !llvm.ptr, i32)
^loop(%p: !llvm.ptr, %i: i32):
  %p_0 = llvm.load %p : !llvm.ptr -> i32
  %p_0_eq_8 = arith.cmpi eq, %p_0, %c8 : i32
  cf.cond_br %p_0_eq_8, ^done, ^next
^next:
  %next_p = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %next_i = arith.addi %i, %c1 overflow<nsw> : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_p, %next_i : !llvm.ptr, i32), ^done
^done:
  llvm.return %i : i32
}

// The bounds are moved in 64 bits, where they cannot wrap.
//   do s = s * 3; while (++i < n);
// CHECK-LABEL: @bound_near_the_least_int
// CHECK:       arith.extsi %arg1
// CHECK-COUNT-4: arith.muli
// CHECK-NOT:   arith.muli
llvm.func internal @bound_near_the_least_int(%start: i32, %n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  cf.br ^loop(%start, %c1 : i32, i32)
^loop(%i: i32, %s: i32):
  %next_s = arith.muli %s, %c3 : i32
  %next_i = arith.addi %i, %c1 overflow<nsw> : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i, %next_s : i32, i32), ^done
^done:
  llvm.return %next_s : i32
}

// Without `nsw` no bound can take an offset, so no step is saved.
//   do s = s * 3; while (++i < n);
// CHECK-LABEL: @counter_may_wrap
// CHECK:       arith.muli
// CHECK-NOT:   arith.muli
llvm.func internal @counter_may_wrap(%start: i32, %n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  cf.br ^loop(%start, %c1 : i32, i32)
^loop(%i: i32, %s: i32):
  %next_s = arith.muli %s, %c3 : i32
  %next_i = arith.addi %i, %c1 : i32
  %next_i_lt_n = arith.cmpi slt, %next_i, %n : i32
  cf.cond_br %next_i_lt_n, ^loop(%next_i, %next_s : i32, i32), ^done
^done:
  llvm.return %next_s : i32
}

//   do if (*p < key) *p = key; while (++p < end);
// CHECK-LABEL: @one_store_under_a_test
// CHECK-COUNT-2: llvm.load
llvm.func internal @one_store_under_a_test(%a: !llvm.ptr, %end: !llvm.ptr, %key: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  cf.br ^loop(%a : !llvm.ptr)
^loop(%p: !llvm.ptr):
  %x = llvm.load %p : !llvm.ptr -> i32
  %x_lt_key = arith.cmpi slt, %x, %key : i32
  cf.cond_br %x_lt_key, ^update, ^next
^update:
  llvm.store %key, %p : i32, !llvm.ptr
  cf.br ^next
^next:
  %next_p = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %next_p_lt_end = llvm.icmp "slt" %next_p, %end : !llvm.ptr
  cf.cond_br %next_p_lt_end, ^loop(%next_p : !llvm.ptr), ^done
^done:
  llvm.return %c0 : i32
}

// Each copy of the branch would have to be learnt.
//   do if (*p < key) { *a = *p; *p = key; } while (++p < end);
// CHECK-LABEL: @exchange
// CHECK:       llvm.load
// CHECK-NOT:   llvm.load
llvm.func internal @exchange(%a: !llvm.ptr, %end: !llvm.ptr, %key: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  cf.br ^loop(%a : !llvm.ptr)
^loop(%p: !llvm.ptr):
  %x = llvm.load %p : !llvm.ptr -> i32
  %x_lt_key = arith.cmpi slt, %x, %key : i32
  cf.cond_br %x_lt_key, ^update, ^next
^update:
  llvm.store %x, %a : i32, !llvm.ptr
  llvm.store %key, %p : i32, !llvm.ptr
  cf.br ^next
^next:
  %next_p = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %next_p_lt_end = llvm.icmp "slt" %next_p, %end : !llvm.ptr
  cf.cond_br %next_p_lt_end, ^loop(%next_p : !llvm.ptr), ^done
^done:
  llvm.return %c0 : i32
}

// Runs the functions that change on each array of the input.
// CHECK-LABEL: @main
llvm.func @main() -> i32 {
  %c0 = arith.constant 0 : i32
  %c8 = arith.constant 8 : i32
  %cm2147483648 = arith.constant -2147483648 : i32
  %c2 = arith.constant 2 : i32
  %c32 = arith.constant 32 : i32
  %u = llvm.mlir.addressof @u : !llvm.ptr
  %v = llvm.mlir.addressof @v : !llvm.ptr
  cf.br ^read
^read:
  %n = llvm.call @getarray(%u) : (!llvm.ptr) -> i32
  %n_gt_0 = arith.cmpi sgt, %n, %c0 : i32
  cf.cond_br %n_gt_0, ^run, ^done
^run:
  %end = llvm.getelementptr %u[%n] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %found = llvm.call @search(%u, %end, %c8) : (!llvm.ptr, !llvm.ptr, i32) -> i32
  llvm.call @putint(%found) : (i32) -> ()
  %index = llvm.call @counter_is_used_afterwards(%u, %n) : (!llvm.ptr, i32) -> i32
  llvm.call @putint(%index) : (i32) -> ()
  %sum = arith.addi %n, %cm2147483648 : i32
  %power = llvm.call @bound_near_the_least_int(%cm2147483648, %sum) : (i32, i32) -> i32
  llvm.call @putint(%power) : (i32) -> ()
  %met = llvm.call @more_work_gets_two_copies(%u, %end, %c8) : (!llvm.ptr, !llvm.ptr, i32) -> i32
  llvm.call @putint(%met) : (i32) -> ()
  %zero = llvm.call @one_store_under_a_test(%u, %end, %c2) : (!llvm.ptr, !llvm.ptr, i32) -> i32
  llvm.call @putarray(%n, %u) : (i32, !llvm.ptr) -> ()
  llvm.call @putarray(%c32, %v) : (i32, !llvm.ptr) -> ()
  cf.br ^read
^done:
  llvm.return %c0 : i32
}

}
