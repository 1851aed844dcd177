// RUN: sysy-opt %s --sysy-trivial-dce | FileCheck %s --check-prefixes=CHECK,TRIVIAL
// RUN: sysy-opt %s --sysy-adce | FileCheck %s --check-prefixes=CHECK,ADCE

// `junk` only feeds itself, and the branch on it decides nothing else. Every op
// but the last two has a use, so only ADCE sees that.
// CHECK-LABEL:  @junk_round_a_loop
// TRIVIAL:      ^bb1(%{{[0-9]+}}: i32, %{{[0-9]+}}: i32):
// TRIVIAL-NEXT: llvm.mul
// TRIVIAL-NEXT: llvm.icmp "sgt"
// TRIVIAL-NEXT: llvm.cond_br
// ADCE:         ^bb1(%{{[0-9]+}}: i32):
// ADCE-NEXT:    llvm.br
// CHECK:        llvm.add
// CHECK-NEXT:   llvm.icmp "slt"
// CHECK-NEXT:   llvm.cond_br
// CHECK-NOT:    llvm.sub
// CHECK:        llvm.return
llvm.func @junk_round_a_loop(%n: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.br ^loop(%one, %n : i32, i32)
^loop(%i: i32, %junk: i32):
  %square = llvm.mul %junk, %junk : i32
  %large = llvm.icmp "sgt" %square, %n : i32
  llvm.cond_br %large, ^reset, ^latch(%square : i32)
^reset:
  llvm.br ^latch(%one : i32)
^latch(%nextJunk: i32):
  %next = llvm.add %i, %one : i32
  %more = llvm.icmp "slt" %next, %n : i32
  llvm.cond_br %more, ^loop(%next, %nextJunk : i32, i32), ^done
^done:
  %unused = llvm.sub %next, %n : i32
  %alsoUnused = llvm.sub %unused, %n : i32
  llvm.return %next : i32
}

llvm.func @getint() -> i32

// CHECK-LABEL: @effects_stay
// CHECK-NEXT:  llvm.call @getint
// CHECK-NEXT:  llvm.store
// CHECK-NEXT:  llvm.return
llvm.func @effects_stay(%p: !llvm.ptr, %x: i32) {
  %unusedLoad = llvm.load %p : !llvm.ptr -> i32
  %unusedInput = llvm.call @getint() : () -> i32
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}
