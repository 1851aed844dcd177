// RUN: %{run-pass} %s %t --sysy-fixed-points | FileCheck %s
// RUN: FileCheck %s --check-prefix=IR < %t.after.mlir

sysy.func @putint(i32)
sysy.global @u : !sysy.ref<9000xi32>
sysy.global @v : !sysy.ref<9000xi32>

//   for (round = 0; round < n; round++)
//     for (i = 0; i < n; i++)
//       if (u[i + 1] < u[i]) u[i] = u[i + 1];
// CHECK: relaxation: changed; this loop stops
// IR-LABEL: sysy.func @relaxation
// IR:       scf.for
// IR:         scf.if
// IR:           scf.for
sysy.func @relaxation(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1 = arith.constant 1 : i32
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_round = %c0_i64 to %wide_n step %c1_i64 : i64 {
    scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %i_plus_1 = arith.addi %i, %c1 : i32
      %u_i_plus_1 = sysy.load %u[%i_plus_1] : !sysy.ref<9000xi32>
      %u_i = sysy.load %u[%i] : !sysy.ref<9000xi32>
      %u_i_plus_1_lt_u_i = arith.cmpi slt, %u_i_plus_1, %u_i : i32
      scf.if %u_i_plus_1_lt_u_i {
        %u_i_plus_1_2 = sysy.load %u[%i_plus_1] : !sysy.ref<9000xi32>
        sysy.store %u_i_plus_1_2, %u[%i] : !sysy.ref<9000xi32>
      }
    }
  }
  sysy.return
}

//   for (round = 0; round < n; round++)
//     for (i = 0; i < n; i++)
//       if (u[i + 1] < round) u[i] = u[i + 1];
// CHECK: reads_its_counter: unchanged
sysy.func @reads_its_counter(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1 = arith.constant 1 : i32
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_round = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %round = arith.trunci %wide_round overflow<nsw> : i64 to i32
    scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %i_plus_1 = arith.addi %i, %c1 : i32
      %u_i_plus_1 = sysy.load %u[%i_plus_1] : !sysy.ref<9000xi32>
      %u_i_plus_1_lt_round = arith.cmpi slt, %u_i_plus_1, %round : i32
      scf.if %u_i_plus_1_lt_round {
        %u_i_plus_1_2 = sysy.load %u[%i_plus_1] : !sysy.ref<9000xi32>
        sysy.store %u_i_plus_1_2, %u[%i] : !sysy.ref<9000xi32>
      }
    }
  }
  sysy.return
}

// No round would pass without a store.
//   for (round = 0; round < n; round++) {
//     for (i = 0; i < n; i++)
//       if (u[i + 1] < u[i]) u[i] = u[i + 1];
//     v[0] = n;
//   }
// CHECK: store_outside_the_test: unchanged
sysy.func @store_outside_the_test(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1 = arith.constant 1 : i32
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_round = %c0_i64 to %wide_n step %c1_i64 : i64 {
    scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %i_plus_1 = arith.addi %i, %c1 : i32
      %u_i_plus_1 = sysy.load %u[%i_plus_1] : !sysy.ref<9000xi32>
      %u_i = sysy.load %u[%i] : !sysy.ref<9000xi32>
      %u_i_plus_1_lt_u_i = arith.cmpi slt, %u_i_plus_1, %u_i : i32
      scf.if %u_i_plus_1_lt_u_i {
        %u_i_plus_1_2 = sysy.load %u[%i_plus_1] : !sysy.ref<9000xi32>
        sysy.store %u_i_plus_1_2, %u[%i] : !sysy.ref<9000xi32>
      }
    }
    sysy.store %n, %v[%c0] : !sysy.ref<9000xi32>
  }
  sysy.return
}

//   for (round = 0; round < n; round++)
//     for (i = 0; i < n; i++)
//       if (i < 5) u[i] = u[i + 1];
// CHECK: test_is_not_of_data: unchanged
sysy.func @test_is_not_of_data(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c5 = arith.constant 5 : i32
  %c1 = arith.constant 1 : i32
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_round = %c0_i64 to %wide_n step %c1_i64 : i64 {
    scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %i_lt_5 = arith.cmpi slt, %i, %c5 : i32
      scf.if %i_lt_5 {
        %i_plus_1 = arith.addi %i, %c1 : i32
        %u_i_plus_1 = sysy.load %u[%i_plus_1] : !sysy.ref<9000xi32>
        sysy.store %u_i_plus_1, %u[%i] : !sysy.ref<9000xi32>
      }
    }
  }
  sysy.return
}

// The flag would cost as much as the round.
//   for (round = 0; round < n; round++)
//     if (u[1] < u[0]) u[0] = u[1];
// CHECK: no_inner_loop: unchanged
sysy.func @no_inner_loop(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1 = arith.constant 1 : i32
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_round = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %u_1 = sysy.load %u[%c1] : !sysy.ref<9000xi32>
    %u_0 = sysy.load %u[%c0] : !sysy.ref<9000xi32>
    %u_1_lt_u_0 = arith.cmpi slt, %u_1, %u_0 : i32
    scf.if %u_1_lt_u_0 {
      %u_1_2 = sysy.load %u[%c1] : !sysy.ref<9000xi32>
      sysy.store %u_1_2, %u[%c0] : !sysy.ref<9000xi32>
    }
  }
  sysy.return
}

//   for (round = 0; round < n; round++) {
//     for (i = 0; i < n; i++)
//       if (u[i + 1] < u[i]) u[i] = u[i + 1];
//     putint(n);
//   }
// CHECK: prints: unchanged; {{.*}} it does more than store
sysy.func @prints(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1 = arith.constant 1 : i32
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_round = %c0_i64 to %wide_n step %c1_i64 : i64 {
    scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %i_plus_1 = arith.addi %i, %c1 : i32
      %u_i_plus_1 = sysy.load %u[%i_plus_1] : !sysy.ref<9000xi32>
      %u_i = sysy.load %u[%i] : !sysy.ref<9000xi32>
      %u_i_plus_1_lt_u_i = arith.cmpi slt, %u_i_plus_1, %u_i : i32
      scf.if %u_i_plus_1_lt_u_i {
        %u_i_plus_1_2 = sysy.load %u[%i_plus_1] : !sysy.ref<9000xi32>
        sysy.store %u_i_plus_1_2, %u[%i] : !sysy.ref<9000xi32>
      }
    }
    sysy.call @putint(%n) : (i32) -> ()
  }
  sysy.return
}

// The first rounds store nothing, but later ones do.
//   limit = -60;
//   for (round = 0; round < n; round++) {
//     for (i = 0; i < n; i++)
//       if (u[i + 1] < limit) u[i] = u[i + 1];
//     limit = limit + 3;
//   }
//   return limit;
// CHECK: carried_integer_still_moves: changed; this loop stops
sysy.func @carried_integer_still_moves(%n: i32) -> i32 {
  %cm60 = arith.constant -60 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  %final_limit = scf.for %wide_round = %c0_i64 to %wide_n step %c1_i64 iter_args(%limit = %cm60) -> (i32) : i64 {
    scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %i_plus_1 = arith.addi %i, %c1 : i32
      %u_i_plus_1 = sysy.load %u[%i_plus_1] : !sysy.ref<9000xi32>
      %u_i_plus_1_lt_limit = arith.cmpi slt, %u_i_plus_1, %limit : i32
      scf.if %u_i_plus_1_lt_limit {
        %u_i_plus_1_2 = sysy.load %u[%i_plus_1] : !sysy.ref<9000xi32>
        sysy.store %u_i_plus_1_2, %u[%i] : !sysy.ref<9000xi32>
      }
    }
    %next_limit = arith.addi %limit, %c3 : i32
    scf.yield %next_limit : i32
  }
  sysy.return %final_limit : i32
}

//   s = 1.0;
//   for (round = 0; round < n; round++) {
//     for (i = 0; i < n; i++)
//       if (u[i + 1] < u[i]) u[i] = u[i + 1];
//     s = s * 0.5;
//   }
//   return s;
// CHECK: carried_float: unchanged; {{.*}} it carries a float
sysy.func @carried_float(%n: i32) -> f32 {
  %c1_0 = arith.constant 1.0 : f32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1 = arith.constant 1 : i32
  %c0_5 = arith.constant 0.5 : f32
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  %final_s = scf.for %wide_round = %c0_i64 to %wide_n step %c1_i64 iter_args(%s = %c1_0) -> (f32) : i64 {
    scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
      %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
      %i_plus_1 = arith.addi %i, %c1 : i32
      %u_i_plus_1 = sysy.load %u[%i_plus_1] : !sysy.ref<9000xi32>
      %u_i = sysy.load %u[%i] : !sysy.ref<9000xi32>
      %u_i_plus_1_lt_u_i = arith.cmpi slt, %u_i_plus_1, %u_i : i32
      scf.if %u_i_plus_1_lt_u_i {
        %u_i_plus_1_2 = sysy.load %u[%i_plus_1] : !sysy.ref<9000xi32>
        sysy.store %u_i_plus_1_2, %u[%i] : !sysy.ref<9000xi32>
      }
    }
    %next_s = arith.mulf %s, %c0_5 : f32
    scf.yield %next_s : f32
  }
  sysy.return %final_s : f32
}
