// RUN: sysy-opt %s --sysy-localize-globals | FileCheck %s

sysy.global @total : !sysy.ref<i32>

// CHECK:      %[[COPY:.*]] = sysy.local "total"
// CHECK:      sysy.while
// CHECK:        sysy.store %{{.*}}, %[[COPY]][]
// CHECK:        sysy.continue
// CHECK:      sysy.load %[[COPY]][]
sysy.func @grow(%limit: i32) {
  %total = sysy.address_of @total : !sysy.ref<i32>
  sysy.while () : () -> () {
    %old = sysy.load %total[] : !sysy.ref<i32>
    %done = arith.cmpi sge, %old, %limit : i32
    sysy.if %done {
      sysy.break
    }
    %new = arith.addi %old, %old : i32
    sysy.store %new, %total[] : !sysy.ref<i32>
    sysy.continue
  }
  sysy.return
}
