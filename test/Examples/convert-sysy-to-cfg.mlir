// RUN: sysy-opt %s --convert-sysy-to-cfg | FileCheck %s

// CHECK:      cf.cond_br %arg0, ^[[RIGHT:.*]], ^[[NO:.*]]
// CHECK-NEXT: ^[[RIGHT]]:
// CHECK-NEXT: cf.cond_br %arg1, ^{{.*}}, ^[[NO]]
sysy.func @choose(%a: i1, %b: i1, %x: i32, %y: i32) -> i32 {
  %both = sysy.and %a {
    sysy.yield %b : i1
  }
  sysy.if %both {
    sysy.return %x : i32
  }
  sysy.return %y : i32
}
