// RUN: sysy-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{elements must be i32 or f32, not 'i64'}}
sysy.global @g : !sysy.ref<i64>

// -----
// expected-error @+1 {{only the first size may be unknown}}
sysy.func @f(!sysy.ref<?x?xi32>)

// -----
// expected-error @+1 {{an array must have fewer than 2^31 elements}}
sysy.global @g : !sysy.ref<65536x32768xi32>

// -----
// expected-error @+1 {{attribute 'type' failed to satisfy constraint}}
sysy.global @g : !sysy.ref<?xi32>

// -----
// expected-error @+1 {{needs a dense or sparse initial value of type 'tensor<4xi32>'}}
sysy.global @g : !sysy.ref<2x2xi32> = dense<1> : tensor<2x2xi32>

// -----
// expected-error @+1 {{unknown level "attic"}}
module attributes {sysy.level = "attic"} {}

// -----
// expected-error @+1 {{the module's format version is 99 : i64, but this release reads version}}
module attributes {sysy.version = 99} {}

// -----
// expected-error @+1 {{takes scalars and arrays whose first size is unknown, not '!sysy.ref<4xi32>'}}
sysy.func @f(!sysy.ref<4xi32>)

// -----
// expected-error @+1 {{gives one scalar, one tensor or nothing}}
sysy.func @f() -> (i32, i32)

// -----
// expected-error @+1 {{must end in a return, a yield or an unreachable}}
sysy.func @f() {
  llvm.unreachable
}

// -----
sysy.global @g : !sysy.ref<i32>
sysy.func @f() {
  // expected-error @+1 {{calls @g, which is no function}}
  sysy.call @g() : () -> ()
  sysy.return
}

// -----
sysy.func @f(%x: i32) {
  // expected-error @+1 {{does not match its callee's type '(i32) -> ()'}}
  sysy.call @f() : () -> ()
  sysy.return
}

// -----
sysy.func @f() {
  // expected-error @+1 {{names @f, which is no global}}
  %0 = sysy.address_of @f : !sysy.ref<i32>
  sysy.return
}

// -----
sysy.global @g : !sysy.ref<f32>
sysy.func @f() {
  // expected-error @+1 {{does not match its global's type '!sysy.ref<f32>'}}
  %0 = sysy.address_of @g : !sysy.ref<i32>
  sysy.return
}

// -----
sysy.func @f(%a: !sysy.ref<?x4xi32>, %i: i32) {
  // expected-error @+1 {{needs 2 subscripts, but has 1}}
  %0 = sysy.load %a[%i] : !sysy.ref<?x4xi32>
  sysy.return
}

// -----
sysy.func @f(%a: !sysy.ref<?xi32>, %i: i32) {
  // expected-error @+1 {{needs 1 subscripts, but has 0}}
  sysy.store %i, %a[] : !sysy.ref<?xi32>
  sysy.return
}

// -----
sysy.func @f(%a: !sysy.ref<?xi32>, %i: i32, %x: f32) {
  // expected-error @+1 {{failed to verify}}
  "sysy.store"(%x, %a, %i) : (f32, !sysy.ref<?xi32>, i32) -> ()
  sysy.return
}

// -----
sysy.func @f(%a: !sysy.ref<?xi32>, %i: i32) {
  // expected-error @+1 {{a slice must leave at least one size}}
  %0 = sysy.slice %a[%i] : !sysy.ref<?xi32>
  sysy.return
}

// -----
sysy.func @f(%a: !sysy.ref<?xi32>) {
  // expected-error @+1 {{operand #0 must be}}
  sysy.clear %a : !sysy.ref<?xi32>
  sysy.return
}

// -----
sysy.func @f(%c: i1) {
  // expected-error @+1 {{cannot end in}}
  sysy.if %c {
    llvm.unreachable
  }
  sysy.return
}

// -----
sysy.func @f(%c: i1, %x: f32) {
  %0 = sysy.if %c -> i32 {
    // expected-error @+1 {{gives ('f32') where ('i32') is expected}}
    sysy.yield %x : f32
  } else {
    sysy.return
  }
  sysy.return
}

// -----
sysy.func @f(%x: i32) {
  // expected-error @+1 {{needs one region argument of each operand's type}}
  "sysy.while"(%x) ({
    sysy.break
  }) : (i32) -> ()
  sysy.return
}

// -----
sysy.func @f() {
  sysy.while {
    // expected-error @+1 {{expects parent op}}
    sysy.yield
  }
  sysy.return
}

// -----
sysy.func @f(%x: i32) {
  sysy.while (%i = %x) : (i32) -> () {
    // expected-error @+1 {{gives () where ('i32') is expected}}
    sysy.continue
  }
  sysy.return
}

// -----
sysy.func @f(%x: i32) {
  sysy.while {
    // expected-error @+1 {{gives ('i32') where () is expected}}
    sysy.break %x : i32
  }
  sysy.return
}

// -----
sysy.func @f() {
  sysy.while {
    sysy.scope {
      // expected-error @+1 {{must reach a sysy.while through sysy.if alone}}
      sysy.break
    }
    sysy.continue
  }
  sysy.return
}

// -----
sysy.func @f(%c: i1) {
  scf.if %c {
    sysy.if %c {
      // expected-error @+1 {{must reach a function or scope through sysy.if and sysy.while alone}}
      sysy.return
    }
  }
  sysy.return
}

// -----
// A return in a scope gives the scope's results, and not the function's.
sysy.func @f(%x: i32) -> i32 {
  sysy.scope {
    // expected-error @+1 {{gives ('i32') where () is expected}}
    sysy.return %x : i32
  }
  sysy.return %x : i32
}
