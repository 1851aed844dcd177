// RUN: sysy-opt %s --sysy-float-reciprocals | FileCheck %s

llvm.func @putfloat(f32)

// CHECK-LABEL: @constant_in_an_outer_loop
// CHECK:       arith.extf
// CHECK-NEXT:  arith.mulf {{.*}} : f64
// CHECK-NEXT:  arith.truncf
// CHECK-NOT:   arith.divf
llvm.func internal @constant_in_an_outer_loop(%start: f32, %limit: f32) -> f32 {
  %c3_0 = arith.constant 3.0 : f32
  cf.br ^outer(%start : f32)
^outer(%x: f32):
  %y = arith.divf %x, %c3_0 : f32
  cf.br ^inner(%y : f32)
^inner(%z: f32):
  %next_z = arith.addf %z, %y : f32
  %next_z_lt_limit = arith.cmpf olt, %next_z, %limit : f32
  cf.cond_br %next_z_lt_limit, ^inner(%next_z : f32), ^next
^next:
  %y_gt_limit = arith.cmpf ogt, %y, %limit : f32
  cf.cond_br %y_gt_limit, ^outer(%next_z : f32), ^done
^done:
  llvm.return %y : f32
}

// Its reciprocal would hold a register all through the inner loop.
// CHECK-LABEL: @variable_in_an_outer_loop
// CHECK-NOT:   f64
// CHECK:       arith.divf {{.*}} : f32
llvm.func internal @variable_in_an_outer_loop(%start: f32, %limit: f32) -> f32 {
  cf.br ^outer(%start : f32)
^outer(%x: f32):
  %y = arith.divf %x, %limit : f32
  cf.br ^inner(%y : f32)
^inner(%z: f32):
  %next_z = arith.addf %z, %y : f32
  %next_z_lt_limit = arith.cmpf olt, %next_z, %limit : f32
  cf.cond_br %next_z_lt_limit, ^inner(%next_z : f32), ^next
^next:
  %y_gt_limit = arith.cmpf ogt, %y, %limit : f32
  cf.cond_br %y_gt_limit, ^outer(%next_z : f32), ^done
^done:
  llvm.return %y : f32
}

// CHECK-LABEL: @constant_beside_a_call
// CHECK:       arith.extf
// CHECK-NEXT:  arith.mulf {{.*}} : f64
// CHECK-NEXT:  arith.truncf
// CHECK-NOT:   arith.divf
llvm.func internal @constant_beside_a_call(%start: f32, %limit: f32) -> f32 {
  %c3_0 = arith.constant 3.0 : f32
  cf.br ^loop(%start : f32)
^loop(%x: f32):
  %y = arith.divf %x, %c3_0 : f32
  llvm.call @putfloat(%y) : (f32) -> ()
  %y_gt_limit = arith.cmpf ogt, %y, %limit : f32
  cf.cond_br %y_gt_limit, ^loop(%y : f32), ^done
^done:
  llvm.return %y : f32
}

// CHECK-LABEL: @variable_beside_a_call
// CHECK-NOT:   f64
// CHECK:       arith.divf {{.*}} : f32
llvm.func internal @variable_beside_a_call(%start: f32, %limit: f32) -> f32 {
  cf.br ^loop(%start : f32)
^loop(%x: f32):
  %y = arith.divf %x, %limit : f32
  llvm.call @putfloat(%y) : (f32) -> ()
  %y_gt_limit = arith.cmpf ogt, %y, %limit : f32
  cf.cond_br %y_gt_limit, ^loop(%y : f32), ^done
^done:
  llvm.return %y : f32
}

// A quotient by 98 may tie, and 1 / 98 is not accurate enough for that.
// CHECK-LABEL: @constant_that_needs_a_scale
// CHECK-NOT:   f64
// CHECK:       arith.divf {{.*}} : f32
llvm.func internal @constant_that_needs_a_scale(%start: f32, %limit: f32) -> f32 {
  %c98_0 = arith.constant 98.0 : f32
  cf.br ^loop(%start : f32)
^loop(%x: f32):
  %y = arith.divf %x, %c98_0 : f32
  llvm.call @putfloat(%y) : (f32) -> ()
  %y_gt_limit = arith.cmpf ogt, %y, %limit : f32
  cf.cond_br %y_gt_limit, ^loop(%y : f32), ^done
^done:
  llvm.return %y : f32
}

// CHECK-LABEL: @constant_outside_a_loop
// CHECK-NOT:   f64
// CHECK:       arith.divf {{.*}} : f32
llvm.func internal @constant_outside_a_loop(%x: f32) -> f32 {
  %c3_0 = arith.constant 3.0 : f32
  %x_over_3_0 = arith.divf %x, %c3_0 : f32
  llvm.return %x_over_3_0 : f32
}
