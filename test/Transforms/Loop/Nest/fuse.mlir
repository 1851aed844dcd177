// RUN: %{run-pass} %s %t --sysy-fuse | FileCheck %s
// RUN: FileCheck %s --check-prefix=IR < %t.after.mlir

sysy.global @u : !sysy.ref<9000xi32>
sysy.global @v : !sysy.ref<9000xi32>
sysy.global @w : !sysy.ref<9000xi32>

//   int hash = 0;
//   int i = 0;
//   while (i < n) { u[i] = v[i] + 1; i = i + 1; }
//   int j = 0;
//   while (j < n) { hash = hash * 3 + u[j]; j = j + 1; }
//   return hash;
// CHECK: same_trip: changed; loop fused
// IR-LABEL: sysy.func @same_trip
// IR:       scf.for
// IR-NOT:   scf.for
// IR-LABEL: sysy.func @earlier_trip
sysy.func @same_trip(%n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %sum = arith.addi %v_i, %c1 : i32
    sysy.store %sum, %u[%i] : !sysy.ref<9000xi32>
  }
  %final_hash = scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 iter_args(%hash = %c0) -> (i32) : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %hash_times_3 = arith.muli %hash, %c3 : i32
    %u_j = sysy.load %u[%j] : !sysy.ref<9000xi32>
    %next_hash = arith.addi %hash_times_3, %u_j : i32
    scf.yield %next_hash : i32
  }
  sysy.return %final_hash : i32
}

//   int i = 0;
//   while (i < n) { u[i + 1] = v[i] + 1; i = i + 1; }
//   int j = 0;
//   while (j < n) { w[j] = u[j]; j = j + 1; }
// CHECK: earlier_trip: changed; loop fused
sysy.func @earlier_trip(%n: i32) {
  %c1 = arith.constant 1 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %w = sysy.address_of @w : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %sum = arith.addi %v_i, %c1 : i32
    %i_plus_1 = arith.addi %i, %c1 : i32
    sysy.store %sum, %u[%i_plus_1] : !sysy.ref<9000xi32>
  }
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %u_j = sysy.load %u[%j] : !sysy.ref<9000xi32>
    sysy.store %u_j, %w[%j] : !sysy.ref<9000xi32>
  }
  sysy.return
}

//   int i = 0;
//   while (i < n) { u[i] = v[i] + 1; i = i + 1; }
//   int j = 0;
//   while (j < n) { w[j] = u[j + 1]; j = j + 1; }
// CHECK: later_trip: changed; loop fused {{.*}} lag of 1
sysy.func @later_trip(%n: i32) {
  %c1 = arith.constant 1 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %w = sysy.address_of @w : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %sum = arith.addi %v_i, %c1 : i32
    sysy.store %sum, %u[%i] : !sysy.ref<9000xi32>
  }
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %j_plus_1 = arith.addi %j, %c1 : i32
    %u_j_plus_1 = sysy.load %u[%j_plus_1] : !sysy.ref<9000xi32>
    sysy.store %u_j_plus_1, %w[%j] : !sysy.ref<9000xi32>
  }
  sysy.return
}

//   int i = 0;
//   while (i < n) { u[i] = v[i] + 1; i = i + 1; }
//   int j = 0;
//   while (j < n) { w[j] = u[j + 2]; j = j + 1; }
// CHECK: two_trips_later: changed; loop fused {{.*}} lag of 2
sysy.func @two_trips_later(%n: i32) {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %w = sysy.address_of @w : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %sum = arith.addi %v_i, %c1 : i32
    sysy.store %sum, %u[%i] : !sysy.ref<9000xi32>
  }
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %j_plus_2 = arith.addi %j, %c2 : i32
    %u_j_plus_2 = sysy.load %u[%j_plus_2] : !sysy.ref<9000xi32>
    sysy.store %u_j_plus_2, %w[%j] : !sysy.ref<9000xi32>
  }
  sysy.return
}

//   int i = 0;
//   while (i < n) { u[i] = v[i] + 1; i = i + 1; }
//   int j = 0;
//   while (j < n) { w[j] = u[j + 3]; j = j + 1; }
// CHECK: three_trips_later: unchanged; {{.*}} may depend on a later iteration
sysy.func @three_trips_later(%n: i32) {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %w = sysy.address_of @w : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %sum = arith.addi %v_i, %c1 : i32
    sysy.store %sum, %u[%i] : !sysy.ref<9000xi32>
  }
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %j_plus_3 = arith.addi %j, %c3 : i32
    %u_j_plus_3 = sysy.load %u[%j_plus_3] : !sysy.ref<9000xi32>
    sysy.store %u_j_plus_3, %w[%j] : !sysy.ref<9000xi32>
  }
  sysy.return
}

//   int i = 0;
//   while (i < n) { u[i] = v[i] + 1; i = i + 1; }
//   int j = 0;
//   while (j < n) { v[j + 1] = u[j]; j = j + 1; }
// CHECK: overwrites_what_is_read_later: changed; loop fused {{.*}} lag of 1
sysy.func @overwrites_what_is_read_later(%n: i32) {
  %c1 = arith.constant 1 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %sum = arith.addi %v_i, %c1 : i32
    sysy.store %sum, %u[%i] : !sysy.ref<9000xi32>
  }
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %u_j = sysy.load %u[%j] : !sysy.ref<9000xi32>
    %j_plus_1 = arith.addi %j, %c1 : i32
    sysy.store %u_j, %v[%j_plus_1] : !sysy.ref<9000xi32>
  }
  sysy.return
}

//   int sum = 0;
//   int i = 0;
//   while (i < n) { sum = sum + u[i]; i = i + 1; }
//   int j = 0;
//   while (j < n) { u[j] = u[j] - sum; j = j + 1; }
// CHECK: needs_the_result: unchanged
sysy.func @needs_the_result(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  %final_sum = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%sum = %c0) -> (i32) : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %u_i = sysy.load %u[%i] : !sysy.ref<9000xi32>
    %next_sum = arith.addi %sum, %u_i : i32
    scf.yield %next_sum : i32
  }
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %u_j = sysy.load %u[%j] : !sysy.ref<9000xi32>
    %difference = arith.subi %u_j, %final_sum : i32
    sysy.store %difference, %u[%j] : !sysy.ref<9000xi32>
  }
  sysy.return
}

//   int i = 0;
//   while (i < n) { u[i] = v[i] + 1; i = i + 1; }
//   int j = 1;
//   while (j < n) { w[j] = u[j]; j = j + 1; }
// CHECK: other_range: unchanged
sysy.func @other_range(%n: i32) {
  %c1 = arith.constant 1 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %w = sysy.address_of @w : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %sum = arith.addi %v_i, %c1 : i32
    sysy.store %sum, %u[%i] : !sysy.ref<9000xi32>
  }
  scf.for %wide_j = %c1_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %u_j = sysy.load %u[%j] : !sysy.ref<9000xi32>
    sysy.store %u_j, %w[%j] : !sysy.ref<9000xi32>
  }
  sysy.return
}
