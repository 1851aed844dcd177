// RUN: sysy-opt %s --sysy-unroll-recursion | FileCheck %s

sysy.func @getarray(!sysy.ref<?xi32>) -> i32
sysy.func @putint(i32)

//   if (n) { small(n - 1); putint(n); }
// CHECK-LABEL: func @small
// CHECK-COUNT-4: sysy.call @putint
// CHECK-NOT: sysy.call @putint
sysy.func @small(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %n_ne_0 = arith.cmpi ne, %n, %c0 : i32
  sysy.if %n_ne_0 {
    %n_minus_1 = arith.subi %n, %c1 : i32
    sysy.call @small(%n_minus_1) : (i32) -> ()
    sysy.call @putint(%n) : (i32) -> ()
  }
  sysy.return
}

//   int a[9]; if (getarray(a)) has_an_array();
// CHECK-LABEL: func @has_an_array
// CHECK: sysy.call @getarray
// CHECK-NOT: sysy.call @getarray
sysy.func @has_an_array() {
  %c0 = arith.constant 0 : i32
  %a = sysy.local "a" : !sysy.ref<9xi32>
  %a_whole = sysy.slice %a[] : !sysy.ref<9xi32>
  %count = sysy.call @getarray(%a_whole) : (!sysy.ref<?xi32>) -> i32
  %count_ne_0 = arith.cmpi ne, %count, %c0 : i32
  sysy.if %count_ne_0 {
    sysy.call @has_an_array() : () -> ()
  }
  sysy.return
}

//   int d = 0; while (d < 4) { if (d < n) neighbours(d); d = d + 1; }
// CHECK-LABEL: func @neighbours
// CHECK: sysy.while
// CHECK-NOT: sysy.while
sysy.func @neighbours(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  sysy.while (%d = %c0) : (i32) -> () {
    %goes_on = arith.cmpi slt, %d, %c4 : i32
    sysy.if %goes_on {
    } else {
      sysy.break
    }
    %is_open = arith.cmpi slt, %d, %n : i32
    sysy.if %is_open {
      sysy.call @neighbours(%d) : (i32) -> ()
    }
    %next = arith.addi %d, %c1 : i32
    sysy.continue %next : i32
  }
  sysy.return
}
