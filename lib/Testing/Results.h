//===- Results.h - Comparing results without their status -----------------===//

#ifndef SYSY_LIB_TESTING_RESULTS_H
#define SYSY_LIB_TESTING_RESULTS_H

#include "SysY/Testing/Runner.h"

namespace mlir::sysy {

inline constexpr StringLiteral kByteOrderMark = "\xEF\xBB\xBF";

/// A result without its last line, which is the status.
StringRef dropStatus(StringRef result);

/// As `Outcome::expect`, but the two statuses count only if `comparesStatus`.
void expectResult(Outcome &outcome, StringRef expected, bool comparesStatus);

} // namespace mlir::sysy

#endif // SYSY_LIB_TESTING_RESULTS_H
