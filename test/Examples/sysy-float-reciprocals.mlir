// RUN: sysy-opt %s --sysy-float-reciprocals | FileCheck %s

// CHECK:      arith.extf
// CHECK-NEXT: arith.mulf {{.*}} : f64
// CHECK-NEXT: arith.truncf
llvm.func @shrink(%start: f32, %limit: f32) -> f32 {
  %three = arith.constant 3.0 : f32
  cf.br ^loop(%start : f32)
^loop(%x: f32):
  %next = arith.divf %x, %three : f32
  %more = arith.cmpf ogt, %next, %limit : f32
  cf.cond_br %more, ^loop(%next : f32), ^done
^done:
  llvm.return %next : f32
}
