// RUN: %{run-pass} %s %t --sysy-index-set-splitting | FileCheck %s
// RUN: FileCheck %s --check-prefix=IR < %t.after.mlir

sysy.global @u : !sysy.ref<9000xi32>
sysy.global @v : !sysy.ref<9000xi32>

//   int i = 0;
//   while (i < n) { if (i >= 1 && i + 1 < n) u[i] = v[i - 1] + v[i + 1]; else u[i] = 9; i = i + 1; }
// CHECK: borders: changed; {{.*}}border tests leave
sysy.func @borders(%n: i32) {
  %cm1 = arith.constant -1 : i32
  %c1 = arith.constant 1 : i32
  %c9 = arith.constant 9 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %i_ge_1 = arith.cmpi sge, %i, %c1 : i32
    %both = sysy.and %i_ge_1 {
      %i_plus_1 = arith.addi %i, %c1 : i32
      %i_plus_1_lt_n = arith.cmpi slt, %i_plus_1, %n : i32
      sysy.yield %i_plus_1_lt_n : i1
    }
    scf.if %both {
      %i_minus_1 = arith.addi %i, %cm1 : i32
      %v_i_minus_1 = sysy.load %v[%i_minus_1] : !sysy.ref<9000xi32>
      %i_plus_1 = arith.addi %i, %c1 : i32
      %v_i_plus_1 = sysy.load %v[%i_plus_1] : !sysy.ref<9000xi32>
      %sum = arith.addi %v_i_minus_1, %v_i_plus_1 : i32
      sysy.store %sum, %u[%i] : !sysy.ref<9000xi32>
    } else {
      sysy.store %c9, %u[%i] : !sysy.ref<9000xi32>
    }
  }
  sysy.return
}

//   int i = 0;
//   while (i < n) {
//     int k = 0;
//     while (k < 3) {
//       int at = i + k - 1;
//       if (at >= 0 && at < n) u[i] = u[i] * 3 + v[at];
//       k = k + 1;
//     }
//     i = i + 1;
//   }
// CHECK: window: changed; {{.*}}border tests leave
sysy.func @window(%n: i32) {
  %cm1 = arith.constant -1 : i32
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c3_i64 = arith.constant 3 : i64
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    scf.for %wide_k = %c0_i64 to %c3_i64 step %c1_i64 : i64 {
      %k = arith.trunci %wide_k overflow<nsw> : i64 to i32
      %i_plus_k = arith.addi %i, %k : i32
      %at = arith.addi %i_plus_k, %cm1 : i32
      %at_ge_0 = arith.cmpi sge, %at, %c0 : i32
      %both = sysy.and %at_ge_0 {
        %at_lt_n = arith.cmpi slt, %at, %n : i32
        sysy.yield %at_lt_n : i1
      }
      scf.if %both {
        %u_i = sysy.load %u[%i] : !sysy.ref<9000xi32>
        %product = arith.muli %u_i, %c3 : i32
        %v_at = sysy.load %v[%at] : !sysy.ref<9000xi32>
        %sum = arith.addi %product, %v_at : i32
        sysy.store %sum, %u[%i] : !sysy.ref<9000xi32>
      } else {
      }
    }
  }
  sysy.return
}

//   int i = 0;
//   while (i < n) { if (i <= point) u[i] = 1; else v[i] = 2; i = i + 1; }
// CHECK: flips_once: changed; loop split in two
// IR-LABEL: sysy.func @flips_once
// IR-NOT:   scf.if
// IR-LABEL: sysy.func @flips_anywhere
sysy.func @flips_once(%n: i32, %point: i32) attributes {sysy.returns} {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %i_le_point = arith.cmpi sle, %i, %point : i32
    scf.if %i_le_point {
      sysy.store %c1, %u[%i] : !sysy.ref<9000xi32>
    } else {
      sysy.store %c2, %v[%i] : !sysy.ref<9000xi32>
    }
  }
  sysy.return
}

//   flips_once(n, n / 2);
//   flips_once(n, -2147483647 - 1);
//   flips_once(n / 2, 2147483647);
sysy.func @flips_anywhere(%n: i32) {
  %cm2147483648 = arith.constant -2147483648 : i32
  %c2 = arith.constant 2 : i32
  %c2147483647 = arith.constant 2147483647 : i32
  %n_over_2 = arith.divsi %n, %c2 : i32
  sysy.call @flips_once(%n, %n_over_2) : (i32, i32) -> ()
  sysy.call @flips_once(%n, %cm2147483648) : (i32, i32) -> ()
  %n_over_2_2 = arith.divsi %n, %c2 : i32
  sysy.call @flips_once(%n_over_2_2, %c2147483647) : (i32, i32) -> ()
  sysy.return
}

// The sum wraps within the range, so the test flips twice. It stays where it may wrap.
//   int i = 0;
//   while (i < n) { if (i + far > 2147483640) u[i] = 1; else v[i] = 2; i = i + 1; }
// CHECK: may_wrap: changed; 1 border tests leave
sysy.func @may_wrap(%n: i32, %far: i32) attributes {sysy.returns} {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c2147483640 = arith.constant 2147483640 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %i_plus_far = arith.addi %i, %far : i32
    %test = arith.cmpi sgt, %i_plus_far, %c2147483640 : i32
    scf.if %test {
      sysy.store %c1, %u[%i] : !sysy.ref<9000xi32>
    } else {
      sysy.store %c2, %v[%i] : !sysy.ref<9000xi32>
    }
  }
  sysy.return
}

//   may_wrap(n, 2147483637);
sysy.func @wraps(%n: i32) {
  %c2147483637 = arith.constant 2147483637 : i32
  sysy.call @may_wrap(%n, %c2147483637) : (i32, i32) -> ()
  sysy.return
}

//   int i = 0;
//   while (i < n) { if (i < u[i]) v[i] = 2; i = i + 1; }
// CHECK: tests_data: unchanged
sysy.func @tests_data(%n: i32) {
  %c2 = arith.constant 2 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %u_i = sysy.load %u[%i] : !sysy.ref<9000xi32>
    %i_lt_u_i = arith.cmpi slt, %i, %u_i : i32
    scf.if %i_lt_u_i {
      sysy.store %c2, %v[%i] : !sysy.ref<9000xi32>
    } else {
    }
  }
  sysy.return
}

// The tests hold at the borders, not inside. The interior is the loop that is not marked short.
//   int i = 0;
//   while (i < n) {
//     int d = -1;
//     while (d <= 1) {
//       int at = i + d;
//       if (at < 0) at = 0;
//       else if (at > n - 1) at = n - 1;
//       u[i] = u[i] * 3 + v[at];
//       d = d + 1;
//     }
//     i = i + 1;
//   }
// IR-LABEL: sysy.func @clamped_window
// IR:       sysy.short
// IR:       scf.for
// IR-NOT:   scf.if
// IR:       sysy.load %v
// IR:       sysy.short
sysy.func @clamped_window(%n: i32) {
  %cm1 = arith.constant -1 : i32
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %cm1_i64 = arith.constant -1 : i64
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c2_i64 = arith.constant 2 : i64
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  %n_minus_1 = arith.addi %n, %cm1 : i32
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    scf.for %wide_d = %cm1_i64 to %c2_i64 step %c1_i64 : i64 {
      %d = arith.trunci %wide_d overflow<nsw> : i64 to i32
      %at = arith.addi %i, %d : i32
      %at_lt_0 = arith.cmpi slt, %at, %c0 : i32
      %new_at = scf.if %at_lt_0 -> (i32) {
        scf.yield %c0 : i32
      } else {
        %at_gt_n_minus_1 = arith.cmpi sgt, %at, %n_minus_1 : i32
        %new_at_2 = scf.if %at_gt_n_minus_1 -> (i32) {
          scf.yield %n_minus_1 : i32
        } else {
          scf.yield %at : i32
        }
        scf.yield %new_at_2 : i32
      }
      %u_i = sysy.load %u[%i] : !sysy.ref<9000xi32>
      %product = arith.muli %u_i, %c3 : i32
      %v_at = sysy.load %v[%new_at] : !sysy.ref<9000xi32>
      %sum = arith.addi %product, %v_at : i32
      sysy.store %sum, %u[%i] : !sysy.ref<9000xi32>
    }
  }
  sysy.return
}
