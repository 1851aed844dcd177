//===- Koopa.h - The IR of Peking University's course, both ways ----------===//

#ifndef SYSY_LIB_KOOPA_KOOPA_H
#define SYSY_LIB_KOOPA_KOOPA_H

#include "SysY/Frontend/SourceFile.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::sysy {

/// By its extension or, since the course calls every output `.S`, its first
/// word.
bool isKoopa(const SourceFile &file);

/// Gives a module on the `llvm` level. Null, after an error with the line, if
/// the course's own parser would refuse the text.
OwningOpRef<ModuleOp> readKoopa(const SourceFile &file, MLIRContext &context);

/// Prints a module on the `llvm` level that was lowered for Koopa. A `plain`
/// one has had no op moved, so that none needs a guard.
LogicalResult printKoopa(ModuleOp module, raw_ostream &os, bool plain);

} // namespace mlir::sysy

#endif // SYSY_LIB_KOOPA_KOOPA_H
