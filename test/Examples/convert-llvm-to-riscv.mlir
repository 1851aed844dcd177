// RUN: sysy-opt %s --convert-llvm-to-riscv | FileCheck %s

// CHECK:      %[[X:.*]] = riscv.lw 8(%arg0)
// CHECK:      riscv.branch lt %[[X]], %arg1
// CHECK:      riscv.slliw %[[X]], 3
llvm.func @scale(%a: !llvm.ptr, %limit: i32) -> i32 {
  %cell = llvm.getelementptr %a[2] : (!llvm.ptr) -> !llvm.ptr, i32
  %x = llvm.load %cell : !llvm.ptr -> i32
  %less = llvm.icmp "slt" %x, %limit : i32
  llvm.cond_br %less, ^small, ^large
^small:
  %c8 = llvm.mlir.constant(8 : i32) : i32
  %scaled = llvm.mul %x, %c8 : i32
  llvm.return %scaled : i32
^large:
  llvm.return %limit : i32
}
