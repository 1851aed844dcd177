#!/usr/bin/env bash
# A compiler whose programs are the body, in assembly, of a loop of 10,000 trips.
# t0 counts the trips, a1 points to 4 MiB of zeros, and a3 holds 1.
cat > "$2" <<END
  .globl main
  .type main, @function
main:
  li t0, 10000
  lla a1, memory
  li a3, 1
  j loop
loop:
$(cat "$1")
  addi t0, t0, -1
  bnez t0, loop
  li a0, 0
  ret
  .size main, . - main
  .bss
  .balign 64
memory:
  .zero 4 << 20
END
