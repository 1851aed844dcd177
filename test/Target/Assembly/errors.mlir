// RUN: split-file %s %t
// RUN: not sysyc %t/name.mlir -o - 2>&1 | FileCheck %s --check-prefix=NAME
// RUN: not sysyc %t/alias.mlir -o - 2>&1 | FileCheck %s --check-prefix=ALIAS

// NAME:  error: 'x; nop' cannot be a name in assembly
// ALIAS: error: two symbols are named 'main'

//--- name.mlir
module attributes {sysy.level = "riscv", sysy.version = 1} {
  riscv.global @"x; nop" size 4 align 4
  riscv.func @main selected {
    riscv.return
  }
}

//--- alias.mlir
module attributes {sysy.level = "riscv", sysy.version = 1} {
  riscv.global @g size 4 align 4 attributes {aliases = {main = 0}}
  riscv.func @main selected {
    riscv.return
  }
}
