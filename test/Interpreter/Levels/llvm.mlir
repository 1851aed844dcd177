// On the llvm level an access still knows its object, so one that strays or is
// misaligned stops the program. The input is the offset of a 64-bit load.
// RUN: echo 8 | sysyc -O0 --interpret %s | FileCheck %s
// RUN: echo 16 | not sysyc -O0 --interpret %s 2>&1 | FileCheck %s --check-prefix=PAST
// RUN: echo -8 | not sysyc -O0 --interpret %s 2>&1 | FileCheck %s --check-prefix=BEFORE
// RUN: echo 4 | not sysyc -O0 --interpret %s 2>&1 | FileCheck %s --check-prefix=MISALIGNED

// CHECK: 4
// PAST: error: an access of 8 bytes at byte 16 is outside table[4]
// BEFORE: error: an access of 8 bytes at byte -8 is outside table[4]
// MISALIGNED: error: an access of 8 bytes at byte 4 is misaligned in table[4]

module attributes {sysy.level = "llvm", sysy.version = 1 : i64} {
  llvm.mlir.global internal @table(dense<[1, 2, 3, 4]> : tensor<4xi32>) {alignment = 8 : i64} : !llvm.array<4 x i32>
  llvm.func @getint() -> i32
  llvm.func @putint(i32)

  llvm.func @main() -> i32 {
    %zero = llvm.mlir.constant(0 : i32) : i32
    %half = llvm.mlir.constant(32 : i64) : i64
    %table = llvm.mlir.addressof @table : !llvm.ptr
    %offset = llvm.call @getint() : () -> i32
    %at = llvm.getelementptr %table[%offset] : (!llvm.ptr, i32) -> !llvm.ptr, i8
    llvm.switch %offset : i32, ^load(%at : !llvm.ptr) [0: ^done]
  ^load(%address: !llvm.ptr):
    %pair = llvm.load %address : !llvm.ptr -> i64
    %shifted = llvm.ashr %pair, %half : i64
    %upper = llvm.trunc %shifted : i64 to i32
    llvm.call @putint(%upper) : (i32) -> ()
    llvm.br ^done
  ^done:
    llvm.return %zero : i32
  }
}
