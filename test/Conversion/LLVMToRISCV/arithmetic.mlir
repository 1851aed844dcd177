// RUN: sysyc --verify %s -o - | FileCheck %s

module attributes {sysy.level = "llvm", sysy.version = 1 : i64} {

//   return x + 2047;
// CHECK-LABEL: largest_immediate.sy:
// CHECK-NEXT:  addiw a0, a0, 2047
llvm.func internal @largest_immediate(%x: i32) -> i32 {
  %c2047 = llvm.mlir.constant(2047 : i32) : i32
  %x_plus_2047 = llvm.add %x, %c2047 : i32
  llvm.return %x_plus_2047 : i32
}

//   return x + 2048;
// CHECK-LABEL: too_large_an_immediate.sy:
// CHECK-NEXT:  li [[K:.*]], 2048
// CHECK-NEXT:  addw a0, a0, [[K]]
llvm.func internal @too_large_an_immediate(%x: i32) -> i32 {
  %c2048 = llvm.mlir.constant(2048 : i32) : i32
  %x_plus_2048 = llvm.add %x, %c2048 : i32
  llvm.return %x_plus_2048 : i32
}

//   return x - 2048;
// CHECK-LABEL: subtract_a_constant.sy:
// CHECK-NEXT:  addiw a0, a0, -2048
llvm.func internal @subtract_a_constant(%x: i32) -> i32 {
  %c2048 = llvm.mlir.constant(2048 : i32) : i32
  %x_minus_2048 = llvm.sub %x, %c2048 : i32
  llvm.return %x_minus_2048 : i32
}

//   return x * 9;
// CHECK-LABEL: shift_and_add.sy:
// CHECK-NEXT:  slliw [[T:.*]], a0, 3
// CHECK-NEXT:  addw a0, [[T]], a0
llvm.func internal @shift_and_add(%x: i32) -> i32 {
  %c9 = llvm.mlir.constant(9 : i32) : i32
  %x_times_9 = llvm.mul %x, %c9 : i32
  llvm.return %x_times_9 : i32
}

//   return x * 1234567;
// CHECK-LABEL: real_product.sy:
// CHECK:       mulw
llvm.func internal @real_product(%x: i32) -> i32 {
  %c1234567 = llvm.mlir.constant(1234567 : i32) : i32
  %x_times_1234567 = llvm.mul %x, %c1234567 : i32
  llvm.return %x_times_1234567 : i32
}

//   return x / 8;
// CHECK-LABEL: by_a_power_of_two.sy:
// CHECK-NOT:   {{mul|div}}
// CHECK:       srai{{w?}} a0, {{.*}}, 3
llvm.func internal @by_a_power_of_two(%x: i32) -> i32 {
  %c8 = llvm.mlir.constant(8 : i32) : i32
  %x_over_8 = llvm.sdiv %x, %c8 : i32
  llvm.return %x_over_8 : i32
}

//   return x / 7 + y % 1000000007;
// CHECK-LABEL: by_a_constant.sy:
// CHECK-NOT:   {{divw|remw}}
// CHECK:       mul
// CHECK-NOT:   {{divw|remw}}
llvm.func internal @by_a_constant(%x: i32, %y: i32) -> i32 {
  %c7 = llvm.mlir.constant(7 : i32) : i32
  %x_over_7 = llvm.sdiv %x, %c7 : i32
  %c1000000007 = llvm.mlir.constant(1000000007 : i32) : i32
  %y_mod_1000000007 = llvm.srem %y, %c1000000007 : i32
  %sum = llvm.add %x_over_7, %y_mod_1000000007 : i32
  llvm.return %sum : i32
}

//   return x % y;
// CHECK-LABEL: by_a_variable.sy:
// CHECK-NEXT:  remw a0, a0, a1
llvm.func internal @by_a_variable(%x: i32, %y: i32) -> i32 {
  %x_mod_y = llvm.srem %x, %y : i32
  llvm.return %x_mod_y : i32
}

//   return x / 0;
// CHECK-LABEL: by_zero.sy:
// CHECK-NEXT:  divw a0, a0, zero
llvm.func internal @by_zero(%x: i32) -> i32 {
  %c0 = llvm.mlir.constant(0 : i32) : i32
  %x_over_0 = llvm.sdiv %x, %c0 : i32
  llvm.return %x_over_0 : i32
}

//   return x / y + x % y;
// CHECK-LABEL: quotient_and_remainder.sy:
// CHECK:       divw
// CHECK-NOT:   {{divw|remw}}
llvm.func internal @quotient_and_remainder(%x: i32, %y: i32) -> i32 {
  %x_over_y = llvm.sdiv %x, %y : i32
  %x_mod_y = llvm.srem %x, %y : i32
  %sum = llvm.add %x_over_y, %x_mod_y : i32
  llvm.return %sum : i32
}

//   return x % 2 == 0;
// CHECK-LABEL: is_even.sy:
// CHECK-NEXT:  andi [[BIT:.*]], a0, 1
// CHECK-NEXT:  sltiu a0, [[BIT]], 1
llvm.func internal @is_even(%x: i32) -> i32 {
  %c2 = llvm.mlir.constant(2 : i32) : i32
  %x_mod_2 = llvm.srem %x, %c2 : i32
  %c0 = llvm.mlir.constant(0 : i32) : i32
  %x_mod_2_eq_0 = llvm.icmp "eq" %x_mod_2, %c0 : i32
  %as_int = llvm.zext %x_mod_2_eq_0 : i1 to i32
  llvm.return %as_int : i32
}

// A negative odd number leaves -1, so the sign counts too.
//   return x % 2 == 1;
// CHECK-LABEL: leaves_one.sy:
// CHECK-NEXT:  li {{.*}}, -2147483647
llvm.func internal @leaves_one(%x: i32) -> i32 {
  %c2 = llvm.mlir.constant(2 : i32) : i32
  %x_mod_2 = llvm.srem %x, %c2 : i32
  %c1 = llvm.mlir.constant(1 : i32) : i32
  %x_mod_2_eq_1 = llvm.icmp "eq" %x_mod_2, %c1 : i32
  %as_int = llvm.zext %x_mod_2_eq_1 : i1 to i32
  llvm.return %as_int : i32
}

//   return a + x * -4;
// CHECK-LABEL: negative_multiple_is_subtracted.sy:
// CHECK-NEXT:  slliw [[PRODUCT:.*]], a1, 2
// CHECK-NEXT:  subw a0, a0, [[PRODUCT]]
llvm.func internal @negative_multiple_is_subtracted(%a: i32, %x: i32) -> i32 {
  %factor = llvm.mlir.constant(-4 : i32) : i32
  %product = llvm.mul %x, %factor : i32
  %sum = llvm.add %a, %product : i32
  llvm.return %sum : i32
}

//   return a + x * 4;
// CHECK-LABEL: positive_multiple_is_added.sy:
// CHECK-NEXT:  slliw [[PRODUCT:.*]], a1, 2
// CHECK-NEXT:  addw a0, a0, [[PRODUCT]]
llvm.func internal @positive_multiple_is_added(%a: i32, %x: i32) -> i32 {
  %factor = llvm.mlir.constant(4 : i32) : i32
  %product = llvm.mul %x, %factor : i32
  %sum = llvm.add %a, %product : i32
  llvm.return %sum : i32
}

//   return x * y + z;
// CHECK-LABEL: never_fused.sy:
// CHECK-NEXT:  fmul.s
// CHECK-NEXT:  fadd.s
llvm.func internal @never_fused(%x: f32, %y: f32, %z: f32) -> f32 {
  %x_times_y = llvm.fmul %x, %y : f32
  %sum = llvm.fadd %x_times_y, %z : f32
  llvm.return %sum : f32
}

//   return x;
// CHECK-LABEL: truncates.sy:
// CHECK-NEXT:  fcvt.w.s a0, fa0, rtz
llvm.func internal @truncates(%x: f32) -> i32 {
  %int_x = llvm.fptosi %x : f32 to i32
  llvm.return %int_x : i32
}

llvm.func @main() -> i32 {
  %c0 = llvm.mlir.constant(0 : i32) : i32
  llvm.return %c0 : i32
}

}
