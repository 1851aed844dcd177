// Promises that whatever it reads is not negative.
module attributes {sysy.level = "llvm", sysy.version = 1 : i64} {
  llvm.func @getint() -> i32
  llvm.func @main() -> i32 {
    %four = llvm.mlir.constant(4 : i32) : i32
    %n = llvm.call @getint() : () -> i32
    %quarter = llvm.sdiv %n, %four {sysy.nonneg} : i32
    llvm.return %quarter : i32
  }
}
