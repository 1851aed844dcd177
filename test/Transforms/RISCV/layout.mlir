// RUN: sysy-opt %s --riscv-layout | FileCheck %s

// CHECK-LABEL: @likely_way_follows
// CHECK:       riscv.li 2
// CHECK:       riscv.li 1
riscv.func @likely_way_follows framed {
  %a0 = riscv.register : a0
  riscv.branch lt %a0, %a0, ^rare, ^usual {likelihood = 5 : i32} : a0, a0
^rare:
  %1 = riscv.li 1 : a0
  riscv.return %a0 : (a0)
^usual:
  %2 = riscv.li 2 : a0
  riscv.return %a0 : (a0)
}

// CHECK-LABEL: @harmless_copy_goes_before_the_branch
// CHECK:       riscv.copy
// CHECK-NEXT:  riscv.branch
riscv.func @harmless_copy_goes_before_the_branch framed {
  %a0 = riscv.register : a0
  %a1 = riscv.register : a1
  riscv.jump ^loop
^loop:
  %0 = riscv.lw 0(%a1) : a1 -> a0
  riscv.branch lt %a0, %a0, ^again, ^done : a0, a0
^again:
  %1 = riscv.copy %a0 : a0 -> a1
  riscv.jump ^loop
^done:
  riscv.return %a0 : (a0)
}

// CHECK-LABEL: @other_way_needs_the_old_value
// CHECK:       riscv.lw
// CHECK-NEXT:  riscv.branch
riscv.func @other_way_needs_the_old_value framed {
  %a0 = riscv.register : a0
  %a1 = riscv.register : a1
  riscv.jump ^loop
^loop:
  %0 = riscv.lw 0(%a1) : a1 -> a0
  riscv.branch lt %a0, %a0, ^again, ^done : a0, a0
^again:
  %1 = riscv.copy %a0 : a0 -> a1
  riscv.jump ^loop
^done:
  riscv.sw %a0, 0(%a1) : a0, a1
  riscv.return
}

// CHECK-LABEL: @endless_loop_stays
// CHECK:       ^bb1:
// CHECK-NEXT:  riscv.jump ^bb1
riscv.func @endless_loop_stays framed {
  riscv.jump ^ping
^ping:
  riscv.jump ^pong
^pong:
  riscv.jump ^ping
}
