// RUN: sysy-opt %s --riscv-reuse-addresses | FileCheck %s --implicit-check-not=riscv.addi

riscv.global @a size 9000 align 8
riscv.global @b size 4 align 4

// CHECK-LABEL: @saved_across_a_call
// CHECK:       riscv.addi %{{.*}}, -2048 : s0 -> a0
riscv.func @saved_across_a_call framed {
  %0 = riscv.lla @a + 2048 : s0
  riscv.call @too_far() in [] clobbers abi : () -> ()
  %1 = riscv.lla @a + 0 : a0
  riscv.return
}

// CHECK-LABEL: @clobbered
riscv.func @clobbered framed {
  %0 = riscv.lla @a + 2048 : t0
  riscv.call @too_far() in [] clobbers abi : () -> ()
  %1 = riscv.lla @a + 0 : a0
  riscv.return
}

// CHECK-LABEL: @restored
riscv.func @restored framed {
  %0 = riscv.lla @a + 4 : s0
  riscv.epilogue
  %1 = riscv.lla @a + 0 : a0
  riscv.return
}

// CHECK-LABEL: @too_far
riscv.func @too_far framed {
  %0 = riscv.lla @a + 0 : a0
  %1 = riscv.lla @a + 2048 : a1
  %2 = riscv.lla @b + 0 : a2
  riscv.return
}

// The first address takes its own register, which then holds another.
// CHECK-LABEL: @overwritten
// CHECK:       riscv.addi %{{.*}}, 4 : a0 -> a0
// CHECK-NEXT:  riscv.lla @a + 8
riscv.func @overwritten framed {
  %0 = riscv.lla @a + 0 : a0
  %1 = riscv.lla @a + 4 : a0
  %2 = riscv.lla @a + 8 : a1
  riscv.return
}
