// RUN: %{run-pass} %s %t --sysy-join-guards | FileCheck %s
// RUN: FileCheck %s --check-prefix=IR < %t.after.mlir

sysy.global @u : !sysy.ref<9000xi32>
sysy.global @v : !sysy.ref<9000xi32>
sysy.global @w : !sysy.ref<9000xi32>

//   least = 99;
//   for (i = 0; i < n; i++)
//     if (v[i] != 0 && u[i] < least) least = u[i];
//   return least;
// CHECK: right_side_of_and: changed; guard joined
// IR-LABEL: sysy.func @right_side_of_and
// IR-NOT:   sysy.and
// IR:       %[[BOTH:.*]] = arith.andi
// IR-NEXT:  scf.if %[[BOTH]]
sysy.func @right_side_of_and(%n: i32) -> i32 {
  %c99 = arith.constant 99 : i32
  %c0 = arith.constant 0 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  %final_least = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%least = %c99) -> (i32) : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %v_i_ne_0 = arith.cmpi ne, %v_i, %c0 : i32
    %both = sysy.and %v_i_ne_0 {
      %u_i = sysy.load %u[%i] : !sysy.ref<9000xi32>
      %u_i_lt_least = arith.cmpi slt, %u_i, %least : i32
      sysy.yield %u_i_lt_least : i1
    }
    %new_least = scf.if %both -> (i32) {
      %next_least = sysy.load %u[%i] : !sysy.ref<9000xi32>
      scf.yield %next_least : i32
    } else {
      scf.yield %least : i32
    }
    scf.yield %new_least : i32
  }
  sysy.return %final_least : i32
}

// Only the guard keeps this load from running.
//   least = 99;
//   for (i = 0; i < n; i++)
//     if (v[i] == 7 && u[w[i]] < least) least = i;
//   return least;
// CHECK: load_may_be_out_of_range: unchanged; guard kept apart
sysy.func @load_may_be_out_of_range(%n: i32) -> i32 {
  %c99 = arith.constant 99 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c7 = arith.constant 7 : i32
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %w = sysy.address_of @w : !sysy.ref<9000xi32>
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  %final_least = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%least = %c99) -> (i32) : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %v_i_eq_7 = arith.cmpi eq, %v_i, %c7 : i32
    %both = sysy.and %v_i_eq_7 {
      %w_i = sysy.load %w[%i] : !sysy.ref<9000xi32>
      %u_w_i = sysy.load %u[%w_i] : !sysy.ref<9000xi32>
      %u_w_i_lt_least = arith.cmpi slt, %u_w_i, %least : i32
      sysy.yield %u_w_i_lt_least : i1
    }
    %new_least = scf.if %both -> (i32) {
      scf.yield %i : i32
    } else {
      scf.yield %least : i32
    }
    scf.yield %new_least : i32
  }
  sysy.return %final_least : i32
}

//   least = 99;
//   for (i = 0; i < n; i++)
//     if (v[i] != 0) {
//       d = u[i];
//       if (d < least) least = d;
//     }
//   return least;
// CHECK: nested_branch: changed; guard joined
// IR-LABEL: sysy.func @nested_branch
// IR:       %[[BOTH:.*]] = arith.andi
// IR-NEXT:  scf.if %[[BOTH]]
// IR-NOT:   scf.if
// IR:       sysy.return
sysy.func @nested_branch(%n: i32) -> i32 {
  %c99 = arith.constant 99 : i32
  %c0 = arith.constant 0 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  %final_least = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%least = %c99) -> (i32) : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %v_i_ne_0 = arith.cmpi ne, %v_i, %c0 : i32
    %new_least = scf.if %v_i_ne_0 -> (i32) {
      %d = sysy.load %u[%i] : !sysy.ref<9000xi32>
      %d_lt_least = arith.cmpi slt, %d, %least : i32
      %new_least_2 = scf.if %d_lt_least -> (i32) {
        scf.yield %d : i32
      } else {
        scf.yield %least : i32
      }
      scf.yield %new_least_2 : i32
    } else {
      scf.yield %least : i32
    }
    scf.yield %new_least : i32
  }
  sysy.return %final_least : i32
}

//   least = 99;
//   for (i = 0; i < n; i++)
//     if (v[i] != 0) {}
//     else {
//       d = u[i];
//       if (d < least) least = d;
//     }
//   return least;
// CHECK: branch_in_an_else: changed; guard joined
sysy.func @branch_in_an_else(%n: i32) -> i32 {
  %c99 = arith.constant 99 : i32
  %c0 = arith.constant 0 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  %final_least = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%least = %c99) -> (i32) : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %v_i_ne_0 = arith.cmpi ne, %v_i, %c0 : i32
    %new_least = scf.if %v_i_ne_0 -> (i32) {
      scf.yield %least : i32
    } else {
      %d = sysy.load %u[%i] : !sysy.ref<9000xi32>
      %d_lt_least = arith.cmpi slt, %d, %least : i32
      %new_least_2 = scf.if %d_lt_least -> (i32) {
        scf.yield %d : i32
      } else {
        scf.yield %least : i32
      }
      scf.yield %new_least_2 : i32
    }
    scf.yield %new_least : i32
  }
  sysy.return %final_least : i32
}

//   least = 99;
//   for (i = 0; i < n; i++)
//     if (v[i] != 0) {
//       d = u[i];
//       if (d < least) least = d;
//     }
//     else w[i] = n;
//   return least;
// CHECK: other_arm_has_work: unchanged
sysy.func @other_arm_has_work(%n: i32) -> i32 {
  %c99 = arith.constant 99 : i32
  %c0 = arith.constant 0 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %w = sysy.address_of @w : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  %final_least = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%least = %c99) -> (i32) : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %v_i_ne_0 = arith.cmpi ne, %v_i, %c0 : i32
    %new_least = scf.if %v_i_ne_0 -> (i32) {
      %d = sysy.load %u[%i] : !sysy.ref<9000xi32>
      %d_lt_least = arith.cmpi slt, %d, %least : i32
      %new_least_2 = scf.if %d_lt_least -> (i32) {
        scf.yield %d : i32
      } else {
        scf.yield %least : i32
      }
      scf.yield %new_least_2 : i32
    } else {
      sysy.store %n, %w[%i] : !sysy.ref<9000xi32>
      scf.yield %least : i32
    }
    scf.yield %new_least : i32
  }
  sysy.return %final_least : i32
}

//   least = 99;
//   for (i = 0; i < n; i++)
//     if (v[i] != 0) {
//       d = u[i];
//       if (d < least) least = d;
//       w[i] = n;
//     }
//   return least;
// CHECK: work_after_the_update: unchanged
sysy.func @work_after_the_update(%n: i32) -> i32 {
  %c99 = arith.constant 99 : i32
  %c0 = arith.constant 0 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %w = sysy.address_of @w : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  %final_least = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%least = %c99) -> (i32) : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %v_i_ne_0 = arith.cmpi ne, %v_i, %c0 : i32
    %new_least = scf.if %v_i_ne_0 -> (i32) {
      %d = sysy.load %u[%i] : !sysy.ref<9000xi32>
      %d_lt_least = arith.cmpi slt, %d, %least : i32
      %new_least_2 = scf.if %d_lt_least -> (i32) {
        scf.yield %d : i32
      } else {
        scf.yield %least : i32
      }
      sysy.store %n, %w[%i] : !sysy.ref<9000xi32>
      scf.yield %new_least_2 : i32
    } else {
      scf.yield %least : i32
    }
    scf.yield %new_least : i32
  }
  sysy.return %final_least : i32
}

//   least = 99;
//   for (i = 0; i < n; i++)
//     if (v[i] != 0) {
//       w[i] = n;
//       if (i < least) least = i;
//     }
//   return least;
// CHECK: store_before_the_test: unchanged; guard kept apart
sysy.func @store_before_the_test(%n: i32) -> i32 {
  %c99 = arith.constant 99 : i32
  %c0 = arith.constant 0 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %w = sysy.address_of @w : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  %final_least = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%least = %c99) -> (i32) : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %v_i_ne_0 = arith.cmpi ne, %v_i, %c0 : i32
    %new_least = scf.if %v_i_ne_0 -> (i32) {
      sysy.store %n, %w[%i] : !sysy.ref<9000xi32>
      %i_lt_least = arith.cmpi slt, %i, %least : i32
      %new_least_2 = scf.if %i_lt_least -> (i32) {
        scf.yield %i : i32
      } else {
        scf.yield %least : i32
      }
      scf.yield %new_least_2 : i32
    } else {
      scf.yield %least : i32
    }
    scf.yield %new_least : i32
  }
  sysy.return %final_least : i32
}

//   least = 99;
//   for (i = 0; i < n; i++)
//     if (v[i] != 0) {
//       d = u[i] / v[i];
//       if (d < least) least = d;
//     }
//   return least;
// CHECK: long_test: unchanged; guard kept apart
sysy.func @long_test(%n: i32) -> i32 {
  %c99 = arith.constant 99 : i32
  %c0 = arith.constant 0 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  %final_least = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%least = %c99) -> (i32) : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %v_i_ne_0 = arith.cmpi ne, %v_i, %c0 : i32
    %new_least = scf.if %v_i_ne_0 -> (i32) {
      %u_i = sysy.load %u[%i] : !sysy.ref<9000xi32>
      %v_i_2 = sysy.load %v[%i] : !sysy.ref<9000xi32>
      %d = arith.divsi %u_i, %v_i_2 : i32
      %d_lt_least = arith.cmpi slt, %d, %least : i32
      %new_least_2 = scf.if %d_lt_least -> (i32) {
        scf.yield %d : i32
      } else {
        scf.yield %least : i32
      }
      scf.yield %new_least_2 : i32
    } else {
      scf.yield %least : i32
    }
    scf.yield %new_least : i32
  }
  sysy.return %final_least : i32
}

//   least = 99;
//   for (i = 0; i < n; i++)
//     if (i != 3) {
//       d = u[i];
//       if (d < least) least = d;
//     }
//   return least;
// CHECK: guard_is_not_on_data: unchanged
sysy.func @guard_is_not_on_data(%n: i32) -> i32 {
  %c99 = arith.constant 99 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i32
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  %final_least = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%least = %c99) -> (i32) : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %i_ne_3 = arith.cmpi ne, %i, %c3 : i32
    %new_least = scf.if %i_ne_3 -> (i32) {
      %d = sysy.load %u[%i] : !sysy.ref<9000xi32>
      %d_lt_least = arith.cmpi slt, %d, %least : i32
      %new_least_2 = scf.if %d_lt_least -> (i32) {
        scf.yield %d : i32
      } else {
        scf.yield %least : i32
      }
      scf.yield %new_least_2 : i32
    } else {
      scf.yield %least : i32
    }
    scf.yield %new_least : i32
  }
  sysy.return %final_least : i32
}

//   least = 99;
//   for (i = 0; i < n; i++)
//     if (v[i] != 0) {
//       d = u[i];
//       if (d != least) least = d;
//     }
//   return least;
// CHECK: equality_is_no_record: unchanged
sysy.func @equality_is_no_record(%n: i32) -> i32 {
  %c99 = arith.constant 99 : i32
  %c0 = arith.constant 0 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  %final_least = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%least = %c99) -> (i32) : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %v_i_ne_0 = arith.cmpi ne, %v_i, %c0 : i32
    %new_least = scf.if %v_i_ne_0 -> (i32) {
      %d = sysy.load %u[%i] : !sysy.ref<9000xi32>
      %d_ne_least = arith.cmpi ne, %d, %least : i32
      %new_least_2 = scf.if %d_ne_least -> (i32) {
        scf.yield %d : i32
      } else {
        scf.yield %least : i32
      }
      scf.yield %new_least_2 : i32
    } else {
      scf.yield %least : i32
    }
    scf.yield %new_least : i32
  }
  sysy.return %final_least : i32
}

//   for (i = 0; i < n; i++)
//     if (v[i] != 0 && n < u[i]) u[i] = n;
// CHECK: record_in_memory: changed; guard joined
sysy.func @record_in_memory(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %v_i_ne_0 = arith.cmpi ne, %v_i, %c0 : i32
    %both = sysy.and %v_i_ne_0 {
      %u_i = sysy.load %u[%i] : !sysy.ref<9000xi32>
      %n_lt_u_i = arith.cmpi slt, %n, %u_i : i32
      sysy.yield %n_lt_u_i : i1
    }
    scf.if %both {
      sysy.store %n, %u[%i] : !sysy.ref<9000xi32>
    }
  }
  sysy.return
}

//   for (i = 0; i < n; i++)
//     if (v[i] != 0 && n < u[i]) w[i] = n;
// CHECK: other_cell_is_stored: unchanged
sysy.func @other_cell_is_stored(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %w = sysy.address_of @w : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %v_i_ne_0 = arith.cmpi ne, %v_i, %c0 : i32
    %both = sysy.and %v_i_ne_0 {
      %u_i = sysy.load %u[%i] : !sysy.ref<9000xi32>
      %n_lt_u_i = arith.cmpi slt, %n, %u_i : i32
      sysy.yield %n_lt_u_i : i1
    }
    scf.if %both {
      sysy.store %n, %w[%i] : !sysy.ref<9000xi32>
    }
  }
  sysy.return
}

//   for (i = 0; i < n; i++) {
//     p = u[i]; q = w[i];
//     if (v[i] != 0 && q < p) {
//       u[i] = q; w[i] = p;
//     }
//   }
// CHECK: exchange: unchanged
sysy.func @exchange(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %w = sysy.address_of @w : !sysy.ref<9000xi32>
  %v = sysy.address_of @v : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %p = sysy.load %u[%i] : !sysy.ref<9000xi32>
    %q = sysy.load %w[%i] : !sysy.ref<9000xi32>
    %v_i = sysy.load %v[%i] : !sysy.ref<9000xi32>
    %v_i_ne_0 = arith.cmpi ne, %v_i, %c0 : i32
    %both = sysy.and %v_i_ne_0 {
      %q_lt_p = arith.cmpi slt, %q, %p : i32
      sysy.yield %q_lt_p : i1
    }
    scf.if %both {
      sysy.store %q, %u[%i] : !sysy.ref<9000xi32>
      sysy.store %p, %w[%i] : !sysy.ref<9000xi32>
    }
  }
  sysy.return
}
