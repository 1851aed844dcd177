// RUN: sysy-opt %s --split-input-file --verify-diagnostics

riscv.func @f selected {
  // expected-error @+1 {{'r7' is not a register}}
  %0 = riscv.li 1 : r7
}

// -----
riscv.func @f allocated {
  // expected-error @+1 {{too large a slot number}}
  %0 = riscv.register : slot 999999999
}

// -----
riscv.func @f selected {
^entry(%x: !riscv.reg<float>):
  // expected-error @+1 {{operand #0 must be integer register}}
  %0 = riscv.addw %x, %x : float, float -> int
  riscv.return
}

// -----
riscv.func @f selected {
^entry(%x: !riscv.reg<int>):
  // expected-error @+1 {{12-bit signed immediate}}
  %0 = riscv.addiw %x, 2048 : int -> int
  riscv.return
}

// -----
riscv.func @f selected {
^entry(%x: !riscv.reg<int>):
  // expected-error @+1 {{shift by 0 to 31}}
  %0 = riscv.slliw %x, 32 : int -> int
  riscv.return
}

// -----
riscv.func @f selected {
^entry(%p: !riscv.reg<int>):
  // expected-error @+1 {{its offset fits in 12 bits}}
  %0 = riscv.lw -2049(%p) : int -> int
  riscv.return
}

// -----
riscv.func @f selected {
  // expected-error @+1 {{at the 'selected' stage, this value cannot be in 'a0'}}
  %0 = riscv.li 1 : a0
  riscv.return
}

// -----
riscv.func @f allocated {
  // expected-error @+1 {{at the 'allocated' stage, this value cannot be in 'int'}}
  %0 = riscv.li 1 : int
  riscv.return
}

// -----
riscv.func @f allocated {
  // expected-error @+1 {{at the 'allocated' stage, this value cannot be in 'gp'}}
  %0 = riscv.li 1 : gp
  riscv.return
}

// -----
riscv.func @f selected {
// expected-error @+1 {{a value cannot have the type 'i32'}}
^entry(%x: i32):
  riscv.return
}

// -----
riscv.func @f physical {
// expected-error @+1 {{at the 'physical' stage, a block has no arguments}}
^entry(%x: !riscv.reg<a0>):
  riscv.return
}

// -----
riscv.func @f physical {
  // expected-error @+1 {{only a riscv.register can be an operand}}
  %0 = riscv.li 1 : a0
  riscv.return %0 : (a0)
}

// -----
riscv.func @f selected {
  // expected-error @+1 {{cannot be in a riscv.func}}
  %0 = arith.constant 1 : i32
  riscv.return
}

// -----
riscv.func @f physical {
  // expected-error @+1 {{needs a function at the 'framed' stage}}
  riscv.prologue
  riscv.return
}

// -----
riscv.func @f selected {
  riscv.jump ^next
^next:
  // expected-error @+1 {{must be in the entry block}}
  %zero = riscv.register : zero
  riscv.return
}

// -----
riscv.func @f selected {
  %zero = riscv.register : zero
  // expected-error @+1 {{cannot pass a fixed register}}
  riscv.return %zero : (zero)
}

// -----
riscv.func @f selected {
^entry(%x: !riscv.reg<int>):
  // expected-error @+1 {{cannot go to a block with arguments}}
  riscv.branch eq %x, %x, ^next, ^next : int, int
^next(%y: !riscv.reg<int>):
  riscv.return
}

// -----
// A jump moves nothing.
riscv.func @f allocated {
^entry(%x: !riscv.reg<a0>):
  // expected-error @+1 {{type mismatch for bb argument #0}}
  riscv.jump ^next(%x) : (a0)
^next(%y: !riscv.reg<a1>):
  riscv.return
}

// -----
riscv.func @f selected {
^entry(%x: !riscv.reg<int>):
  riscv.jump_table 0, %x [^next] : int
^next:
  // expected-error @+1 {{has the number of another table}}
  riscv.jump_table 0, %x [^next] : int
}

// -----
// expected-error @+1 {{has more arguments than there are registers for}}
riscv.func @f allocated {
^entry(%x: !riscv.reg<slot 0>):
  riscv.return
}

// -----
riscv.func @f selected {
  // expected-error @+1 {{can only be the base of a load, a store or an addi}}
  %locals = riscv.area locals : sp
  riscv.sd %locals, 0(%locals) : sp, sp
  riscv.return
}

// -----
riscv.func @f allocated {
^entry(%x: !riscv.reg<a0>):
  // expected-error @+1 {{cannot change a value's register class}}
  %0 = riscv.copy %x : a0 -> fa0
  riscv.return
}

// -----
riscv.func @f selected {
^entry(%x: !riscv.reg<int>):
  // expected-error @+1 {{needs one register for each argument}}
  riscv.tail_call @f(%x) in [] : (int)
}

// -----
riscv.func @f selected {
^entry(%x: !riscv.reg<int>):
  // expected-error @+1 {{needs a different argument register of its class for each argument}}
  riscv.tail_call @f(%x, %x) in [a0, a0] : (int, int)
}

// -----
riscv.func @f selected {
  // expected-error @+1 {{can only clobber caller-saved registers}}
  riscv.call @f() in [] clobbers [s0] : () -> ()
  riscv.return
}

// -----
riscv.func @f selected {
^entry(%x: !riscv.reg<int>):
  // expected-error @+1 {{has more than one result}}
  riscv.return %x, %x : (int, int)
}

// -----
riscv.func @f selected {
  // expected-error @+1 {{names @g, which is not a riscv.global}}
  %0 = riscv.lla @g + 0 : int
  riscv.return
}

// -----
riscv.func @f selected {
  // expected-error @+1 {{names @missing, which is not a riscv.func}}
  riscv.tail_call @missing() in [] : ()
}

// -----
// expected-error @+1 {{needs an alignment that is a power of two}}
riscv.global @g size 4 align 3

// -----
// expected-error @+1 {{needs a string or a flat list of 32-bit elements}}
riscv.global @g size 8 align 8 = dense<1> : tensor<1xi64>

// -----
// expected-error @+1 {{has a value that is larger than its size}}
riscv.global @g size 4 align 4 = dense<1> : tensor<2xi32>

// -----
// expected-error @+1 {{has no offset within it for the alias "x"}}
riscv.global @g size 4 align 4 attributes {aliases = {x = 8}}
