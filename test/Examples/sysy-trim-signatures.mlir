// RUN: sysy-opt %s --sysy-trim-signatures | FileCheck %s

sysy.func @putint(i32)

// CHECK:      sysy.func @show() {
// CHECK-NEXT:   arith.constant 8
sysy.func @show(%width: i32, %unused: i32) -> i32 {
  sysy.call @putint(%width) : (i32) -> ()
  %0 = arith.constant 0 : i32
  sysy.return %0 : i32
}

sysy.func @main() -> i32 {
  %8 = arith.constant 8 : i32
  %status = sysy.call @show(%8, %8) : (i32, i32) -> i32
  sysy.return %status : i32
}
