// RUN: sysy-opt %s --sysy-global-merge | FileCheck %s --check-prefix=DEFAULT \
// RUN:   --implicit-check-not=sysy.aliases
// RUN: sysy-opt %s --sysy-global-merge=max-offset=7 | FileCheck %s --check-prefix=NEAR
// RUN: sysy-opt %s --sysy-global-merge=max-offset=0 | FileCheck %s --check-prefix=UNLIMITED
// RUN: sysy-opt %s --sysy-global-merge=group-by-use=false | FileCheck %s --check-prefix=ALL
// RUN: sysy-opt %s --sysy-global-merge=ignore-single-use=false \
// RUN:   | FileCheck %s --check-prefix=SETS
// RUN: sysy-opt %s --sysy-global-merge=on-const=false | FileCheck %s --check-prefix=NOCONST
// RUN: sysy-opt %s --sysy-global-merge=all-const | FileCheck %s --check-prefix=ALLCONST
// RUN: sysy-opt %s --sysy-global-merge=on-external | FileCheck %s --check-prefix=EXTERNAL
// RUN: sysy-opt %s --sysy-global-merge=min-data-size=5 | FileCheck %s --check-prefix=LARGE

// Zero, initialised and constant data stay apart. The set {b, c, row} has more
// uses times size than {a, b}, so it comes first; `row` keeps its alignment.
// DEFAULT-DAG: internal @merged.b() {{.*}}alignment = 8 {{.*}}sysy.aliases = {a = 16 : i64, b = 0 : i64, c = 4 : i64, row = 8 : i64}} : !llvm.array<5 x i32>
// DEFAULT-DAG: internal @merged.one(dense<[1, 1073741824]>{{.*}}sysy.aliases = {one = 0 : i64, two = 4 : i64}}
// DEFAULT-DAG: internal constant @merged.k(dense<[7, 8]>{{.*}}sysy.aliases = {k = 0 : i64, l = 4 : i64}}
// DEFAULT-DAG: internal @alone(
// DEFAULT-DAG: internal @huge(
// DEFAULT-DAG: internal constant @lonely(
// DEFAULT-DAG: external @shared(
// DEFAULT:     llvm.func @cold
// DEFAULT-NEXT: %[[BASE:.*]] = llvm.mlir.addressof @merged.b
// DEFAULT-NEXT: llvm.getelementptr %[[BASE]][16] {{.*}}, i8

// NEAR: sysy.aliases = {b = 0 : i64, c = 4 : i64}}

// UNLIMITED: sysy.aliases = {a = 4016 : i64, b = 0 : i64, c = 4 : i64, huge = 16 : i64, row = 8 : i64}}

// ALL: sysy.aliases = {a = 0 : i64, alone = 12 : i64, b = 4 : i64, c = 8 : i64, row = 16 : i64}}

// {a, b} overlaps the better set, so `a` is left out.
// SETS: internal @a(
// SETS: sysy.aliases = {b = 0 : i64, c = 4 : i64, row = 8 : i64}}

// NOCONST: constant @k(
// NOCONST: constant @l(

// ALLCONST: sysy.aliases = {k = 0 : i64, l = 4 : i64, lonely = 8 : i64}}

// Another file may use the name, so it stays. One defined elsewhere cannot move.
// EXTERNAL: sysy.aliases = {one = 0 : i64, shared = 8 : i64, two = 4 : i64}}
// EXTERNAL: llvm.mlir.alias external @shared
// EXTERNAL: llvm.mlir.global external @foreign(

// LARGE-NOT: sysy.aliases
// LARGE:     llvm.func @cold

llvm.mlir.global internal @a() : i32
llvm.mlir.global internal @b() : i32
llvm.mlir.global internal @c(0 : i32) : i32
llvm.mlir.global internal @row() {alignment = 8} : !llvm.array<2 x i32>
llvm.mlir.global internal @huge() : !llvm.array<1000 x i32>
llvm.mlir.global internal @alone() : i32
llvm.mlir.global internal @one(1 : i32) : i32
llvm.mlir.global internal @two(2.0 : f32) : f32
llvm.mlir.global internal constant @k(7 : i32) : i32
llvm.mlir.global internal constant @l(8 : i32) : i32
llvm.mlir.global internal constant @lonely(9 : i32) : i32
llvm.mlir.global external @shared(3 : i32) : i32
llvm.mlir.global external @foreign() : i32

llvm.func @use(...)

llvm.func @cold() {
  %0 = llvm.mlir.addressof @a : !llvm.ptr
  %1 = llvm.mlir.addressof @b : !llvm.ptr
  llvm.call @use(%0, %1) vararg(!llvm.func<void (...)>) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

llvm.func @hot() {
  %0 = llvm.mlir.addressof @b : !llvm.ptr
  %1 = llvm.mlir.addressof @c : !llvm.ptr
  %2 = llvm.mlir.addressof @row : !llvm.ptr
  %3 = llvm.mlir.addressof @huge : !llvm.ptr
  %4 = llvm.mlir.addressof @one : !llvm.ptr
  %5 = llvm.mlir.addressof @two : !llvm.ptr
  %6 = llvm.mlir.addressof @k : !llvm.ptr
  %7 = llvm.mlir.addressof @l : !llvm.ptr
  %8 = llvm.mlir.addressof @shared : !llvm.ptr
  %9 = llvm.mlir.addressof @foreign : !llvm.ptr
  llvm.call @use(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9) vararg(!llvm.func<void (...)>)
      : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr,
         !llvm.ptr, !llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

llvm.func @solitary() {
  %0 = llvm.mlir.addressof @alone : !llvm.ptr
  %1 = llvm.mlir.addressof @lonely : !llvm.ptr
  llvm.call @use(%0, %1) vararg(!llvm.func<void (...)>) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
