// RUN: %{run-pass} %s %t --sysy-unroll | FileCheck %s
// RUN: FileCheck %s --check-prefix=IR < %t.after.mlir

sysy.func @putint(i32)
sysy.global @u : !sysy.ref<9000xi32>
sysy.global @v : !sysy.ref<9000xi32>

//   int hash = 0;
//   int i = 0;
//   while (i < n) { hash = hash * 3 + u[i]; i = i + 1; }
//   return hash;
// CHECK: small_body: changed; loop unrolled
// IR-LABEL: sysy.func @small_body
// IR:       sysy.short
sysy.func @small_body(%n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  %final_hash = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%hash = %c0) -> (i32) : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %hash_times_3 = arith.muli %hash, %c3 : i32
    %u_i = sysy.load %u[%i] : !sysy.ref<9000xi32>
    %next_hash = arith.addi %hash_times_3, %u_i : i32
    scf.yield %next_hash : i32
  }
  sysy.return %final_hash : i32
}

// No load may pass the store that it depends on.
//   int i = 0;
//   while (i < n) { u[i + 2] = u[i] + u[v[i] + 3]; i = i + 1; }
// CHECK: feeds_later_trips: changed; loop unrolled
sysy.func @feeds_later_trips(%n: i32) {
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %u_i = sysy.load %u[%i] : !sysy.ref<9000xi32>
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %sum = arith.addi %v_i, %c3 : i32
    %u_sum = sysy.load %u[%sum] : !sysy.ref<9000xi32>
    %sum_2 = arith.addi %u_i, %u_sum : i32
    %i_plus_2 = arith.addi %i, %c2 : i32
    sysy.store %sum_2, %u[%i_plus_2] : !sysy.ref<9000xi32>
  }
  sysy.return
}

//   int hash = 0;
//   int i = 2147483647 - n;
//   while (i < 2147483647) { hash = hash * 3 + i; i = i + 1; }
//   return hash;
// CHECK: up_to_the_largest_int: changed; loop unrolled
sysy.func @up_to_the_largest_int(%n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %c2147483647 = arith.constant 2147483647 : i32
  %c1_i64 = arith.constant 1 : i64
  %c2147483647_i64 = arith.constant 2147483647 : i64
  %i = arith.subi %c2147483647, %n : i32
  %wide_i = arith.extsi %i : i32 to i64
  %final_hash = scf.for %wide_i_2 = %wide_i to %c2147483647_i64 step %c1_i64 iter_args(%hash = %c0) -> (i32) : i64 {
    %i_2 = arith.trunci %wide_i_2 overflow<nsw> : i64 to i32
    %hash_times_3 = arith.muli %hash, %c3 : i32
    %next_hash = arith.addi %hash_times_3, %i_2 : i32
    scf.yield %next_hash : i32
  }
  sysy.return %final_hash : i32
}

//   int i = 0;
//   while (i < n) { putint(i); i = i + 1; }
// CHECK: calls: unchanged
sysy.func @calls(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    sysy.call @putint(%i) : (i32) -> ()
  }
  sysy.return
}

// The remainder runs first, so that the copies are counted from the end.
//   for (round = 0; round < n; round++)
//     for (i = 0; i < n - round; i++) {
//       p = u[i]; q = u[i + 1];
//       if (q < p) {
//         u[i] = q; u[i + 1] = p;
//       }
//     }
// CHECK: exchanges_in_a_shrinking_loop: changed; loop unrolled
// IR-LABEL:   sysy.func @exchanges_in_a_shrinking_loop
// IR:         } {sysy.short}
// IR:         scf.for
// IR-COUNT-2:   scf.if
// IR-NOT:     sysy.short
// IR:         sysy.return
sysy.func @exchanges_in_a_shrinking_loop(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1 = arith.constant 1 : i32
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_round = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %round = arith.trunci %wide_round overflow<nsw> : i64 to i32
    %n_minus_round = arith.subi %n, %round : i32
    %wide_n_minus_round = arith.extsi %n_minus_round : i32 to i64
    scf.for %wide_i = %c0_i64 to %wide_n_minus_round step %c1_i64 : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %p = sysy.load %u[%i] : !sysy.ref<9000xi32>
      %i_plus_1 = arith.addi %i, %c1 : i32
      %q = sysy.load %u[%i_plus_1] : !sysy.ref<9000xi32>
      %q_lt_p = arith.cmpi slt, %q, %p : i32
      scf.if %q_lt_p {
        sysy.store %q, %u[%i] : !sysy.ref<9000xi32>
        sysy.store %p, %u[%i_plus_1] : !sysy.ref<9000xi32>
      }
    }
  }
  sysy.return
}

//   for (round = 0; round < n; round++)
//     for (i = 0; i < n; i++) {
//       p = u[i]; q = u[i + 1];
//       if (q < p) {
//         u[i] = q; u[i + 1] = p;
//       }
//     }
// CHECK: exchanges_in_a_fixed_loop: unchanged; {{.*}} would have to be predicted
sysy.func @exchanges_in_a_fixed_loop(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1 = arith.constant 1 : i32
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_round = %c0_i64 to %wide_n step %c1_i64 : i64 {
    scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %p = sysy.load %u[%i] : !sysy.ref<9000xi32>
      %i_plus_1 = arith.addi %i, %c1 : i32
      %q = sysy.load %u[%i_plus_1] : !sysy.ref<9000xi32>
      %q_lt_p = arith.cmpi slt, %q, %p : i32
      scf.if %q_lt_p {
        sysy.store %q, %u[%i] : !sysy.ref<9000xi32>
        sysy.store %p, %u[%i_plus_1] : !sysy.ref<9000xi32>
      }
    }
  }
  sysy.return
}
