// RUN: %{run-pass} %s %t --sysy-interchange | FileCheck %s
// RUN: FileCheck %s --check-prefix=IR < %t.after.mlir

sysy.func @putint(i32)
sysy.global @a : !sysy.ref<1000x1000xi32>
sysy.global @b : !sysy.ref<1000x1000xi32>
sysy.global @c : !sysy.ref<1000x1000xi32>
sysy.global @u : !sysy.ref<9000xi32>
sysy.global @x : !sysy.ref<1000x1000xf32>
sysy.global @y : !sysy.ref<9000xf32>

//   int j = 0;
//   while (j < n) {
//     int i = 0;
//     while (i < n) { a[i][j] = b[i][j] + j; i = i + 1; }
//     j = j + 1;
//   }
// CHECK: columns: changed; loop moved inside
// IR-LABEL: sysy.func @columns
// IR:       scf.for %[[I:arg[0-9]+]] =
// IR:         %[[ROW:.*]] = arith.trunci %[[I]]
// IR:         scf.for
// IR:           sysy.store %{{.*}}, %a[%[[ROW]],
sysy.func @columns(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %a = sysy.address_of @a : !sysy.ref<1000x1000xi32>
  %b = sysy.address_of @b : !sysy.ref<1000x1000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %b_i_j = sysy.load %b[%i, %j] : !sysy.ref<1000x1000xi32>
      %sum = arith.addi %b_i_j, %j : i32
      sysy.store %sum, %a[%i, %j] : !sysy.ref<1000x1000xi32>
    }
  }
  sysy.return
}

//   int i = 0;
//   while (i < n) {
//     int j = 0;
//     while (j < n) { a[i][j] = b[i][j] + j; j = j + 1; }
//     i = i + 1;
//   }
// CHECK: rows: unchanged
sysy.func @rows(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %a = sysy.address_of @a : !sysy.ref<1000x1000xi32>
  %b = sysy.address_of @b : !sysy.ref<1000x1000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
      %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
      %b_i_j = sysy.load %b[%i, %j] : !sysy.ref<1000x1000xi32>
      %sum = arith.addi %b_i_j, %j : i32
      sysy.store %sum, %a[%i, %j] : !sysy.ref<1000x1000xi32>
    }
  }
  sysy.return
}

//   int j = 0;
//   while (j < n) {
//     int i = 0;
//     while (i < n) { a[i + 1][j + 1] = a[i][j] * 3; i = i + 1; }
//     j = j + 1;
//   }
// CHECK: forward_in_both: changed
sysy.func @forward_in_both(%n: i32) {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %a = sysy.address_of @a : !sysy.ref<1000x1000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %j_plus_1 = arith.addi %j, %c1 : i32
    scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %a_i_j = sysy.load %a[%i, %j] : !sysy.ref<1000x1000xi32>
      %product = arith.muli %a_i_j, %c3 : i32
      %i_plus_1 = arith.addi %i, %c1 : i32
      sysy.store %product, %a[%i_plus_1, %j_plus_1] : !sysy.ref<1000x1000xi32>
    }
  }
  sysy.return
}

//   int j = 0;
//   while (j < n) {
//     int i = 0;
//     while (i < n) { a[i][j + 1] = a[i + 1][j] * 3; i = i + 1; }
//     j = j + 1;
//   }
// CHECK: forward_and_backward: unchanged; {{.*}} may reverse a dependence
sysy.func @forward_and_backward(%n: i32) {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %a = sysy.address_of @a : !sysy.ref<1000x1000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %j_plus_1 = arith.addi %j, %c1 : i32
    scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %i_plus_1 = arith.addi %i, %c1 : i32
      %a_i_plus_1_j = sysy.load %a[%i_plus_1, %j] : !sysy.ref<1000x1000xi32>
      %product = arith.muli %a_i_plus_1_j, %c3 : i32
      sysy.store %product, %a[%i, %j_plus_1] : !sysy.ref<1000x1000xi32>
    }
  }
  sysy.return
}

// Each sum still gets its terms in order.
//   int j = 0;
//   while (j < n) {
//     float sum = 0;
//     int i = 0;
//     while (i < n) { sum = sum + x[i][j]; i = i + 1; }
//     y[j] = sum;
//     j = j + 1;
//   }
// CHECK: float_sum_of_each_column: changed
sysy.func @float_sum_of_each_column(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %f0 = arith.constant 0.000000e+00 : f32
  %x = sysy.address_of @x : !sysy.ref<1000x1000xf32>
  %y = sysy.address_of @y : !sysy.ref<9000xf32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %final_sum = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%sum = %f0) -> (f32) : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %x_i_j = sysy.load %x[%i, %j] : !sysy.ref<1000x1000xf32>
      %next_sum = arith.addf %sum, %x_i_j : f32
      scf.yield %next_sum : f32
    }
    sysy.store %final_sum, %y[%j] : !sysy.ref<9000xf32>
  }
  sysy.return
}

//   float sum = 0;
//   int j = 0;
//   while (j < n) {
//     int i = 0;
//     while (i < n) { sum = sum + x[i][j]; i = i + 1; }
//     j = j + 1;
//   }
//   return sum;
// CHECK: one_float_sum: unchanged; {{.*}} order of float operations
sysy.func @one_float_sum(%n: i32) -> f32 {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %f0 = arith.constant 0.000000e+00 : f32
  %x = sysy.address_of @x : !sysy.ref<1000x1000xf32>
  %wide_n = arith.extsi %n : i32 to i64
  %final_sum = scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 iter_args(%sum = %f0) -> (f32) : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %final_sum_2 = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%this_sum = %sum) -> (f32) : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %x_i_j = sysy.load %x[%i, %j] : !sysy.ref<1000x1000xf32>
      %next_sum = arith.addf %this_sum, %x_i_j : f32
      scf.yield %next_sum : f32
    }
    scf.yield %final_sum_2 : f32
  }
  sysy.return %final_sum : f32
}

//   int sum = 5;
//   int j = 0;
//   while (j < n) {
//     int i = 0;
//     while (i < n) { sum = sum + c[i][j]; i = i + 1; }
//     j = j + 1;
//   }
//   return sum;
// CHECK: one_int_sum: changed
sysy.func @one_int_sum(%n: i32) -> i32 {
  %c5 = arith.constant 5 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c = sysy.address_of @c : !sysy.ref<1000x1000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  %final_sum = scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 iter_args(%sum = %c5) -> (i32) : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %final_sum_2 = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%this_sum = %sum) -> (i32) : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %c_i_j = sysy.load %c[%i, %j] : !sysy.ref<1000x1000xi32>
      %next_sum = arith.addi %this_sum, %c_i_j : i32
      scf.yield %next_sum : i32
    }
    scf.yield %final_sum_2 : i32
  }
  sysy.return %final_sum : i32
}

//   int hash = 0;
//   int j = 0;
//   while (j < n) {
//     int i = 0;
//     while (i < n) { hash = hash * 3 + c[i][j]; i = i + 1; }
//     j = j + 1;
//   }
//   return hash;
// CHECK: one_hash: unchanged; {{.*}} needs a value from the one before
sysy.func @one_hash(%n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c = sysy.address_of @c : !sysy.ref<1000x1000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  %final_hash = scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 iter_args(%hash = %c0) -> (i32) : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %final_hash_2 = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%this_hash = %hash) -> (i32) : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %hash_times_3 = arith.muli %this_hash, %c3 : i32
      %c_i_j = sysy.load %c[%i, %j] : !sysy.ref<1000x1000xi32>
      %next_hash = arith.addi %hash_times_3, %c_i_j : i32
      scf.yield %next_hash : i32
    }
    scf.yield %final_hash_2 : i32
  }
  sysy.return %final_hash : i32
}

// The sums cannot live in `u`, which the inner loop reads.
//   int j = 0;
//   while (j < n) {
//     int sum = j;
//     int i = 0;
//     while (i < n) { sum = sum * 3 + a[i][j] + u[j]; i = i + 1; }
//     u[j] = sum;
//     j = j + 1;
//   }
// CHECK: sums_in_a_scratch_row: changed
// IR-LABEL: sysy.func @sums_in_a_scratch_row
// IR:       sysy.local "row"
sysy.func @sums_in_a_scratch_row(%n: i32) {
  %c3 = arith.constant 3 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %a = sysy.address_of @a : !sysy.ref<1000x1000xi32>
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %final_sum = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%sum = %j) -> (i32) : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %sum_times_3 = arith.muli %sum, %c3 : i32
      %a_i_j = sysy.load %a[%i, %j] : !sysy.ref<1000x1000xi32>
      %sum_2 = arith.addi %sum_times_3, %a_i_j : i32
      %u_j = sysy.load %u[%j] : !sysy.ref<9000xi32>
      %next_sum = arith.addi %sum_2, %u_j : i32
      scf.yield %next_sum : i32
    }
    sysy.store %final_sum, %u[%j] : !sysy.ref<9000xi32>
  }
  sysy.return
}

//   int j = 0;
//   while (j < n) {
//     int sum = u[j];
//     int i = 0;
//     while (i < n) { sum = sum + a[i][j]; i = i + 1; }
//     u[j + 1] = sum;
//     j = j + 1;
//   }
// CHECK: tail_feeds_the_next_trip: unchanged; {{.*}} may reverse a dependence
sysy.func @tail_feeds_the_next_trip(%n: i32) {
  %c1 = arith.constant 1 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %a = sysy.address_of @a : !sysy.ref<1000x1000xi32>
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %sum = sysy.load %u[%j] : !sysy.ref<9000xi32>
    %final_sum = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%this_sum = %sum) -> (i32) : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %a_i_j = sysy.load %a[%i, %j] : !sysy.ref<1000x1000xi32>
      %next_sum = arith.addi %this_sum, %a_i_j : i32
      scf.yield %next_sum : i32
    }
    %j_plus_1 = arith.addi %j, %c1 : i32
    sysy.store %final_sum, %u[%j_plus_1] : !sysy.ref<9000xi32>
  }
  sysy.return
}

//   int j = 0;
//   while (j < n) {
//     int i = 0;
//     while (i < n) { putint(b[i][j]); i = i + 1; }
//     j = j + 1;
//   }
// CHECK: prints: unchanged; {{.*}} the call of 'putint' on line {{[0-9]+}} does input or output
sysy.func @prints(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %b = sysy.address_of @b : !sysy.ref<1000x1000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %b_i_j = sysy.load %b[%i, %j] : !sysy.ref<1000x1000xi32>
      sysy.call @putint(%b_i_j) : (i32) -> ()
    }
  }
  sysy.return
}

//   int j = 0;
//   while (j < n) {
//     int i = 0;
//     while (i < n) { to[i][j + 1] = from[i + 1][j] * 3; i = i + 1; }
//     j = j + 1;
//   }
// CHECK: may_overlap: changed
// IR-LABEL: sysy.func @may_overlap
// IR:       sysy.distance
// IR:       sysy.cold
sysy.func @may_overlap(%to: !sysy.ref<?x1000xi32>, %from: !sysy.ref<?x1000xi32>, %n: i32) attributes {sysy.returns} {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %j_plus_1 = arith.addi %j, %c1 : i32
    scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %i_plus_1 = arith.addi %i, %c1 : i32
      %from_i_plus_1_j = sysy.load %from[%i_plus_1, %j] : !sysy.ref<?x1000xi32>
      %product = arith.muli %from_i_plus_1_j, %c3 : i32
      sysy.store %product, %to[%i, %j_plus_1] : !sysy.ref<?x1000xi32>
    }
  }
  sysy.return
}

//   may_overlap(b, c, n); may_overlap(a, a, n);
sysy.func @apart_and_overlapping(%n: i32) {
  %a = sysy.address_of @a : !sysy.ref<1000x1000xi32>
  %b = sysy.address_of @b : !sysy.ref<1000x1000xi32>
  %c = sysy.address_of @c : !sysy.ref<1000x1000xi32>
  %b_whole = sysy.slice %b[] : !sysy.ref<1000x1000xi32>
  %c_whole = sysy.slice %c[] : !sysy.ref<1000x1000xi32>
  sysy.call @may_overlap(%b_whole, %c_whole, %n) : (!sysy.ref<?x1000xi32>, !sysy.ref<?x1000xi32>, i32) -> ()
  %a_whole = sysy.slice %a[] : !sysy.ref<1000x1000xi32>
  %a_whole_2 = sysy.slice %a[] : !sysy.ref<1000x1000xi32>
  sysy.call @may_overlap(%a_whole, %a_whole_2, %n) : (!sysy.ref<?x1000xi32>, !sysy.ref<?x1000xi32>, i32) -> ()
  sysy.return
}
