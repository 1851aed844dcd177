// RUN: sysy-opt %s --sysy-bypass-division -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: echo 1 0  1 27  1 -27  1 2147483647  1 -2147483648  0 > %t.in
// RUN: sysy-opt %s --convert-cfg-to-llvm -o %t.before.mlir
// RUN: sysy-opt %t.mlir --convert-cfg-to-llvm -o %t.after.mlir
// RUN: sysyc --interpret -O0 %t.before.mlir < %t.in > %t.expected
// RUN: sysyc --interpret -O0 %t.after.mlir < %t.in | diff - %t.expected

module attributes {sysy.level = "llvm", sysy.version = 1 : i64} {

llvm.func @getarray(!llvm.ptr) -> i32
llvm.func @putarray(i32, !llvm.ptr)

llvm.mlir.global internal @u(dense<0> : tensor<32xi32>) : !llvm.array<32 x i32>
llvm.mlir.global internal @v(dense<0> : tensor<32xi32>) : !llvm.array<32 x i32>

//   a[word % 4] = 1; a[word / 4 % 4] = 2;
// CHECK-LABEL: @fields_share_one_test
// CHECK:       arith.cmpi sge
// CHECK:       arith.shrsi
// CHECK:       cf.cond_br {{.*}} weights([16, 1])
// CHECK-NOT:   weights
llvm.func internal @fields_share_one_test(%a: !llvm.ptr, %b: !llvm.ptr) -> i32 {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  cf.br ^loop
^loop:
  %word = llvm.load %b : !llvm.ptr -> i32
  %low = arith.remsi %word, %c4 : i32
  %rest = arith.divsi %word, %c4 : i32
  %high = arith.remsi %rest, %c4 : i32
  %a_low_ptr = llvm.getelementptr %a[%low] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %c1, %a_low_ptr : i32, !llvm.ptr
  %a_high_ptr = llvm.getelementptr %a[%high] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %c2, %a_high_ptr : i32, !llvm.ptr
  %word_eq_1 = arith.cmpi eq, %word, %c1 : i32
  cf.cond_br %word_eq_1, ^loop, ^done
^done:
  llvm.return %c0 : i32
}

//   a[word % 4] = 1; a[(word + 1) % 4] = 2;
// CHECK-LABEL: @two_words_need_two_tests
// CHECK-COUNT-2: weights([16, 1])
llvm.func internal @two_words_need_two_tests(%a: !llvm.ptr, %b: !llvm.ptr) -> i32 {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  cf.br ^loop
^loop:
  %word = llvm.load %b : !llvm.ptr -> i32
  %low = arith.remsi %word, %c4 : i32
  %word_plus_1 = arith.addi %word, %c1 : i32
  %high = arith.remsi %word_plus_1, %c4 : i32
  %a_low_ptr = llvm.getelementptr %a[%low] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %c1, %a_low_ptr : i32, !llvm.ptr
  %a_high_ptr = llvm.getelementptr %a[%high] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %c2, %a_high_ptr : i32, !llvm.ptr
  %word_eq_1 = arith.cmpi eq, %word, %c1 : i32
  cf.cond_br %word_eq_1, ^loop, ^done
^done:
  llvm.return %c0 : i32
}

//   a[0] = word % 4; a[1] = word / 4 % 4;
// CHECK-LABEL: @fields_are_no_subscripts
// CHECK-NOT:   weights
llvm.func internal @fields_are_no_subscripts(%a: !llvm.ptr, %b: !llvm.ptr) -> i32 {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop
^loop:
  %word = llvm.load %b : !llvm.ptr -> i32
  %low = arith.remsi %word, %c4 : i32
  %rest = arith.divsi %word, %c4 : i32
  %high = arith.remsi %rest, %c4 : i32
  llvm.store %low, %a : i32, !llvm.ptr
  %a_1_ptr = llvm.getelementptr %a[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %high, %a_1_ptr : i32, !llvm.ptr
  %word_eq_1 = arith.cmpi eq, %word, %c1 : i32
  cf.cond_br %word_eq_1, ^loop, ^done
^done:
  llvm.return %c0 : i32
}

// Runs the functions that change on each array of the input.
// CHECK-LABEL: @main
llvm.func @main() -> i32 {
  %c0 = arith.constant 0 : i32
  %c32 = arith.constant 32 : i32
  %u = llvm.mlir.addressof @u : !llvm.ptr
  %v = llvm.mlir.addressof @v : !llvm.ptr
  cf.br ^read
^read:
  %n = llvm.call @getarray(%u) : (!llvm.ptr) -> i32
  %n_gt_0 = arith.cmpi sgt, %n, %c0 : i32
  cf.cond_br %n_gt_0, ^run, ^done
^run:
  %middle = llvm.getelementptr %v[64] : (!llvm.ptr) -> !llvm.ptr, i8
  %zero = llvm.call @fields_share_one_test(%middle, %u) : (!llvm.ptr, !llvm.ptr) -> i32
  llvm.call @putarray(%c32, %v) : (i32, !llvm.ptr) -> ()
  %also_zero = llvm.call @two_words_need_two_tests(%middle, %u) : (!llvm.ptr, !llvm.ptr) -> i32
  llvm.call @putarray(%n, %u) : (i32, !llvm.ptr) -> ()
  llvm.call @putarray(%c32, %v) : (i32, !llvm.ptr) -> ()
  cf.br ^read
^done:
  llvm.return %c0 : i32
}

}
