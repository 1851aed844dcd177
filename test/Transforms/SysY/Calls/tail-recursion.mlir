// RUN: sysy-opt %s --sysy-tail-recursion | FileCheck %s

sysy.func @putint(i32)

//   if (b == 0) return a; return gcd(b, a % b);
// CHECK-LABEL: func @gcd
// CHECK: sysy.while {{.*}} : (i32, i32) -> i32
// CHECK-NOT: sysy.call
sysy.func @gcd(%a: i32, %b: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %b_eq_0 = arith.cmpi eq, %b, %c0 : i32
  sysy.if %b_eq_0 {
    sysy.return %a : i32
  }
  %a_mod_b = arith.remsi %a, %b : i32
  %gcd_result = sysy.call @gcd(%b, %a_mod_b) : (i32, i32) -> i32
  sysy.return %gcd_result : i32
}

//   int r;
//   if (n < 1) r = 5; else r = n - 2 * through_a_variable(n - 1);
//   return r;
// CHECK-LABEL: func @through_a_variable
// CHECK-NOT: sysy.call
sysy.func @through_a_variable(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c5 = arith.constant 5 : i32
  %n_lt_1 = arith.cmpi slt, %n, %c1 : i32
  %new_r = sysy.if %n_lt_1 -> i32 {
    sysy.yield %c5 : i32
  } else {
    %n_minus_1 = arith.subi %n, %c1 : i32
    %result = sysy.call @through_a_variable(%n_minus_1) : (i32) -> i32
    %result_times_2 = arith.muli %c2, %result : i32
    %next_r = arith.subi %n, %result_times_2 : i32
    sysy.yield %next_r : i32
  }
  sysy.return %new_r : i32
}

//   if (n) { putint(n); without_result(n - 1); }
// CHECK-LABEL: func @without_result
// CHECK-NOT: sysy.call @without_result
sysy.func @without_result(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %n_ne_0 = arith.cmpi ne, %n, %c0 : i32
  sysy.if %n_ne_0 {
    sysy.call @putint(%n) : (i32) -> ()
    %n_minus_1 = arith.subi %n, %c1 : i32
    sysy.call @without_result(%n_minus_1) : (i32) -> ()
  }
  sysy.return
}

//   if (n) { output_follows(n - 1); putint(n); }
// CHECK-LABEL: func @output_follows
// CHECK: sysy.call @output_follows
sysy.func @output_follows(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %n_ne_0 = arith.cmpi ne, %n, %c0 : i32
  sysy.if %n_ne_0 {
    %n_minus_1 = arith.subi %n, %c1 : i32
    sysy.call @output_follows(%n_minus_1) : (i32) -> ()
    sysy.call @putint(%n) : (i32) -> ()
  }
  sysy.return
}

//   if (!n) return 0; return load_follows(a, n - 1) + a[n];
// CHECK-LABEL: func @load_follows
// CHECK-NOT: sysy.call
sysy.func @load_follows(%a: !sysy.ref<?xi32>, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %n_eq_0 = arith.cmpi eq, %n, %c0 : i32
  sysy.if %n_eq_0 {
    sysy.return %c0 : i32
  }
  %n_minus_1 = arith.subi %n, %c1 : i32
  %load_follows_result = sysy.call @load_follows(%a, %n_minus_1) : (!sysy.ref<?xi32>, i32) -> i32
  %a_n = sysy.load %a[%n] : !sysy.ref<?xi32>
  %sum = arith.addi %load_follows_result, %a_n : i32
  sysy.return %sum : i32
}

//   if (!n) return 0;
//   a[0] = n;
//   return load_of_written_array_follows(a, n - 1) + a[0];
// CHECK-LABEL: func @load_of_written_array_follows
// CHECK: sysy.call
sysy.func @load_of_written_array_follows(%a: !sysy.ref<?xi32>, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %n_eq_0 = arith.cmpi eq, %n, %c0 : i32
  sysy.if %n_eq_0 {
    sysy.return %c0 : i32
  }
  sysy.store %n, %a[%c0] : !sysy.ref<?xi32>
  %n_minus_1 = arith.subi %n, %c1 : i32
  %result = sysy.call @load_of_written_array_follows(%a, %n_minus_1) : (!sysy.ref<?xi32>, i32) -> i32
  %a_0 = sysy.load %a[%c0] : !sysy.ref<?xi32>
  %sum = arith.addi %result, %a_0 : i32
  sysy.return %sum : i32
}

//   if (!n) return 0; return 0.1 + float_sum(n - 1);
// CHECK-LABEL: func @float_sum
// CHECK: sysy.call
sysy.func @float_sum(%n: i32) -> f32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %f0 = arith.constant 0.000000e+00 : f32
  %f0_1 = arith.constant 1.000000e-01 : f32
  %n_eq_0 = arith.cmpi eq, %n, %c0 : i32
  sysy.if %n_eq_0 {
    sysy.return %f0 : f32
  }
  %n_minus_1 = arith.subi %n, %c1 : i32
  %float_sum_result = sysy.call @float_sum(%n_minus_1) : (i32) -> f32
  %sum = arith.addf %f0_1, %float_sum_result : f32
  sysy.return %sum : f32
}

//   int b[1] = {n}; if (!n) return a[0]; return other_array(b, n - 1);
// CHECK-LABEL: func @other_array
// CHECK: sysy.call
sysy.func @other_array(%a: !sysy.ref<?xi32>, %n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %b = sysy.local "b" : !sysy.ref<1xi32>
  sysy.store %n, %b[%c0] : !sysy.ref<1xi32>
  %n_eq_0 = arith.cmpi eq, %n, %c0 : i32
  sysy.if %n_eq_0 {
    %a_0 = sysy.load %a[%c0] : !sysy.ref<?xi32>
    sysy.return %a_0 : i32
  }
  %b_whole = sysy.slice %b[] : !sysy.ref<1xi32>
  %n_minus_1 = arith.subi %n, %c1 : i32
  %other_array_result = sysy.call @other_array(%b_whole, %n_minus_1) : (!sysy.ref<?xi32>, i32) -> i32
  sysy.return %other_array_result : i32
}

//   if (n < 2) return n; return one_of_two(n - 1) + one_of_two(n - 2);
// CHECK-LABEL: func @one_of_two
// CHECK: sysy.while
// CHECK: sysy.call
// CHECK-NOT: sysy.call
sysy.func @one_of_two(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %n_lt_2 = arith.cmpi slt, %n, %c2 : i32
  sysy.if %n_lt_2 {
    sysy.return %n : i32
  }
  %n_minus_1 = arith.subi %n, %c1 : i32
  %one_of_two_result = sysy.call @one_of_two(%n_minus_1) : (i32) -> i32
  %n_minus_2 = arith.subi %n, %c2 : i32
  %one_of_two_result_2 = sysy.call @one_of_two(%n_minus_2) : (i32) -> i32
  %sum = arith.addi %one_of_two_result, %one_of_two_result_2 : i32
  sysy.return %sum : i32
}

//   if (n < 2) return n; if (cases(n - 2) == 1) return cases(n - 1);
//   return cases(n - 2);
// CHECK-LABEL: func @cases
// CHECK-NOT: sysy.while
// CHECK: sysy.call @cases(
// CHECK-COUNT-2: sysy.call @cases.loop(
// CHECK-LABEL: func @cases.loop
// CHECK: sysy.while
// CHECK: sysy.call @cases(
// CHECK-NOT: sysy.call
sysy.func @cases(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %n_lt_2 = arith.cmpi slt, %n, %c2 : i32
  sysy.if %n_lt_2 {
    sysy.return %n : i32
  }
  %n_minus_2 = arith.subi %n, %c2 : i32
  %test = sysy.call @cases(%n_minus_2) : (i32) -> i32
  %holds = arith.cmpi eq, %test, %c1 : i32
  sysy.if %holds {
    %n_minus_1 = arith.subi %n, %c1 : i32
    %first = sysy.call @cases(%n_minus_1) : (i32) -> i32
    sysy.return %first : i32
  }
  %second = sysy.call @cases(%n_minus_2) : (i32) -> i32
  sysy.return %second : i32
}

// The load is never reached if the base case never ends.
//   if (n == 0) { while (k > 9) {} return 0; }
//   return load_after_an_endless_call(a, n - 1, k) + a[k];
// CHECK-LABEL: func @load_after_an_endless_call
// CHECK: sysy.call @load_after_an_endless_call
sysy.func @load_after_an_endless_call(%a: !sysy.ref<?xi32>, %n: i32, %k: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c9 = arith.constant 9 : i32
  %n_eq_0 = arith.cmpi eq, %n, %c0 : i32
  sysy.if %n_eq_0 {
    sysy.while {
      %k_gt_9 = arith.cmpi sgt, %k, %c9 : i32
      sysy.if %k_gt_9 {
      } else {
        sysy.break
      }
      sysy.continue
    }
    sysy.return %c0 : i32
  }
  %n_minus_1 = arith.subi %n, %c1 : i32
  %result = sysy.call @load_after_an_endless_call(%a, %n_minus_1, %k) : (!sysy.ref<?xi32>, i32, i32) -> i32
  %a_k = sysy.load %a[%k] : !sysy.ref<?xi32>
  %sum = arith.addi %result, %a_k : i32
  sysy.return %sum : i32
}
