// RUN: sysy-opt %s --sysy-bypass-division | FileCheck %s

// CHECK:      arith.cmpi ult
// CHECK-NEXT: cf.cond_br {{.*}} weights([16, 1])
// CHECK:      arith.remsi
llvm.func @wind(%stop: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c7 = arith.constant 7 : i32
  %m = arith.constant 1009 : i32
  cf.br ^loop(%c0 : i32)
^loop(%s: i32):
  %sum = arith.addi %s, %c7 : i32
  %next = arith.remsi %sum, %m : i32
  %more = arith.cmpi ne, %next, %stop : i32
  cf.cond_br %more, ^loop(%next : i32), ^done
^done:
  llvm.return %sum : i32
}
