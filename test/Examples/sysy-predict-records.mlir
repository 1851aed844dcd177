// RUN: sysy-opt %s --sysy-predict-records | FileCheck %s

// CHECK:      cf.cond_br %{{.*}} weights([1, 8])
llvm.func @read() -> i32
llvm.func @minimum(%start: i32, %stop: i32) -> i32 {
  cf.br ^loop(%start : i32)
^loop(%least: i32):
  %x = llvm.call @read() : () -> i32
  %x_lt_least = arith.cmpi slt, %x, %least : i32
  cf.cond_br %x_lt_least, ^next(%x : i32), ^next(%least : i32)
^next(%kept: i32):
  %x_ne_stop = arith.cmpi ne, %x, %stop : i32
  cf.cond_br %x_ne_stop, ^loop(%kept : i32), ^done
^done:
  llvm.return %kept : i32
}
