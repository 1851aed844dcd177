// RUN: sysy-opt %s --convert-llvm-to-riscv | FileCheck %s

// CHECK-LABEL: @dense
// CHECK:       riscv.branch ltu %arg0
// CHECK:       riscv.table 0
// CHECK:       riscv.jump_table 0, %{{.*}} [^[[GAP:bb[0-9]+]], ^[[A:bb[0-9]+]], ^[[B:bb[0-9]+]], ^[[A]], ^[[B]], ^[[GAP]], ^[[A]], ^[[B]], ^[[A]], ^[[B]]]
llvm.func @dense(%x: i32) {
  llvm.switch %x : i32, ^other [1: ^a, 2: ^b, 3: ^a, 4: ^b, 6: ^a, 7: ^b, 8: ^a, 9: ^b]
^a:
  llvm.br ^a
^b:
  llvm.br ^b
^other:
  llvm.return
}

// CHECK-LABEL: @dense_and_far_from_zero
// CHECK:       riscv.addi %arg0, -101
// CHECK:       riscv.jump_table
llvm.func @dense_and_far_from_zero(%x: i32) {
  llvm.switch %x : i32, ^other [
    101: ^a, 102: ^b, 103: ^a, 104: ^b, 106: ^a, 107: ^b, 108: ^a, 109: ^b]
^a:
  llvm.br ^a
^b:
  llvm.br ^b
^other:
  llvm.return
}

// CHECK-LABEL: @sparse
// CHECK:       %[[MIDDLE:.*]] = riscv.li 600
// CHECK-NEXT:  riscv.branch lt %arg0, %[[MIDDLE]]
// CHECK-NOT:   riscv.jump_table
llvm.func @sparse(%x: i32) {
  llvm.switch %x : i32, ^other [
    -9: ^a, 20: ^b, 30: ^a, 400: ^b, 600: ^a, 700: ^b, 8000: ^a, 9000: ^b]
^a:
  llvm.br ^a
^b:
  llvm.br ^b
^other:
  llvm.return
}
