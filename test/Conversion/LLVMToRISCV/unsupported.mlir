// RUN: sysy-opt %s --convert-llvm-to-riscv --split-input-file --verify-diagnostics

llvm.func @f(%x: f32) -> f32 {
  // expected-error @+1 {{'llvm.frem' op is not supported on RISC-V}}
  %0 = llvm.frem %x, %x : f32
  llvm.return %0 : f32
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{on 'i16' is not supported on RISC-V}}
  %0 = llvm.load %p : !llvm.ptr -> i16
  llvm.return
}

// -----
llvm.func @f(%x: i32) {
  // expected-error @+1 {{is not of the llvm dialect}}
  %0 = arith.addi %x, %x : i32
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{needs exactly one index}}
  %0 = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<4 x i32>
  llvm.return
}

// -----
llvm.func @f(%n: i32) {
  // expected-error @+1 {{needs a constant size, and to be in the entry block}}
  %0 = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{needs a function's name}}
  llvm.call %p() : !llvm.ptr, () -> ()
  llvm.return
}

// -----
// expected-error @+1 {{cannot define a variadic function}}
llvm.func @f(...) {
  llvm.return
}

// -----
// expected-error @+1 {{needs to be a scalar or an array of at most 1 GiB}}
llvm.mlir.global internal @g() : !llvm.array<999999999 x i32>
