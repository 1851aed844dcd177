// Each comment shows the body of a nest in which i and j run from 0 to n.
// RUN: %{run-pass} %s %t --sysy-unroll-and-jam | FileCheck %s

sysy.global @a : !sysy.ref<1000x1000xi32>
sysy.global @u : !sysy.ref<9000xi32>
sysy.global @x : !sysy.ref<1000x1000xf32>

//   a[i + 1][j + 1] = a[i + 1][j] % 1009 * 7 + a[i + 1][j + 2];
// CHECK: independent_rows: changed; loop unrolled 4 times and jammed{{$}}
sysy.func @independent_rows(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1 = arith.constant 1 : i32
  %c7 = arith.constant 7 : i32
  %c1009 = arith.constant 1009 : i32
  %offset = arith.constant 2 : i32
  %a = sysy.address_of @a : !sysy.ref<1000x1000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
      %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
      %below = arith.addi %i, %c1 : i32
      %right = arith.addi %j, %c1 : i32
      %column = arith.addi %j, %offset : i32
      %left = sysy.load %a[%below, %j] : !sysy.ref<1000x1000xi32>
      %other = sysy.load %a[%below, %column] : !sysy.ref<1000x1000xi32>
      %rest = arith.remsi %left, %c1009 : i32
      %product = arith.muli %rest, %c7 : i32
      %sum = arith.addi %product, %other : i32
      sysy.store %sum, %a[%below, %right] : !sysy.ref<1000x1000xi32>
    }
  }
  sysy.return
}

//   a[i + 1][j + 1] = a[i + 1][j] % 1009 * 7 + a[i][j + 1];
// CHECK: needs_above: changed; loop unrolled 4 times and jammed, at a lag of 1
sysy.func @needs_above(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1 = arith.constant 1 : i32
  %c7 = arith.constant 7 : i32
  %c1009 = arith.constant 1009 : i32
  %offset = arith.constant 1 : i32
  %a = sysy.address_of @a : !sysy.ref<1000x1000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
      %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
      %below = arith.addi %i, %c1 : i32
      %right = arith.addi %j, %c1 : i32
      %column = arith.addi %j, %offset : i32
      %left = sysy.load %a[%below, %j] : !sysy.ref<1000x1000xi32>
      %other = sysy.load %a[%i, %column] : !sysy.ref<1000x1000xi32>
      %rest = arith.remsi %left, %c1009 : i32
      %product = arith.muli %rest, %c7 : i32
      %sum = arith.addi %product, %other : i32
      sysy.store %sum, %a[%below, %right] : !sysy.ref<1000x1000xi32>
    }
  }
  sysy.return
}

//   a[i + 1][j + 1] = a[i + 1][j] % 1009 * 7 + a[i][j + 2];
// CHECK: needs_above_right: changed; loop unrolled 4 times and jammed, at a lag of 2
sysy.func @needs_above_right(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1 = arith.constant 1 : i32
  %c7 = arith.constant 7 : i32
  %c1009 = arith.constant 1009 : i32
  %offset = arith.constant 2 : i32
  %a = sysy.address_of @a : !sysy.ref<1000x1000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
      %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
      %below = arith.addi %i, %c1 : i32
      %right = arith.addi %j, %c1 : i32
      %column = arith.addi %j, %offset : i32
      %left = sysy.load %a[%below, %j] : !sysy.ref<1000x1000xi32>
      %other = sysy.load %a[%i, %column] : !sysy.ref<1000x1000xi32>
      %rest = arith.remsi %left, %c1009 : i32
      %product = arith.muli %rest, %c7 : i32
      %sum = arith.addi %product, %other : i32
      sysy.store %sum, %a[%below, %right] : !sysy.ref<1000x1000xi32>
    }
  }
  sysy.return
}

//   a[i + 1][j + 1] = a[i + 1][j] % 1009 * 7 + a[i][j + 3];
// CHECK: needs_two_right: changed; loop unrolled 4 times and jammed, at a lag of 2
sysy.func @needs_two_right(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1 = arith.constant 1 : i32
  %c7 = arith.constant 7 : i32
  %c1009 = arith.constant 1009 : i32
  %offset = arith.constant 3 : i32
  %a = sysy.address_of @a : !sysy.ref<1000x1000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
      %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
      %below = arith.addi %i, %c1 : i32
      %right = arith.addi %j, %c1 : i32
      %column = arith.addi %j, %offset : i32
      %left = sysy.load %a[%below, %j] : !sysy.ref<1000x1000xi32>
      %other = sysy.load %a[%i, %column] : !sysy.ref<1000x1000xi32>
      %rest = arith.remsi %left, %c1009 : i32
      %product = arith.muli %rest, %c7 : i32
      %sum = arith.addi %product, %other : i32
      sysy.store %sum, %a[%below, %right] : !sysy.ref<1000x1000xi32>
    }
  }
  sysy.return
}

//   a[i + 1][j + 1] = a[i + 1][j] % 1009 * 7 + a[i][j + 4];
// CHECK: needs_three_right: unchanged; {{.*}} may reverse a dependence
sysy.func @needs_three_right(%n: i32) {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c1 = arith.constant 1 : i32
  %c7 = arith.constant 7 : i32
  %c1009 = arith.constant 1009 : i32
  %offset = arith.constant 4 : i32
  %a = sysy.address_of @a : !sysy.ref<1000x1000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 : i64 {
      %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
      %below = arith.addi %i, %c1 : i32
      %right = arith.addi %j, %c1 : i32
      %column = arith.addi %j, %offset : i32
      %left = sysy.load %a[%below, %j] : !sysy.ref<1000x1000xi32>
      %other = sysy.load %a[%i, %column] : !sysy.ref<1000x1000xi32>
      %rest = arith.remsi %left, %c1009 : i32
      %product = arith.muli %rest, %c7 : i32
      %sum = arith.addi %product, %other : i32
      sysy.store %sum, %a[%below, %right] : !sysy.ref<1000x1000xi32>
    }
  }
  sysy.return
}

//   if (a[i][j] < m) m = a[i][j]; u[j] = u[j] + a[i][j];
// CHECK: int_minimum: changed; loop unrolled 4 times and jammed
sysy.func @int_minimum(%n: i32) -> i32 {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %start = arith.constant 5 : i32
  %a = sysy.address_of @a : !sysy.ref<1000x1000xi32>
  %u = sysy.address_of @u : !sysy.ref<9000xi32>
  %wide_n = arith.extsi %n : i32 to i64
  %result = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%so_far = %start) -> (i32) : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %after_row = scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 iter_args(%m = %so_far) -> (i32) : i64 {
      %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
      %term = sysy.load %a[%i, %j] : !sysy.ref<1000x1000xi32>
      %beats = arith.cmpi slt, %term, %m : i32
      %next = arith.select %beats, %term, %m : i32
      %u_j = sysy.load %u[%j] : !sysy.ref<9000xi32>
      %sum = arith.addi %u_j, %term : i32
      sysy.store %sum, %u[%j] : !sysy.ref<9000xi32>
      scf.yield %next : i32
    }
    scf.yield %after_row : i32
  }
  sysy.return %result : i32
}

//   if (x[i][j] > m) m = x[i][j];
// CHECK: float_maximum: changed; loop unrolled 4 times and jammed
sysy.func @float_maximum(%n: i32) -> f32 {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %start = arith.constant 5.0 : f32
  %x = sysy.address_of @x : !sysy.ref<1000x1000xf32>
  %wide_n = arith.extsi %n : i32 to i64
  %result = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%so_far = %start) -> (f32) : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %after_row = scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 iter_args(%m = %so_far) -> (f32) : i64 {
      %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
      %term = sysy.load %x[%i, %j] : !sysy.ref<1000x1000xf32>
      %beats = arith.cmpf ogt, %term, %m : f32
      %next = arith.select %beats, %term, %m : f32
      scf.yield %next : f32
    }
    scf.yield %after_row : f32
  }
  sysy.return %result : f32
}

//   if (x[i][j] < m) m = x[i][j];
// CHECK: float_minimum: changed; loop unrolled 4 times and jammed
sysy.func @float_minimum(%n: i32) -> f32 {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %start = arith.constant 5.0 : f32
  %x = sysy.address_of @x : !sysy.ref<1000x1000xf32>
  %wide_n = arith.extsi %n : i32 to i64
  %result = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%so_far = %start) -> (f32) : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %after_row = scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 iter_args(%m = %so_far) -> (f32) : i64 {
      %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
      %term = sysy.load %x[%i, %j] : !sysy.ref<1000x1000xf32>
      %beats = arith.cmpf olt, %term, %m : f32
      %next = arith.select %beats, %term, %m : f32
      scf.yield %next : f32
    }
    scf.yield %after_row : f32
  }
  sysy.return %result : f32
}

//   if (x[i][j] >= m) m = x[i][j];
// CHECK: last_of_equal_floats: unchanged; {{.*}} order of float operations
sysy.func @last_of_equal_floats(%n: i32) -> f32 {
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %start = arith.constant 5.0 : f32
  %x = sysy.address_of @x : !sysy.ref<1000x1000xf32>
  %wide_n = arith.extsi %n : i32 to i64
  %result = scf.for %wide_i = %c0_i64 to %wide_n step %c1_i64 iter_args(%so_far = %start) -> (f32) : i64 {
    %i = arith.trunci %wide_i overflow<nsw> : i64 to i32
    %after_row = scf.for %wide_j = %c0_i64 to %wide_n step %c1_i64 iter_args(%m = %so_far) -> (f32) : i64 {
      %j = arith.trunci %wide_j overflow<nsw> : i64 to i32
      %term = sysy.load %x[%i, %j] : !sysy.ref<1000x1000xf32>
      %beats = arith.cmpf oge, %term, %m : f32
      %next = arith.select %beats, %term, %m : f32
      scf.yield %next : f32
    }
    scf.yield %after_row : f32
  }
  sysy.return %result : f32
}
