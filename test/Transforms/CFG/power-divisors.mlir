// RUN: sysy-opt %s --sysy-power-divisors -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: echo 0 1 27 -27 2147483647 -2147483648 7 > %t.in
// RUN: sysy-opt %s --convert-cfg-to-llvm -o %t.before.mlir
// RUN: sysy-opt %t.mlir --convert-cfg-to-llvm -o %t.after.mlir
// RUN: sysyc --interpret -O0 %t.before.mlir < %t.in > %t.expected
// RUN: sysyc --interpret -O0 %t.after.mlir < %t.in | diff - %t.expected

module attributes {sysy.level = "llvm", sysy.version = 1 : i64} {

llvm.func @getint() -> i32
llvm.func @putint(i32)
llvm.mlir.global internal @powers(dense<[1, 8]> : tensor<2xi32>) : !llvm.array<2 x i32>
llvm.mlir.global internal @tens(dense<[1, 10]> : tensor<2xi32>) : !llvm.array<2 x i32>

// The last divisor is INT_MIN.
// CHECK-LABEL: @doubling_divisor_is_only_tested_for_zero
// CHECK-NOT:   ugt
// CHECK:       arith.sitofp
// CHECK:       arith.cmpi ne
// CHECK-NEXT:  cf.cond_br {{.*}} weights
// CHECK:       arith.divsi
llvm.func internal @doubling_divisor_is_only_tested_for_zero(%x: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%c1 : i32)
^loop(%bit: i32):
  %quotient = arith.divsi %x, %bit : i32
  llvm.call @putint(%quotient) : (i32) -> ()
  %remainder = arith.remsi %x, %bit : i32
  llvm.call @putint(%remainder) : (i32) -> ()
  %next = arith.addi %bit, %bit : i32
  %more = arith.cmpi ne, %next, %c0 : i32
  cf.cond_br %more, ^loop(%next : i32), ^done
^done:
  llvm.return
}

// The guess is wrong once `overwrite` has run.
// CHECK-LABEL: @one_bit_needs_no_logarithm
// CHECK-NOT:   arith.sitofp
// CHECK:       arith.cmpi ugt
// CHECK-NEXT:  cf.cond_br {{.*}} weights
// CHECK:       arith.divsi
llvm.func internal @one_bit_needs_no_logarithm(%x: i32) {
  %c2 = arith.constant 2 : i32
  %table = llvm.mlir.addressof @powers : !llvm.ptr
  %at = llvm.getelementptr %table[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %power = llvm.load %at : !llvm.ptr -> i32
  %quotient = arith.divsi %x, %power : i32
  %bit = arith.remsi %quotient, %c2 : i32
  llvm.call @putint(%bit) : (i32) -> ()
  llvm.return
}

// CHECK-LABEL: @table_of_other_numbers
// CHECK-NOT:   cf.cond_br
// CHECK:       llvm.return
llvm.func internal @table_of_other_numbers(%x: i32) -> i32 {
  %table = llvm.mlir.addressof @tens : !llvm.ptr
  %ten = llvm.load %table : !llvm.ptr -> i32
  %quotient = arith.divsi %x, %ten : i32
  llvm.return %quotient : i32
}

// CHECK-LABEL: @halves_of_any_number
// CHECK-NOT:   cf.cond_br
// CHECK:       llvm.return
llvm.func internal @halves_of_any_number(%x: i32, %n: i32) -> i32 {
  %c2 = arith.constant 2 : i32
  %half = arith.divsi %n, %c2 : i32
  %quotient = arith.divsi %x, %half : i32
  llvm.return %quotient : i32
}

llvm.func internal @overwrite(%table: !llvm.ptr, %x: i32) {
  %at = llvm.getelementptr %table[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %x, %at : i32, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: @main
llvm.func @main() -> i32 {
  %c0 = arith.constant 0 : i32
  %c5 = arith.constant 5 : i32
  %c7 = arith.constant 7 : i32
  %table = llvm.mlir.addressof @powers : !llvm.ptr
  cf.br ^read
^read:
  %x = llvm.call @getint() : () -> i32
  llvm.call @doubling_divisor_is_only_tested_for_zero(%x) : (i32) -> ()
  llvm.call @one_bit_needs_no_logarithm(%x) : (i32) -> ()
  %more = arith.cmpi ne, %x, %c7 : i32
  cf.cond_br %more, ^read, ^done
^done:
  llvm.call @overwrite(%table, %c5) : (!llvm.ptr, i32) -> ()
  llvm.call @one_bit_needs_no_logarithm(%c7) : (i32) -> ()
  llvm.call @one_bit_needs_no_logarithm(%c5) : (i32) -> ()
  llvm.return %c0 : i32
}

}
