// Writes a global that it calls constant.
module attributes {sysy.level = "sysy", sysy.version = 1 : i64} {
  sysy.global constant @c : !sysy.ref<1xi32> = dense<10> : tensor<1xi32>
  sysy.func @main() -> i32 {
    %zero = arith.constant 0 : i32
    %twenty = arith.constant 20 : i32
    %c = sysy.address_of @c : !sysy.ref<1xi32>
    %all = sysy.slice %c[] : !sysy.ref<1xi32>
    sysy.call @set(%all, %twenty) : (!sysy.ref<?xi32>, i32) -> ()
    %value = sysy.load %c[%zero] : !sysy.ref<1xi32>
    sysy.putf "%d\n"(%value) : i32
    sysy.return %zero : i32
  }
  sysy.func @set(%to: !sysy.ref<?xi32>, %value: i32) {
    %zero = arith.constant 0 : i32
    sysy.store %value, %to[%zero] : !sysy.ref<?xi32>
    sysy.return
  }
}
