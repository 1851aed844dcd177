// RUN: sysy-opt %s --sysy-thread-jumps | FileCheck %s

// CHECK:      cf.cond_br %arg0, ^[[SKIP:bb[0-9]]],
// CHECK:      ^[[SKIP]]:
// CHECK-NEXT: arith.cmpi
// CHECK-NEXT: cf.br ^[[NO:bb[0-9]]]
// CHECK:      ^[[NO]]:
// CHECK-NEXT: llvm.return %c0
llvm.func @read() -> i32
llvm.func @is_set(%skip: i1) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.cond_br %skip, ^test(%c0 : i32), ^ask
^ask:
  %answer = llvm.call @read() : () -> i32
  cf.br ^test(%answer : i32)
^test(%value: i32):
  %set = arith.cmpi ne, %value, %c0 : i32
  cf.cond_br %set, ^yes, ^no
^yes:
  llvm.return %c1 : i32
^no:
  llvm.return %c0 : i32
}
