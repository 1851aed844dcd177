// RUN: sysy-opt %s --sysy-reassociate | FileCheck %s

llvm.func @getch() -> i32
llvm.func @putint(i32)

//   return x + z + y - x - z;
// CHECK-LABEL: @terms_cancel
// CHECK-NEXT:  llvm.return %arg1
llvm.func internal @terms_cancel(%x: i32, %y: i32, %z: i32) -> i32 {
  %x_plus_z = arith.addi %x, %z : i32
  %sum = arith.addi %x_plus_z, %y : i32
  %sum_minus_x = arith.subi %sum, %x : i32
  %difference = arith.subi %sum_minus_x, %z : i32
  llvm.return %difference : i32
}

//   return x + x * 3 + x;
// CHECK-LABEL: @terms_collect
// CHECK:       %[[PRODUCT:.*]] = arith.muli %arg0, %c5_i32
// CHECK-NEXT:  llvm.return %[[PRODUCT]]
llvm.func internal @terms_collect(%x: i32) -> i32 {
  %c3 = arith.constant 3 : i32
  %x_times_3 = arith.muli %x, %c3 : i32
  %sum = arith.addi %x, %x_times_3 : i32
  %sum_plus_x = arith.addi %sum, %x : i32
  llvm.return %sum_plus_x : i32
}

//   int s = 0;
//   while (s < 99) s = s + p + getch() + q;
//   return s;
// CHECK-LABEL: @invariants_are_added_together
// CHECK:       arith.addi %arg{{[01]}}, %arg{{[01]}}
llvm.func internal @invariants_are_added_together(%p: i32, %q: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c99 = arith.constant 99 : i32
  cf.br ^loop(%c0 : i32)
^loop(%s: i32):
  %s_plus_p = arith.addi %s, %p : i32
  %char = llvm.call @getch() : () -> i32
  %sum = arith.addi %s_plus_p, %char : i32
  %next_s = arith.addi %sum, %q : i32
  %next_s_lt_99 = arith.cmpi slt, %next_s, %c99 : i32
  cf.cond_br %next_s_lt_99, ^loop(%next_s : i32), ^done
^done:
  llvm.return %next_s : i32
}

//   int sum = x + y; putint(sum); return sum + z;
// CHECK-LABEL: @shared_sum_stays
// CHECK-NEXT:  %[[SUM:.*]] = arith.addi %arg0, %arg1
// CHECK-NEXT:  llvm.call @putint(%[[SUM]])
// CHECK-NEXT:  arith.addi %[[SUM]], %arg2
llvm.func internal @shared_sum_stays(%x: i32, %y: i32, %z: i32) -> i32 {
  %sum = arith.addi %x, %y : i32
  llvm.call @putint(%sum) : (i32) -> ()
  %sum_plus_z = arith.addi %sum, %z : i32
  llvm.return %sum_plus_z : i32
}

//   return x + y - x;
// CHECK-LABEL: @floats_stay
// CHECK-NEXT:  arith.addf
// CHECK-NEXT:  arith.subf
llvm.func internal @floats_stay(%x: f32, %y: f32) -> f32 {
  %x_plus_y = arith.addf %x, %y : f32
  %difference = arith.subf %x_plus_y, %x : f32
  llvm.return %difference : f32
}

// The new products may wrap where the old ones did not.
//   do r = getch() * p * q; while (r < 99);
// CHECK-LABEL: @invariant_factors_are_gathered
// CHECK:       %[[X:.*]] = llvm.call @getch
// CHECK-NEXT:  %[[FACTOR:.*]] = arith.muli %arg0, %arg1 : i32
// CHECK-NEXT:  arith.muli %[[X]], %[[FACTOR]] : i32
llvm.func internal @invariant_factors_are_gathered(%p: i32, %q: i32) -> i32 {
  %c99 = arith.constant 99 : i32
  cf.br ^loop
^loop:
  %x = llvm.call @getch() : () -> i32
  %partial = arith.muli %x, %p overflow<nsw> : i32
  %product = arith.muli %partial, %q overflow<nsw> : i32
  %product_lt_99 = arith.cmpi slt, %product, %c99 : i32
  cf.cond_br %product_lt_99, ^loop, ^done
^done:
  llvm.return %product : i32
}

//   do { x = getch(); r = x * p * x; } while (r < 99);
// CHECK-LABEL: @one_invariant_factor
// CHECK:       %[[PARTIAL:.*]] = arith.muli %[[X:.*]], %arg0
// CHECK-NEXT:  arith.muli %[[PARTIAL]], %[[X]]
llvm.func internal @one_invariant_factor(%p: i32) -> i32 {
  %c99 = arith.constant 99 : i32
  cf.br ^loop
^loop:
  %x = llvm.call @getch() : () -> i32
  %partial = arith.muli %x, %p overflow<nsw> : i32
  %product = arith.muli %partial, %x overflow<nsw> : i32
  %product_lt_99 = arith.cmpi slt, %product, %c99 : i32
  cf.cond_br %product_lt_99, ^loop, ^done
^done:
  llvm.return %product : i32
}

//   do { t = getch() * p; putint(t); r = t * q; } while (r < 99);
// CHECK-LABEL: @shared_product_stays
// CHECK:       %[[PARTIAL:.*]] = arith.muli %{{.*}}, %arg0
// CHECK:       arith.muli %[[PARTIAL]], %arg1
llvm.func internal @shared_product_stays(%p: i32, %q: i32) -> i32 {
  %c99 = arith.constant 99 : i32
  cf.br ^loop
^loop:
  %x = llvm.call @getch() : () -> i32
  %partial = arith.muli %x, %p overflow<nsw> : i32
  llvm.call @putint(%partial) : (i32) -> ()
  %product = arith.muli %partial, %q overflow<nsw> : i32
  %product_lt_99 = arith.cmpi slt, %product, %c99 : i32
  cf.cond_br %product_lt_99, ^loop, ^done
^done:
  llvm.return %product : i32
}
