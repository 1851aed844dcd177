// RUN: sysy-opt %s --sysy-plain-runtime | FileCheck %s

// CHECK: sysy.call @putch(%c61_i32)
// CHECK: sysy.call @putint(%arg0)
module attributes {sysy.march = "rv32im"} {
  sysy.func @show(%n: i32) {
    sysy.putf "=%d"(%n) : i32
    sysy.return
  }
}
