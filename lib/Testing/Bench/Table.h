//===- Table.h - Cycles and speeds in columns -----------------------------===//

#ifndef SYSY_LIB_TESTING_BENCH_TABLE_H
#define SYSY_LIB_TESTING_BENCH_TABLE_H

#include "SavedRun.h"

namespace mlir::sysy {

/// A row has a program's name, some cycles, and some speeds. Rows are formatted
/// one at a time, so that they can be shown as a run goes on.
class Table {
public:
  Table(size_t nameWidth, std::vector<std::string> cycleTitles,
        std::vector<std::string> speedTitles);

  std::string formatHeader() const;
  std::string addRow(StringRef name, ArrayRef<Measurement> cycles,
                     ArrayRef<std::optional<double>> speeds);
  /// The worst, median and mean of each column of speeds.
  std::string formatSummary() const;

private:
  std::string formatRow(StringRef name, ArrayRef<std::string> cycles,
                        ArrayRef<std::string> speeds) const;

  size_t nameWidth;
  std::vector<std::string> cycleTitles, speedTitles;
  std::vector<std::vector<double>> columns;
};

} // namespace mlir::sysy

#endif // SYSY_LIB_TESTING_BENCH_TABLE_H
