// Two shares of a parallel function may not touch one element, if either writes it.
// RUN: not sysyc -O0 --check %s 2>&1 | FileCheck %s
// RUN: sed 's/\[%%c0\]/[%%share]/' %s > %t.mlir && sysyc -O0 --check %t.mlir

module attributes {sysy.level = "scf", sysy.threads, sysy.version = 1 : i64} {
  sysy.global @a : !sysy.ref<64xi32>
  sysy.func @work(%share: i32, %shares: i32) attributes {sysy.parallel} {
    %a = sysy.address_of @a : !sysy.ref<64xi32>
    %c0 = arith.constant 0 : i32
    // CHECK: :[[#@LINE+1]]:{{.*}} error: {{.*}}race
    sysy.store %share, %a[%c0] : !sysy.ref<64xi32>
    sysy.return
  }
  sysy.func @main() -> i32 {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    sysy.call @work(%c0, %c1) : (i32, i32) -> ()
    sysy.return %c0 : i32
  }
}
