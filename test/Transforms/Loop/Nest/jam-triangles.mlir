// RUN: %{run-pass} %s %t --sysy-jam-triangles | FileCheck %s
// RUN: FileCheck %s --check-prefix=IR < %t.after.mlir

sysy.func @putint(i32)
sysy.global @u : !sysy.ref<9000xi32>
sysy.global @x : !sysy.ref<1000x1000xf32>
sysy.global @y : !sysy.ref<9000xf32>

//   for (j = 0; j < n; j++) {
//     s = y[j];
//     for (k = 0; k < j; k++) s = s - x[j][k] * y[k];
//     y[j] = s / 1000000000.0;
//   }
// CHECK: substitution: changed; four rows
// IR-LABEL:   sysy.func @substitution
// IR:         scf.for {{.*}} -> (f32, f32, f32, f32)
// IR-COUNT-4:   arith.subf
// IR:         sysy.short
sysy.func @substitution(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1000000000_0 = arith.constant 1000000000.0 : f32
  %y = sysy.address_of @y : !sysy.ref<9000xf32>
  %x = sysy.address_of @x : !sysy.ref<1000x1000xf32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %s = sysy.load %y[%j] : !sysy.ref<9000xf32>
    %final_s = scf.for %wide_k = %c0_i64 to %wide_j step %c1_i64 iter_args(%s_2 = %s) -> (f32) : i64 {
      %k = arith.trunci %wide_k overflow<nsw> : i64 to i32
      %x_j_k = sysy.load %x[%j, %k] : !sysy.ref<1000x1000xf32>
      %y_k = sysy.load %y[%k] : !sysy.ref<9000xf32>
      %product = arith.mulf %x_j_k, %y_k : f32
      %next_s = arith.subf %s_2, %product : f32
      scf.yield %next_s : f32
    }
    %quotient = arith.divf %final_s, %c1000000000_0 : f32
    sysy.store %quotient, %y[%j] : !sysy.ref<9000xf32>
  }
  sysy.return
}

//   for (j = 0; j < n; j++) {
//     s = y[j];
//     for (k = 6; k < j; k++) s = s * 0.5 - y[k];
//     y[j] = s;
//   }
// CHECK: first_rows_are_empty: changed; four rows
sysy.func @first_rows_are_empty(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c6_i64 = arith.constant 6 : i64
  %c0_5 = arith.constant 0.5 : f32
  %y = sysy.address_of @y : !sysy.ref<9000xf32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %s = sysy.load %y[%j] : !sysy.ref<9000xf32>
    %final_s = scf.for %wide_k = %c6_i64 to %wide_j step %c1_i64 iter_args(%s_2 = %s) -> (f32) : i64 {
      %k = arith.trunci %wide_k overflow<nsw> : i64 to i32
      %s_2_times_0_5 = arith.mulf %s_2, %c0_5 : f32
      %y_k = sysy.load %y[%k] : !sysy.ref<9000xf32>
      %next_s = arith.subf %s_2_times_0_5, %y_k : f32
      scf.yield %next_s : f32
    }
    sysy.store %final_s, %y[%j] : !sysy.ref<9000xf32>
  }
  sysy.return
}

//   for (j = 0; j < n; j++) {
//     s = y[j];
//     for (k = 0; k < n; k++) s = s * 0.5 - y[k];
//     y[j] = s;
//   }
// CHECK: rectangle: unchanged
sysy.func @rectangle(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c0_5 = arith.constant 0.5 : f32
  %y = sysy.address_of @y : !sysy.ref<9000xf32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %s = sysy.load %y[%j] : !sysy.ref<9000xf32>
    %final_s = scf.for %wide_k = %c0_i64 to %wide_n step %c1_i64 iter_args(%s_2 = %s) -> (f32) : i64 {
      %k = arith.trunci %wide_k overflow<nsw> : i64 to i32
      %s_2_times_0_5 = arith.mulf %s_2, %c0_5 : f32
      %y_k = sysy.load %y[%k] : !sysy.ref<9000xf32>
      %next_s = arith.subf %s_2_times_0_5, %y_k : f32
      scf.yield %next_s : f32
    }
    sysy.store %final_s, %y[%j] : !sysy.ref<9000xf32>
  }
  sysy.return
}

//   for (j = 0; j < n; j++) {
//     s = y[j];
//     for (k = j / 2; k < j; k++) s = s * 0.5 - y[k];
//     y[j] = s;
//   }
// CHECK: start_moves_too: unchanged
sysy.func @start_moves_too(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i32
  %c0_5 = arith.constant 0.5 : f32
  %y = sysy.address_of @y : !sysy.ref<9000xf32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %s = sysy.load %y[%j] : !sysy.ref<9000xf32>
    %j_over_2 = arith.divsi %j, %c2 : i32
    %wide_j_over_2 = arith.extsi %j_over_2 : i32 to i64
    %final_s = scf.for %wide_k = %wide_j_over_2 to %wide_j step %c1_i64 iter_args(%s_2 = %s) -> (f32) : i64 {
      %k = arith.trunci %wide_k overflow<nsw> : i64 to i32
      %s_2_times_0_5 = arith.mulf %s_2, %c0_5 : f32
      %y_k = sysy.load %y[%k] : !sysy.ref<9000xf32>
      %next_s = arith.subf %s_2_times_0_5, %y_k : f32
      scf.yield %next_s : f32
    }
    sysy.store %final_s, %y[%j] : !sysy.ref<9000xf32>
  }
  sysy.return
}

// An integer sum does not wait for its last term.
//   for (j = 0; j < n; j++) {
//     s = u[j];
//     for (k = 0; k < j; k++) s = s - u[k];
//     u[j] = s;
//   }
// CHECK: integer_sum: unchanged
sysy.func @integer_sum(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %s = sysy.load %u[%j] : !sysy.ref<9000xi32>
    %final_s = scf.for %wide_k = %c0_i64 to %wide_j step %c1_i64 iter_args(%s_2 = %s) -> (i32) : i64 {
      %k = arith.trunci %wide_k overflow<nsw> : i64 to i32
      %u_k = sysy.load %u[%k] : !sysy.ref<9000xi32>
      %next_s = arith.subi %s_2, %u_k : i32
      scf.yield %next_s : i32
    }
    sysy.store %final_s, %u[%j] : !sysy.ref<9000xi32>
  }
  sysy.return
}

//   for (j = 0; j < 15; j++) {
//     s = y[j];
//     for (k = 0; k < j; k++) s = s * 0.5 - y[k];
//     y[j] = s;
//   }
// CHECK: few_rows: {{.*}} not jammed: it is small
sysy.func @few_rows(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c15_i64 = arith.constant 15 : i64
  %c1_i64 = arith.constant 1 : i64
  %c0_5 = arith.constant 0.5 : f32
  %y = sysy.address_of @y : !sysy.ref<9000xf32>
  scf.for %wide_j = %c0_i64 to %c15_i64 step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %s = sysy.load %y[%j] : !sysy.ref<9000xf32>
    %final_s = scf.for %wide_k = %c0_i64 to %wide_j step %c1_i64 iter_args(%s_2 = %s) -> (f32) : i64 {
      %k = arith.trunci %wide_k overflow<nsw> : i64 to i32
      %s_2_times_0_5 = arith.mulf %s_2, %c0_5 : f32
      %y_k = sysy.load %y[%k] : !sysy.ref<9000xf32>
      %next_s = arith.subf %s_2_times_0_5, %y_k : f32
      scf.yield %next_s : f32
    }
    sysy.store %final_s, %y[%j] : !sysy.ref<9000xf32>
  }
  sysy.return
}

//   for (j = 0; j < n; j++) {
//     s = y[j];
//     for (k = 0; k < j; k++)
//       s = s - x[j][k] * x[k][j] * x[k][k] * y[k] * y[k + 1] * y[k + 2];
//     y[j] = s;
//   }
// CHECK: long_terms: {{.*}} not jammed: {{.*}} its terms take longer
sysy.func @long_terms(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %y = sysy.address_of @y : !sysy.ref<9000xf32>
  %x = sysy.address_of @x : !sysy.ref<1000x1000xf32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %s = sysy.load %y[%j] : !sysy.ref<9000xf32>
    %final_s = scf.for %wide_k = %c0_i64 to %wide_j step %c1_i64 iter_args(%s_2 = %s) -> (f32) : i64 {
      %k = arith.trunci %wide_k overflow<nsw> : i64 to i32
      %x_j_k = sysy.load %x[%j, %k] : !sysy.ref<1000x1000xf32>
      %x_k_j = sysy.load %x[%k, %j] : !sysy.ref<1000x1000xf32>
      %product = arith.mulf %x_j_k, %x_k_j : f32
      %x_k_k = sysy.load %x[%k, %k] : !sysy.ref<1000x1000xf32>
      %product_2 = arith.mulf %product, %x_k_k : f32
      %y_k = sysy.load %y[%k] : !sysy.ref<9000xf32>
      %product_3 = arith.mulf %product_2, %y_k : f32
      %k_plus_1 = arith.addi %k, %c1 : i32
      %y_k_plus_1 = sysy.load %y[%k_plus_1] : !sysy.ref<9000xf32>
      %product_4 = arith.mulf %product_3, %y_k_plus_1 : f32
      %k_plus_2 = arith.addi %k, %c2 : i32
      %y_k_plus_2 = sysy.load %y[%k_plus_2] : !sysy.ref<9000xf32>
      %product_5 = arith.mulf %product_4, %y_k_plus_2 : f32
      %next_s = arith.subf %s_2, %product_5 : f32
      scf.yield %next_s : f32
    }
    sysy.store %final_s, %y[%j] : !sysy.ref<9000xf32>
  }
  sysy.return
}

//   for (j = 0; j < n; j++) {
//     s = 1.0;
//     for (k = 0; k < j; k++) s = s * 0.5 - y[k];
//     y[j + 1] = s;
//   }
// CHECK: writes_past_the_end: changed; four rows
sysy.func @writes_past_the_end(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1_0 = arith.constant 1.0 : f32
  %c0_5 = arith.constant 0.5 : f32
  %c1 = arith.constant 1 : i32
  %y = sysy.address_of @y : !sysy.ref<9000xf32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %final_s = scf.for %wide_k = %c0_i64 to %wide_j step %c1_i64 iter_args(%s = %c1_0) -> (f32) : i64 {
      %k = arith.trunci %wide_k overflow<nsw> : i64 to i32
      %s_times_0_5 = arith.mulf %s, %c0_5 : f32
      %y_k = sysy.load %y[%k] : !sysy.ref<9000xf32>
      %next_s = arith.subf %s_times_0_5, %y_k : f32
      scf.yield %next_s : f32
    }
    %j_plus_1 = arith.addi %j, %c1 : i32
    sysy.store %final_s, %y[%j_plus_1] : !sysy.ref<9000xf32>
  }
  sysy.return
}

// The first row writes the last term of the common part.
//   for (j = 0; j < n; j++) {
//     s = 1.0;
//     for (k = 0; k < j; k++) s = s * 0.5 - y[k + 1];
//     y[j] = s;
//   }
// CHECK: writes_before_the_end: {{.*}} not jammed: a sum may read
sysy.func @writes_before_the_end(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1_0 = arith.constant 1.0 : f32
  %c0_5 = arith.constant 0.5 : f32
  %c1 = arith.constant 1 : i32
  %y = sysy.address_of @y : !sysy.ref<9000xf32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %final_s = scf.for %wide_k = %c0_i64 to %wide_j step %c1_i64 iter_args(%s = %c1_0) -> (f32) : i64 {
      %k = arith.trunci %wide_k overflow<nsw> : i64 to i32
      %s_times_0_5 = arith.mulf %s, %c0_5 : f32
      %k_plus_1 = arith.addi %k, %c1 : i32
      %y_k_plus_1 = sysy.load %y[%k_plus_1] : !sysy.ref<9000xf32>
      %next_s = arith.subf %s_times_0_5, %y_k_plus_1 : f32
      scf.yield %next_s : f32
    }
    sysy.store %final_s, %y[%j] : !sysy.ref<9000xf32>
  }
  sysy.return
}

//   for (j = 0; j < n; j++) {
//     s = y[j];
//     for (k = 0; k < j; k++) s = s * 0.5 - y[k];
//     y[j + 1] = s;
//   }
// CHECK: writes_the_next_start: {{.*}} not jammed: a sum may read
sysy.func @writes_the_next_start(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c0_5 = arith.constant 0.5 : f32
  %c1 = arith.constant 1 : i32
  %y = sysy.address_of @y : !sysy.ref<9000xf32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %s = sysy.load %y[%j] : !sysy.ref<9000xf32>
    %final_s = scf.for %wide_k = %c0_i64 to %wide_j step %c1_i64 iter_args(%s_2 = %s) -> (f32) : i64 {
      %k = arith.trunci %wide_k overflow<nsw> : i64 to i32
      %s_2_times_0_5 = arith.mulf %s_2, %c0_5 : f32
      %y_k = sysy.load %y[%k] : !sysy.ref<9000xf32>
      %next_s = arith.subf %s_2_times_0_5, %y_k : f32
      scf.yield %next_s : f32
    }
    %j_plus_1 = arith.addi %j, %c1 : i32
    sysy.store %final_s, %y[%j_plus_1] : !sysy.ref<9000xf32>
  }
  sysy.return
}

//   for (j = 0; j < 22; j++) {
//     s = y[j];
//     for (k = 0; k < j; k++) s = s * 0.5 - y[k];
//     x[0][j] = s;
//     if (j == 21) y[0] = s;
//   }
// CHECK: only_the_last_row_writes: changed; four rows
sysy.func @only_the_last_row_writes(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c0_i64 = arith.constant 0 : i64
  %c22_i64 = arith.constant 22 : i64
  %c1_i64 = arith.constant 1 : i64
  %c0_5 = arith.constant 0.5 : f32
  %c21 = arith.constant 21 : i32
  %y = sysy.address_of @y : !sysy.ref<9000xf32>
  %x = sysy.address_of @x : !sysy.ref<1000x1000xf32>
  scf.for %wide_j = %c0_i64 to %c22_i64 step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %s = sysy.load %y[%j] : !sysy.ref<9000xf32>
    %final_s = scf.for %wide_k = %c0_i64 to %wide_j step %c1_i64 iter_args(%s_2 = %s) -> (f32) : i64 {
      %k = arith.trunci %wide_k overflow<nsw> : i64 to i32
      %s_2_times_0_5 = arith.mulf %s_2, %c0_5 : f32
      %y_k = sysy.load %y[%k] : !sysy.ref<9000xf32>
      %next_s = arith.subf %s_2_times_0_5, %y_k : f32
      scf.yield %next_s : f32
    }
    sysy.store %final_s, %x[%c0, %j] : !sysy.ref<1000x1000xf32>
    %j_eq_21 = arith.cmpi eq, %j, %c21 : i32
    scf.if %j_eq_21 {
      sysy.store %final_s, %y[%c0] : !sysy.ref<9000xf32>
    }
  }
  sysy.return
}

//   for (j = 0; j < 22; j++) {
//     s = y[j];
//     for (k = 0; k < j; k++) s = s * 0.5 - y[k];
//     x[0][j] = s;
//     if (j == 17) y[0] = s;
//   }
// CHECK: an_earlier_row_writes: {{.*}} not jammed: a sum may read
sysy.func @an_earlier_row_writes(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c0_i64 = arith.constant 0 : i64
  %c22_i64 = arith.constant 22 : i64
  %c1_i64 = arith.constant 1 : i64
  %c0_5 = arith.constant 0.5 : f32
  %c17 = arith.constant 17 : i32
  %y = sysy.address_of @y : !sysy.ref<9000xf32>
  %x = sysy.address_of @x : !sysy.ref<1000x1000xf32>
  scf.for %wide_j = %c0_i64 to %c22_i64 step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %s = sysy.load %y[%j] : !sysy.ref<9000xf32>
    %final_s = scf.for %wide_k = %c0_i64 to %wide_j step %c1_i64 iter_args(%s_2 = %s) -> (f32) : i64 {
      %k = arith.trunci %wide_k overflow<nsw> : i64 to i32
      %s_2_times_0_5 = arith.mulf %s_2, %c0_5 : f32
      %y_k = sysy.load %y[%k] : !sysy.ref<9000xf32>
      %next_s = arith.subf %s_2_times_0_5, %y_k : f32
      scf.yield %next_s : f32
    }
    sysy.store %final_s, %x[%c0, %j] : !sysy.ref<1000x1000xf32>
    %j_eq_17 = arith.cmpi eq, %j, %c17 : i32
    scf.if %j_eq_17 {
      sysy.store %final_s, %y[%c0] : !sysy.ref<9000xf32>
    }
  }
  sysy.return
}

//   last = 1.0;
//   for (j = 0; j < n; j++) {
//     s = last;
//     for (k = 0; k < j; k++) s = s * 0.5 - y[k];
//     last = s;
//   }
//   return last;
// CHECK: starts_from_the_row_before: {{.*}} not jammed: a sum starts from
sysy.func @starts_from_the_row_before(%n: i32) -> f32 {
  %c1_0 = arith.constant 1.0 : f32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c0_5 = arith.constant 0.5 : f32
  %y = sysy.address_of @y : !sysy.ref<9000xf32>
  %wide_n = arith.extsi %n : i32 to i64
  %final_last = scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 iter_args(%last = %c1_0) -> (f32) : i64 {
    %final_s = scf.for %wide_k = %c0_i64 to %wide_j step %c1_i64 iter_args(%s = %last) -> (f32) : i64 {
      %k = arith.trunci %wide_k overflow<nsw> : i64 to i32
      %s_times_0_5 = arith.mulf %s, %c0_5 : f32
      %y_k = sysy.load %y[%k] : !sysy.ref<9000xf32>
      %next_s = arith.subf %s_times_0_5, %y_k : f32
      scf.yield %next_s : f32
    }
    scf.yield %final_s : f32
  }
  sysy.return %final_last : f32
}

//   for (j = 0; j < n; j++) {
//     s = y[j];
//     for (k = 0; k < j; k++) {
//       s = s * 0.5 - y[k]; u[k] = j;
//     }
//     y[j] = s;
//   }
// CHECK: inner_loop_stores: {{.*}} not jammed: the inner loop does more
sysy.func @inner_loop_stores(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c0_5 = arith.constant 0.5 : f32
  %y = sysy.address_of @y : !sysy.ref<9000xf32>
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %s = sysy.load %y[%j] : !sysy.ref<9000xf32>
    %final_s = scf.for %wide_k = %c0_i64 to %wide_j step %c1_i64 iter_args(%s_2 = %s) -> (f32) : i64 {
      %k = arith.trunci %wide_k overflow<nsw> : i64 to i32
      %s_2_times_0_5 = arith.mulf %s_2, %c0_5 : f32
      %y_k = sysy.load %y[%k] : !sysy.ref<9000xf32>
      %next_s = arith.subf %s_2_times_0_5, %y_k : f32
      sysy.store %j, %u[%k] : !sysy.ref<9000xi32>
      scf.yield %next_s : f32
    }
    sysy.store %final_s, %y[%j] : !sysy.ref<9000xf32>
  }
  sysy.return
}

//   for (j = 0; j < n; j++) {
//     s = y[j];
//     for (k = 0; k < j; k++) s = s * 0.5 - y[k];
//     y[j] = s; putint(j);
//   }
// CHECK: row_prints: {{.*}} not jammed: a row does more
sysy.func @row_prints(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c0_5 = arith.constant 0.5 : f32
  %y = sysy.address_of @y : !sysy.ref<9000xf32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %s = sysy.load %y[%j] : !sysy.ref<9000xf32>
    %final_s = scf.for %wide_k = %c0_i64 to %wide_j step %c1_i64 iter_args(%s_2 = %s) -> (f32) : i64 {
      %k = arith.trunci %wide_k overflow<nsw> : i64 to i32
      %s_2_times_0_5 = arith.mulf %s_2, %c0_5 : f32
      %y_k = sysy.load %y[%k] : !sysy.ref<9000xf32>
      %next_s = arith.subf %s_2_times_0_5, %y_k : f32
      scf.yield %next_s : f32
    }
    sysy.store %final_s, %y[%j] : !sysy.ref<9000xf32>
    sysy.call @putint(%j) : (i32) -> ()
  }
  sysy.return
}

// Each row's slice runs on into the next, whose sum reads what this one writes.
//   for (j = 0; j < n; j++) {
//     p = pairs[j]; s = 1;
//     for (k = 0; k < j; k++) s = s + p[k];
//     p[j] = s;
//   }
// CHECK: row_moves: {{.*}} not jammed: a sum may read
sysy.global @pairs : !sysy.ref<4000x2xf32>
sysy.func @row_moves(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %one = arith.constant 1.0 : f32
  %pairs = sysy.address_of @pairs : !sysy.ref<4000x2xf32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
    %p = sysy.slice %pairs[%j] : !sysy.ref<4000x2xf32>
    %final_s = scf.for %wide_k = %c0_i64 to %wide_j step %c1_i64 iter_args(%s = %one) -> (f32) : i64 {
      %k = arith.trunci %wide_k overflow<nsw> : i64 to i32
      %p_k = sysy.load %p[%k] : !sysy.ref<?xf32>
      %next_s = arith.addf %s, %p_k : f32
      scf.yield %next_s : f32
    }
    sysy.store %final_s, %p[%j] : !sysy.ref<?xf32>
  }
  sysy.return
}
