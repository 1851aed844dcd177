// RUN: sysy-opt %s --canonicalize | FileCheck %s

sysy.func @test() -> i1

// CHECK-LABEL: @constant_right_operand
// CHECK-NEXT:  %false = arith.constant false
// CHECK-NEXT:  sysy.call @use(%arg0, %false, %arg0)
sysy.func @constant_right_operand(%c: i1) {
  %true = arith.constant true
  %false = arith.constant false
  %0 = sysy.and %c { sysy.yield %true : i1 }
  %1 = sysy.and %c { sysy.yield %false : i1 }
  %2 = sysy.or %c { sysy.yield %false : i1 }
  sysy.call @use(%0, %1, %2) : (i1, i1, i1) -> ()
  sysy.return
}
sysy.func @use(i1, i1, i1)

// CHECK-LABEL: @left_operand_decides
// CHECK-NOT:   sysy.call @test
// CHECK:       sysy.call @use(%false, %true, %arg0)
sysy.func @left_operand_decides(%c: i1) {
  %true = arith.constant true
  %false = arith.constant false
  %0 = sysy.and %false {
    %right = sysy.call @test() : () -> i1
    sysy.yield %right : i1
  }
  %1 = sysy.or %true {
    %right = sysy.call @test() : () -> i1
    sysy.yield %right : i1
  }
  %2 = sysy.and %true { sysy.yield %c : i1 }
  sysy.call @use(%0, %1, %2) : (i1, i1, i1) -> ()
  sysy.return
}

// CHECK-LABEL: @right_operand_must_still_run
// CHECK:       sysy.and %arg0 {
// CHECK-NEXT:  sysy.call @test
sysy.func @right_operand_must_still_run(%c: i1) -> i1 {
  %false = arith.constant false
  %0 = sysy.and %c {
    %ignored = sysy.call @test() : () -> i1
    sysy.yield %false : i1
  }
  sysy.return %0 : i1
}

// CHECK-LABEL: @whole_slice
// CHECK-NEXT:  %a = sysy.local
// CHECK-NEXT:  sysy.store %arg0, %a[%arg0]
// CHECK-NEXT:  sysy.load %a[%arg0]
sysy.func @whole_slice(%i: i32) -> i32 {
  %a = sysy.local "a" : !sysy.ref<4xi32>
  %0 = sysy.slice %a[] : !sysy.ref<4xi32>
  %1 = sysy.slice %0[] : !sysy.ref<?xi32>
  sysy.store %i, %1[%i] : !sysy.ref<?xi32>
  %2 = sysy.load %0[%i] : !sysy.ref<?xi32>
  sysy.return %2 : i32
}

// A row's subscript may run on into the next row, which the array's may not.
// CHECK-LABEL: @row_stays
// CHECK-NEXT:  sysy.slice %arg0[%arg1]
sysy.func @row_stays(%a: !sysy.ref<?x4xi32>, %i: i32) -> i32 {
  %0 = sysy.slice %a[%i] : !sysy.ref<?x4xi32>
  %1 = sysy.load %0[%i] : !sysy.ref<?xi32>
  sysy.return %1 : i32
}
