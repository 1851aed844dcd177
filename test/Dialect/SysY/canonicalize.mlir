// RUN: sysy-opt %s --canonicalize=test-convergence=true | FileCheck %s

sysy.func @getint() -> i32
sysy.func @putint(i32)
sysy.func @test() -> i1

// CHECK-LABEL: @constant_branch
// CHECK-NEXT:  sysy.call @putint(%arg0)
// CHECK-NEXT:  sysy.return %arg0
sysy.func @constant_branch(%x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  %0 = sysy.if %true -> i32 {
    sysy.call @putint(%x) : (i32) -> ()
    sysy.yield %x : i32
  } else {
    sysy.call @putint(%y) : (i32) -> ()
    sysy.yield %y : i32
  }
  sysy.return %0 : i32
}

// CHECK-LABEL: @taken_arm_returns
// CHECK-NEXT:  sysy.return %arg0
// CHECK-NEXT:  }
sysy.func @taken_arm_returns(%x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  sysy.if %true {
    sysy.return %x : i32
  }
  sysy.call @putint(%y) : (i32) -> ()
  sysy.return %y : i32
}

// CHECK-LABEL: @right_operand_always_runs
// CHECK-NEXT:  %[[RIGHT:.*]] = sysy.call @test
// CHECK-NEXT:  sysy.return %[[RIGHT]]
sysy.func @right_operand_always_runs() -> i1 {
  %false = arith.constant false
  %0 = sysy.or %false {
    %right = sysy.call @test() : () -> i1
    sysy.yield %right : i1
  }
  sysy.return %0 : i1
}

// CHECK-LABEL: @arms_only_yield
// CHECK-NEXT:  arith.minsi %arg0, %arg1
// CHECK-NEXT:  sysy.return
sysy.func @arms_only_yield(%x: i32, %y: i32) -> i32 {
  %less = arith.cmpi slt, %x, %y : i32
  %0 = sysy.if %less -> i32 {
    sysy.yield %x : i32
  } else {
    sysy.yield %y : i32
  }
  sysy.return %0 : i32
}

// The first result is unused, and the second is %x either way.
// CHECK-LABEL: @needless_results
// CHECK-NEXT:  sysy.if %arg0 {
// CHECK-NEXT:  sysy.call @getint
// CHECK-NEXT:  }
// CHECK-NEXT:  sysy.return %arg1
sysy.func @needless_results(%c: i1, %x: i32) -> i32 {
  %0:2 = sysy.if %c -> i32, i32 {
    %read = sysy.call @getint() : () -> i32
    sysy.yield %read, %x : i32, i32
  } else {
    sysy.yield %x, %x : i32, i32
  }
  sysy.return %0#1 : i32
}

// %count feeds only itself, and %limit never changes.
// CHECK-LABEL: @needless_arguments
// CHECK-NEXT:  sysy.while (%[[SUM:.*]] = %arg0) : (i32) -> i32 {
// CHECK-NEXT:  arith.cmpi sgt, %[[SUM]], %arg1
// CHECK-NOT:   arith.muli
// CHECK:       sysy.continue %{{[0-9]+}} : i32
sysy.func @needless_arguments(%x: i32, %n: i32) -> i32 {
  %0:2 = sysy.while (%count = %x, %sum = %x, %limit = %n)
      : (i32, i32, i32) -> (i32, i32) {
    %done = arith.cmpi sgt, %sum, %limit : i32
    sysy.if %done {
      sysy.break %count, %sum : i32, i32
    }
    %read = sysy.call @getint() : () -> i32
    %more = arith.addi %sum, %read : i32
    %next = arith.muli %count, %sum : i32
    sysy.continue %next, %more, %limit : i32, i32, i32
  }
  sysy.return %0#1 : i32
}

// %b is needed only through %a.
// CHECK-LABEL: @argument_feeds_another
// CHECK-NEXT:  sysy.while ({{.*}}) : (i32, i32) -> ()
sysy.func @argument_feeds_another(%x: i32, %y: i32) {
  sysy.while (%a = %x, %b = %y) : (i32, i32) -> () {
    sysy.call @putint(%a) : (i32) -> ()
    %next = arith.muli %b, %b : i32
    sysy.continue %b, %next : i32, i32
  }
  sysy.unreachable
}

// CHECK-LABEL: @idle_loop_that_ends
// CHECK-NEXT:  sysy.return
sysy.func @idle_loop_that_ends(%n: i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  sysy.while finite (%i = %zero) : (i32) -> () {
    %done = arith.cmpi sge, %i, %n : i32
    sysy.if %done {
      sysy.break
    }
    %next = arith.addi %i, %one : i32
    sysy.continue %next : i32
  }
  sysy.return
}

// CHECK-LABEL: @idle_loop_that_may_not_end
// CHECK:       sysy.scope
// CHECK:       sysy.while
sysy.func @idle_loop_that_may_not_end(%c: i1) {
  sysy.scope {
    sysy.while {
      sysy.if %c {
        sysy.return
      }
      sysy.continue
    }
    sysy.unreachable
  }
  sysy.return
}

// CHECK-LABEL: @idle_loop_that_returns
// CHECK:       sysy.while finite
sysy.func @idle_loop_that_returns(%x: i32, %y: i32) -> i32 {
  sysy.while finite (%i = %x) : (i32) -> () {
    %found = arith.cmpi eq, %i, %y : i32
    sysy.if %found {
      sysy.return %x : i32
    }
    %done = arith.cmpi sgt, %i, %y : i32
    sysy.if %done {
      sysy.break
    }
    %next = arith.addi %i, %x : i32
    sysy.continue %next : i32
  }
  sysy.return %y : i32
}

// CHECK-LABEL: @after_an_endless_loop
// CHECK-NEXT:  sysy.while {
// CHECK-NEXT:  sysy.continue
// CHECK-NEXT:  }
// CHECK-NEXT:  sysy.unreachable
sysy.func @after_an_endless_loop(%x: i32) {
  %false = arith.constant false
  sysy.while {
    sysy.if %false {
      sysy.break
    }
    sysy.continue
  }
  sysy.call @putint(%x) : (i32) -> ()
  sysy.return
}

// CHECK-LABEL: @bodies_that_run_once
// CHECK-NEXT:  sysy.call @putint(%arg0)
// CHECK-NEXT:  sysy.return %arg0
sysy.func @bodies_that_run_once(%x: i32) -> i32 {
  sysy.scope {
    sysy.return
  }
  %0 = sysy.scope -> i32 {
    %1 = sysy.while (%i = %x) : (i32) -> i32 {
      sysy.call @putint(%i) : (i32) -> ()
      sysy.break %i : i32
    }
    sysy.return %1 : i32
  }
  sysy.return %0 : i32
}

sysy.global constant @dense : !sysy.ref<2x2xi32> = dense<[1, 2, 3, 4]> : tensor<4xi32>
sysy.global constant @sparse : !sysy.ref<100xi32> = sparse<[[2]], [30]> : tensor<100xi32>
sysy.global @variable : !sysy.ref<4xi32> = dense<[1, 2, 3, 4]> : tensor<4xi32>

// CHECK-LABEL: @constant_loads
// CHECK-NEXT:  arith.constant 34
// CHECK-NEXT:  sysy.return
sysy.func @constant_loads() -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %dense = sysy.address_of @dense : !sysy.ref<2x2xi32>
  %sparse = sysy.address_of @sparse : !sysy.ref<100xi32>
  %row = sysy.slice %dense[%one] : !sysy.ref<2x2xi32>
  %0 = sysy.load %row[%one] : !sysy.ref<?xi32>
  %1 = sysy.load %sparse[%one] : !sysy.ref<100xi32>
  %2 = sysy.load %sparse[%two] : !sysy.ref<100xi32>
  %3 = arith.addi %0, %1 : i32
  %4 = arith.addi %3, %2 : i32
  sysy.return %4 : i32
}

// CHECK-LABEL: @loads_that_stay
// CHECK:       sysy.load %variable
// CHECK:       sysy.load %sparse
sysy.func @loads_that_stay() -> i32 {
  %one = arith.constant 1 : i32
  %outside = arith.constant 100 : i32
  %variable = sysy.address_of @variable : !sysy.ref<4xi32>
  %sparse = sysy.address_of @sparse : !sysy.ref<100xi32>
  %0 = sysy.load %variable[%one] : !sysy.ref<4xi32>
  %1 = sysy.load %sparse[%outside] : !sysy.ref<100xi32>
  %2 = arith.addi %0, %1 : i32
  sysy.return %2 : i32
}

// Only the first subscript stays in its row.
// CHECK-LABEL: @subscripts_of_a_row
// CHECK:       %[[ROW:.*]] = sysy.slice %arg0[%arg1]
// CHECK-NEXT:  sysy.store %arg1, %arg0[%arg1, %c3_i32]
// CHECK-NEXT:  sysy.store %arg1, %[[ROW]][%c4_i32]
sysy.func @subscripts_of_a_row(%a: !sysy.ref<?x4xi32>, %i: i32) {
  %three = arith.constant 3 : i32
  %four = arith.constant 4 : i32
  %row = sysy.slice %a[%i] : !sysy.ref<?x4xi32>
  sysy.store %i, %row[%three] : !sysy.ref<?xi32>
  sysy.store %i, %row[%four] : !sysy.ref<?xi32>
  sysy.return
}

// MLIR has no such rule.
// CHECK-LABEL: @our_algebra
// CHECK:       arith.remsi %arg0, %c10_i32
// CHECK-NEXT:  sysy.return
sysy.func @our_algebra(%x: i32) -> i32 {
  %ten = arith.constant 10 : i32
  %0 = arith.divsi %x, %ten : i32
  %1 = arith.muli %0, %ten : i32
  %2 = arith.subi %x, %1 : i32
  sysy.return %2 : i32
}

// CHECK-LABEL: @width_of_window
// CHECK-NEXT:  %[[WIDTH:.*]] = arith.addi %arg1, %arg2
// CHECK-NEXT:  sysy.return %[[WIDTH]]
sysy.func @width_of_window(%x: i32, %ahead: i32, %behind: i32) -> i32 {
  %end = arith.addi %ahead, %x : i32
  %start = arith.subi %x, %behind : i32
  %width = arith.subi %end, %start : i32
  sysy.return %width : i32
}

// `arith` leaves this undefined. Here it wraps.
// CHECK-LABEL: @least_over_minus_one
// CHECK-NEXT:  arith.constant -2147483648
// CHECK-NEXT:  sysy.return
sysy.func @least_over_minus_one() -> i32 {
  %least = arith.constant -2147483648 : i32
  %minus_one = arith.constant -1 : i32
  %0 = arith.divsi %least, %minus_one : i32
  sysy.return %0 : i32
}
