// RUN: sysy-opt %s --sysy-align-copies -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: sysy-opt %s --convert-cfg-to-llvm -o %t.before.mlir
// RUN: sysy-opt %t.mlir --convert-cfg-to-llvm -o %t.after.mlir
// RUN: sysyc --interpret -O0 %t.before.mlir > %t.expected
// RUN: sysyc --interpret -O0 %t.after.mlir | diff - %t.expected

module attributes {sysy.level = "llvm", sysy.version = 1 : i64} {

llvm.func @putarray(i32, !llvm.ptr)
llvm.mlir.global internal @a() {alignment = 8 : i64} : !llvm.array<64 x i32>

// CHECK-LABEL: @up
// CHECK-COUNT-4: llvm.load {{.*}} -> i64
llvm.func internal @up(%to: !llvm.ptr, %from: !llvm.ptr, %end: !llvm.ptr) {
  cf.br ^loop(%to, %from : !llvm.ptr, !llvm.ptr)
^loop(%q: !llvm.ptr, %p: !llvm.ptr):
  %value = llvm.load %p : !llvm.ptr -> i32
  llvm.store %value, %q : i32, !llvm.ptr
  %next_q = llvm.getelementptr %q[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %next_p = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %more = llvm.icmp "slt" %next_p, %end : !llvm.ptr
  cf.cond_br %more, ^loop(%next_q, %next_p : !llvm.ptr, !llvm.ptr), ^done
^done:
  llvm.return
}

// CHECK-LABEL: @down
// CHECK-COUNT-4: llvm.load {{.*}} -> i64
llvm.func internal @down(%to: !llvm.ptr, %from: !llvm.ptr, %end: !llvm.ptr) {
  cf.br ^loop(%to, %from : !llvm.ptr, !llvm.ptr)
^loop(%q: !llvm.ptr, %p: !llvm.ptr):
  %value = llvm.load %p : !llvm.ptr -> i32
  llvm.store %value, %q : i32, !llvm.ptr
  %next_q = llvm.getelementptr %q[-4] : (!llvm.ptr) -> !llvm.ptr, i8
  %next_p = llvm.getelementptr %p[-4] : (!llvm.ptr) -> !llvm.ptr, i8
  %more = llvm.icmp "sgt" %next_p, %end : !llvm.ptr
  cf.cond_br %more, ^loop(%next_q, %next_p : !llvm.ptr, !llvm.ptr), ^done
^done:
  llvm.return
}

// CHECK-LABEL: @other_strides
// CHECK-NOT:   i64
// CHECK:       llvm.return
llvm.func internal @other_strides(%to: !llvm.ptr, %from: !llvm.ptr, %end: !llvm.ptr) {
  cf.br ^loop(%to, %from : !llvm.ptr, !llvm.ptr)
^loop(%q: !llvm.ptr, %p: !llvm.ptr):
  %value = llvm.load %p : !llvm.ptr -> i32
  llvm.store %value, %q : i32, !llvm.ptr
  %next_q = llvm.getelementptr %q[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %next_p = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %more = llvm.icmp "slt" %next_p, %end : !llvm.ptr
  cf.cond_br %more, ^loop(%next_q, %next_p : !llvm.ptr, !llvm.ptr), ^done
^done:
  llvm.return
}

// CHECK-LABEL: @changes_the_value
// CHECK-NOT:   i64
// CHECK:       llvm.return
llvm.func internal @changes_the_value(%to: !llvm.ptr, %from: !llvm.ptr, %end: !llvm.ptr) {
  cf.br ^loop(%to, %from : !llvm.ptr, !llvm.ptr)
^loop(%q: !llvm.ptr, %p: !llvm.ptr):
  %value = llvm.load %p : !llvm.ptr -> i32
  %twice = arith.addi %value, %value : i32
  llvm.store %twice, %q : i32, !llvm.ptr
  %next_q = llvm.getelementptr %q[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %next_p = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %more = llvm.icmp "slt" %next_p, %end : !llvm.ptr
  cf.cond_br %more, ^loop(%next_q, %next_p : !llvm.ptr, !llvm.ptr), ^done
^done:
  llvm.return
}

llvm.func internal @show_and_reset(%a: !llvm.ptr) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c64 = arith.constant 64 : i32
  llvm.call @putarray(%c64, %a) : (i32, !llvm.ptr) -> ()
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %at = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %negated = arith.subi %c0, %i : i32
  llvm.store %negated, %at : i32, !llvm.ptr
  %next = arith.addi %i, %c1 : i32
  %more = arith.cmpi slt, %next, %c64 : i32
  cf.cond_br %more, ^loop(%next : i32), ^done
^done:
  llvm.return
}

// Both ways, from 2 starts, to 16 places round them, with 8 lengths from 14 on.
// CHECK-LABEL: @main
llvm.func @main() -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c14 = arith.constant 14 : i32
  %c16 = arith.constant 16 : i32
  %c32 = arith.constant 32 : i32
  %c256 = arith.constant 256 : i32
  %a = llvm.mlir.addressof @a : !llvm.ptr
  %middle = llvm.getelementptr %a[32] : (!llvm.ptr) -> !llvm.ptr, i32
  %lowest = llvm.getelementptr %a[25] : (!llvm.ptr) -> !llvm.ptr, i32
  cf.br ^loop(%c0 : i32)
^loop(%i: i32):
  %start = arith.remsi %i, %c2 : i32
  %half = arith.divsi %i, %c2 : i32
  %place = arith.remsi %half, %c16 : i32
  %extra = arith.divsi %i, %c32 : i32
  %length = arith.addi %extra, %c14 : i32
  %negated = arith.subi %c0, %length : i32
  %from = llvm.getelementptr %middle[%start] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %to = llvm.getelementptr %lowest[%place] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %above = llvm.getelementptr %from[%length] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %below = llvm.getelementptr %from[%negated] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.call @up(%to, %from, %above) : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  llvm.call @show_and_reset(%a) : (!llvm.ptr) -> ()
  llvm.call @down(%to, %from, %below) : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  llvm.call @show_and_reset(%a) : (!llvm.ptr) -> ()
  %next = arith.addi %i, %c1 : i32
  %more = arith.cmpi slt, %next, %c256 : i32
  cf.cond_br %more, ^loop(%next : i32), ^done
^done:
  llvm.return %c0 : i32
}

}
