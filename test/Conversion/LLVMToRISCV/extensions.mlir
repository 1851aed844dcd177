// RUN: sysy-opt %s --convert-llvm-to-riscv | FileCheck %s --check-prefixes=CHECK,ZB
// RUN: sed 's/_zba_zbb//' %s | sysy-opt --convert-llvm-to-riscv \
// RUN:   | FileCheck %s --check-prefixes=CHECK,BASE

// BASE-NOT: riscv.{{sh[123]add|add.uw|min|max|andn|orn|xnor|roriw}}
module attributes {sysy.march = "rv64gc_zba_zbb"} {

// CHECK-LABEL: @subscript
// ZB:          riscv.sh2add %arg1, %arg0
// BASE:        riscv.slli %arg1, 2
llvm.func @subscript(%a: !llvm.ptr, %i: i32) -> !llvm.ptr {
  %0 = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.return %0 : !llvm.ptr
}

// CHECK-LABEL: @times_45
// ZB:          riscv.sh2add
// ZB-NEXT:     riscv.sh3add
// BASE:        riscv.mul
llvm.func @times_45(%x: i64) -> i64 {
  %k = llvm.mlir.constant(45 : i64) : i64
  %0 = llvm.mul %x, %k : i64
  llvm.return %0 : i64
}

// Zba has no word form, and the product must wrap.
// CHECK-LABEL: @word_times_45
// CHECK:       riscv.mulw
llvm.func @word_times_45(%x: i32) -> i32 {
  %k = llvm.mlir.constant(45 : i32) : i32
  %0 = llvm.mul %x, %k : i32
  llvm.return %0 : i32
}

// CHECK-LABEL: @zero_extend
// ZB:          riscv.add.uw %arg0
// BASE:        riscv.slli %arg0, 32
// BASE-NEXT:   riscv.srli %{{.*}}, 32
llvm.func @zero_extend(%x: i32) -> i64 {
  %0 = llvm.zext %x : i32 to i64
  llvm.return %0 : i64
}

// CHECK-LABEL: @least
// ZB:          riscv.min %arg0, %arg1
// BASE-NOT:    riscv.{{min|branch}}
llvm.func @least(%x: i32, %y: i32) -> i32 {
  %less = llvm.icmp "slt" %x, %y : i32
  %0 = llvm.select %less, %x, %y : i1, i32
  llvm.return %0 : i32
}

// CHECK-LABEL: @greatest
// ZB:          riscv.max
// BASE-NOT:    riscv.{{max|branch}}
llvm.func @greatest(%x: i32, %y: i32) -> i32 {
  %0 = llvm.intr.smax(%x, %y) : (i32, i32) -> i32
  llvm.return %0 : i32
}

// CHECK-LABEL: @unsigned_least
// CHECK-NOT:   riscv.min{{ }}
// CHECK:       riscv.sltu
llvm.func @unsigned_least(%x: i32, %y: i32) -> i32 {
  %less = llvm.icmp "ult" %x, %y : i32
  %0 = llvm.select %less, %x, %y : i1, i32
  llvm.return %0 : i32
}

// CHECK-LABEL: @clear_bits
// ZB:          riscv.andn %arg0, %arg1
// BASE:        riscv.xori %arg1, -1
llvm.func @clear_bits(%x: i32, %y: i32) -> i32 {
  %ones = llvm.mlir.constant(-1 : i32) : i32
  %not = llvm.xor %y, %ones : i32
  %0 = llvm.and %x, %not : i32
  llvm.return %0 : i32
}

// CHECK-LABEL: @rotate
// ZB:          riscv.roriw %arg0, 27
// BASE:        riscv.or{{ }}
llvm.func @rotate(%x: i32) -> i32 {
  %c5 = llvm.mlir.constant(5 : i32) : i32
  %c27 = llvm.mlir.constant(27 : i32) : i32
  %up = llvm.shl %x, %c5 : i32
  %down = llvm.lshr %x, %c27 : i32
  %0 = llvm.or %up, %down : i32
  llvm.return %0 : i32
}

}
