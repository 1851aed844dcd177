// RUN: sysy-opt %s --sysy-licm | FileCheck %s

// CHECK:      llvm.load
// CHECK-NEXT: arith.muli
// CHECK-NEXT: cf.br ^bb1
llvm.func @climb(%p: !llvm.ptr, %start: i32, %limit: i32) -> i32 {
  cf.br ^loop(%start : i32)
^loop(%x: i32):
  %side = llvm.load %p : !llvm.ptr -> i32
  %area = arith.muli %side, %side : i32
  %next = arith.addi %x, %area : i32
  %more = arith.cmpi slt, %next, %limit : i32
  cf.cond_br %more, ^loop(%next : i32), ^done
^done:
  llvm.return %next : i32
}
