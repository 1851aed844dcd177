// RUN: sysy-opt %s --sysy-split-recursion --sysy-const-prop --sysy-dce | FileCheck %s

// CHECK-COUNT-2: sysy.func @walk.mode{{.*}}(%{{[a-z0-9]+}}: i32)
// CHECK-NOT:     sysy.func @walk
sysy.func @putint(i32)
sysy.func @walk(%odd: i32, %n: i32) {
  %0 = arith.constant 0 : i32
  %1 = arith.constant 1 : i32
  %done = arith.cmpi eq, %n, %0 : i32
  sysy.if %done {
    sysy.return
  }
  %prints = arith.cmpi ne, %odd, %0 : i32
  sysy.if %prints {
    sysy.call @putint(%n) : (i32) -> ()
  }
  %other = arith.subi %1, %odd : i32
  %rest = arith.subi %n, %1 : i32
  sysy.call @walk(%other, %rest) : (i32, i32) -> ()
  sysy.return
}
sysy.func @main() -> i32 {
  %0 = arith.constant 0 : i32
  %99 = arith.constant 99 : i32
  sysy.call @walk(%0, %99) : (i32, i32) -> ()
  sysy.return %0 : i32
}
