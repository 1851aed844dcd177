// RUN: sysy-opt %s --convert-llvm-to-riscv | FileCheck %s

// CHECK-LABEL: @dense
// CHECK:       riscv.branch ltu %arg0
// CHECK:       riscv.table 0
// CHECK:       riscv.jump_table 0, %{{.*}} [^[[GAP:bb[0-9]+]], ^[[A:bb[0-9]+]], ^[[B:bb[0-9]+]], ^[[A]], ^[[B]], ^[[GAP]], ^[[A]], ^[[B]],
llvm.func @dense(%x: i32) {
  llvm.switch %x : i32, ^other [
    1: ^a, 2: ^b, 3: ^a, 4: ^b, 6: ^a, 7: ^b, 8: ^a, 9: ^b, 10: ^a, 11: ^b, 12: ^a, 13: ^b,
    14: ^a, 15: ^b, 16: ^a, 17: ^b, 18: ^a, 19: ^b, 20: ^a, 21: ^b, 22: ^a, 23: ^b, 24: ^a,
    25: ^b, 26: ^a, 27: ^b, 28: ^a, 29: ^b, 30: ^a, 31: ^b, 32: ^a, 33: ^b]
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
    101: ^a, 102: ^b, 103: ^a, 104: ^b, 106: ^a, 107: ^b, 108: ^a, 109: ^b, 110: ^a, 111: ^b,
    112: ^a, 113: ^b, 114: ^a, 115: ^b, 116: ^a, 117: ^b, 118: ^a, 119: ^b, 120: ^a, 121: ^b,
    122: ^a, 123: ^b, 124: ^a, 125: ^b, 126: ^a, 127: ^b, 128: ^a, 129: ^b, 130: ^a, 131: ^b,
    132: ^a, 133: ^b]
^a:
  llvm.br ^a
^b:
  llvm.br ^b
^other:
  llvm.return
}

// CHECK-LABEL: @few
// CHECK-NOT:   riscv.jump_table
llvm.func @few(%x: i32) {
  llvm.switch %x : i32, ^other [1: ^a, 2: ^b, 3: ^a, 4: ^b, 6: ^a, 7: ^b, 8: ^a, 9: ^b]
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
