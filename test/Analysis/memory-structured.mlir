// RUN: sysy-opt %s --sysy-print-memory -o /dev/null | FileCheck %s

!row = !sysy.ref<?xi32>
!grid = !sysy.ref<8x8xi32>
sysy.global @g : !sysy.ref<i32>
sysy.global @m : !grid
sysy.func @getarray(!row) -> i32

// A row and its array are one object, and subscripts become one offset.
// CHECK-LABEL: @offsets:
// CHECK-NEXT:  summary: reads @m, writes @m
// CHECK-NEXT:  #0: store @m + 32 * %arg0 + 4
// CHECK-NEXT:  #1: load @m + 32 * %arg0 + 4
// CHECK-NEXT:  #2: load @m + 32 * %arg1
// CHECK-NEXT:  #3: load @m + 32 * %arg1 + 4
// CHECK-NEXT:  #0, #1: must alias
// CHECK-NEXT:  #0, #2: no alias
// CHECK-NEXT:  #0, #3: may alias
sysy.func @offsets(%i: i32, %j: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %m = sysy.address_of @m : !grid
  %row = sysy.slice %m[%i] : !grid
  sysy.store %i, %m[%i, %c1] : !grid
  %same = sysy.load %row[%c1] : !row
  %other_column = sysy.load %m[%j, %c0] : !grid
  %same_column = sysy.load %m[%j, %c1] : !grid
  sysy.return
}

// CHECK-LABEL: @products:
// CHECK:       #0, #1: must alias
sysy.func @products(%a: !row, %r: i32, %n: i32) {
  %c1 = arith.constant 1 : i32
  %next = arith.addi %r, %c1 : i32
  %start = arith.muli %next, %n : i32
  %above = arith.muli %r, %n : i32
  %again = arith.addi %above, %n : i32
  %x = sysy.load %a[%start] : !row
  %y = sysy.load %a[%again] : !row
  sysy.return
}

// Nothing calls this, so the parameter may be any array from outside.
// CHECK-LABEL: @objects:
// CHECK-NEXT:  summary: reads @m, reads @g, writes %arg0, input or output
// CHECK:       #0, #1: may alias
// CHECK-NEXT:  #0, #2: no alias
// CHECK-NEXT:  #0, #3: no alias
// CHECK:       #4, #1: may write
// CHECK-NEXT:  #4, #2: leaves alone
// CHECK-NEXT:  #4, #3: leaves alone
sysy.func @objects(%a: !row, %i: i32) {
  %m = sysy.address_of @m : !grid
  %g = sysy.address_of @g : !sysy.ref<i32>
  %t = sysy.local "t" : !grid
  sysy.store %i, %a[%i] : !row
  %global = sysy.load %m[%i, %i] : !grid
  %scalar = sysy.load %g[] : !sysy.ref<i32>
  %local = sysy.load %t[%i, %i] : !grid
  %length = sysy.call @getarray(%a) : (!row) -> i32
  sysy.return
}

// a[i + 1] = a[i] + a[i + 2], beside a[0], which the bounds keep it from.
// CHECK-LABEL: @dependences:
// CHECK:       #2, #3: no alias
// CHECK-NEXT:  for %arg2: besides its accesses, no effect
// CHECK-NEXT:    #3: fixed address, not written, can run early
// CHECK-NEXT:    #1 -> #2: anti dependence
// CHECK-NEXT:    #2 -> #0: flow dependence
// CHECK-NOT:     dependence
sysy.func @dependences(%a: !row, %n: i32) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %end = arith.extsi %n : i32 to i64
  scf.for %iv = %c0 to %end step %c1 : i64 {
    %i = arith.trunci %iv : i64 to i32
    %next = arith.addi %i, %one : i32
    %after = arith.addi %next, %one : i32
    %x = sysy.load %a[%i] : !row
    %y = sysy.load %a[%after] : !row
    %sum = arith.addi %x, %y : i32
    sysy.store %sum, %a[%next] : !row
    %first = sysy.load %a[%zero] : !row
  }
  sysy.return
}

// CHECK-LABEL: @any_loop:
// CHECK:       while: besides its accesses, writes %arg0, input or output, may not end
// CHECK-NEXT:    #0: fixed address, may be written, cannot run early
// CHECK-NEXT:    #1: fixed address, not written, can run early
sysy.func @any_loop(%a: !row, %i: i32) {
  sysy.while () : () -> () {
    %g = sysy.address_of @g : !sysy.ref<i32>
    %element = sysy.load %a[%i] : !row
    %scalar = sysy.load %g[] : !sysy.ref<i32>
    %length = sysy.call @getarray(%a) : (!row) -> i32
    sysy.continue
  }
  sysy.return
}

//   if (k != r) m[r][c] = m[k][c];
// CHECK-LABEL: @guard_keeps_rows_apart:
// CHECK:       #0, #1: no alias
sysy.func @guard_keeps_rows_apart(%r: i32, %k: i32, %c: i32) {
  %m = sysy.address_of @m : !grid
  %guard = arith.cmpi ne, %k, %r : i32
  scf.if %guard {
    %x = sysy.load %m[%k, %c] : !grid
    sysy.store %x, %m[%r, %c] : !grid
  }
  sysy.return
}

//   if (k <= r) m[r][c] = m[k][c];
// CHECK-LABEL: @guard_allows_one_row:
// CHECK:       #0, #1: may alias
sysy.func @guard_allows_one_row(%r: i32, %k: i32, %c: i32) {
  %m = sysy.address_of @m : !grid
  %guard = arith.cmpi sle, %k, %r : i32
  scf.if %guard {
    %x = sysy.load %m[%k, %c] : !grid
    sysy.store %x, %m[%r, %c] : !grid
  }
  sysy.return
}

//   if (k != r) {} else m[r][c] = m[k][c];
// CHECK-LABEL: @guard_has_failed:
// CHECK:       #0, #1: may alias
sysy.func @guard_has_failed(%r: i32, %k: i32, %c: i32) {
  %m = sysy.address_of @m : !grid
  %guard = arith.cmpi ne, %k, %r : i32
  scf.if %guard {
  } else {
    %x = sysy.load %m[%k, %c] : !grid
    sysy.store %x, %m[%r, %c] : !grid
  }
  sysy.return
}
