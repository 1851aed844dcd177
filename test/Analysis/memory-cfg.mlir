// RUN: sysy-opt %s --sysy-print-memory -o /dev/null | FileCheck %s

llvm.mlir.global internal @m() : !llvm.array<64 x i32>
llvm.func @putarray(i32, !llvm.ptr)

// The offsets are those that subscripts give on the levels above.
// CHECK-LABEL: @offsets:
// CHECK-NEXT:  summary: reads @m, writes @m
// CHECK-NEXT:  #0: store @m + 32 * %arg0 + 4
// CHECK-NEXT:  #1: load @m + 32 * %arg0 + 4
// CHECK-NEXT:  #2: load @m + 32 * %arg1
// CHECK-NEXT:  #3: load @m + 32 * %arg1
// CHECK-NEXT:  #0, #1: must alias
// CHECK-NEXT:  #0, #2: no alias
// CHECK-NEXT:  #0, #3: may alias
llvm.func @offsets(%i: i32, %j: i32) {
  %m = llvm.mlir.addressof @m : !llvm.ptr
  %row = llvm.getelementptr %m[%i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<8 x i32>
  %cell = llvm.getelementptr %row[1] : (!llvm.ptr) -> !llvm.ptr, i32
  %bytes = llvm.getelementptr %row[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %other = llvm.getelementptr %m[%j] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<8 x i32>
  llvm.store %i, %cell : i32, !llvm.ptr
  %same = llvm.load %bytes : !llvm.ptr -> i32
  %other_column = llvm.load %other : !llvm.ptr -> i32
  %two_columns = llvm.load %other : !llvm.ptr -> i64
  llvm.return
}

// The store's subscript is at most 7.
// CHECK-LABEL: @ranges:
// CHECK:       #4, #0: may read
// CHECK:       loop: besides its accesses, reads @m, input or output
// CHECK-NEXT:    #1: fixed address, may be written, can run early
// CHECK-NEXT:    #2: fixed address, not written, can run early
// CHECK-NEXT:    #3: fixed address, may be written, cannot run early
llvm.func @ranges(%start: i32, %wanted: i1, %goes_on: i1) {
  %c7 = arith.constant 7 : i32
  %m = llvm.mlir.addressof @m : !llvm.ptr
  %near = llvm.getelementptr %m[7] : (!llvm.ptr) -> !llvm.ptr, i32
  %far = llvm.getelementptr %m[8] : (!llvm.ptr) -> !llvm.ptr, i32
  %any = llvm.getelementptr %m[%start] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  cf.br ^loop(%start : i32)
^loop(%x: i32):
  %k = arith.andi %x, %c7 : i32
  %cell = llvm.getelementptr %m[%k] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  llvm.store %x, %cell : i32, !llvm.ptr
  %next = llvm.load %near : !llvm.ptr -> i32
  cf.cond_br %wanted, ^reads, ^latch
^reads:
  %in_range = llvm.load %far : !llvm.ptr -> i32
  %unknown = llvm.load %any : !llvm.ptr -> i32
  cf.br ^latch
^latch:
  llvm.call @putarray(%x, %m) : (i32, !llvm.ptr) -> ()
  cf.cond_br %goes_on, ^loop(%next : i32), ^done
^done:
  llvm.return
}

// `a[i][0]` is apart from `a[j][2]`, but not from `a[j][3]` or `a[j][i]`.
// CHECK-LABEL: @rows_of_three:
// CHECK:       #0, #1: no alias
// CHECK-NEXT:  #0, #2: may alias
// CHECK-NEXT:  #0, #3: may alias
llvm.func @rows_of_three(%a: !llvm.ptr, %i: i32, %j: i32) {
  %a_i_0_row = llvm.getelementptr %a[%i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<3 x i32>
  %a_i_0_ptr = llvm.getelementptr %a_i_0_row[0] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %i, %a_i_0_ptr : i32, !llvm.ptr
  %a_j_2_row = llvm.getelementptr %a[%j] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<3 x i32>
  %a_j_2_ptr = llvm.getelementptr %a_j_2_row[2] : (!llvm.ptr) -> !llvm.ptr, i32
  %other_column = llvm.load %a_j_2_ptr : !llvm.ptr -> i32
  %a_j_3_ptr = llvm.getelementptr %a_j_2_row[3] : (!llvm.ptr) -> !llvm.ptr, i32
  %next_row = llvm.load %a_j_3_ptr : !llvm.ptr -> i32
  %a_j_i_ptr = llvm.getelementptr %a_j_2_row[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %any_column = llvm.load %a_j_i_ptr : !llvm.ptr -> i32
  llvm.return
}
