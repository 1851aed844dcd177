//===- Table.cpp - Cycles and speeds in columns ---------------------------===//

#include "Table.h"
#include "SysY/Testing/Text.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::sysy;

/// Room for a trillion cycles, or the longest verdict.
constexpr size_t kCycleWidth = 17, kSpeedWidth = 8;

static std::string formatSpeed(std::optional<double> speed) {
  return speed ? llvm::formatv("{0:F2}", *speed).str() : "-";
}

Table::Table(size_t nameWidth, std::vector<std::string> cycleTitles,
             std::vector<std::string> speedTitles)
    : nameWidth(std::max(nameWidth, std::strlen("program"))),
      cycleTitles(std::move(cycleTitles)), speedTitles(std::move(speedTitles)),
      columns(this->speedTitles.size()) {}

std::string Table::formatRow(StringRef name, ArrayRef<std::string> cycles,
                             ArrayRef<std::string> speeds) const {
  std::string row;
  llvm::raw_string_ostream stream(row);
  stream << llvm::left_justify(name, nameWidth);
  for (auto [title, cell] : llvm::zip_equal(cycleTitles, cycles))
    stream << "  "
           << llvm::right_justify(cell, std::max(kCycleWidth, title.size()));
  for (auto [title, cell] : llvm::zip_equal(speedTitles, speeds))
    stream << "  "
           << llvm::right_justify(cell, std::max(kSpeedWidth, title.size()));
  return makePrintable(row) + "\n";
}

std::string Table::formatHeader() const {
  return formatRow("program", cycleTitles, speedTitles);
}

std::string Table::addRow(StringRef name, ArrayRef<Measurement> cycles,
                          ArrayRef<std::optional<double>> speeds) {
  for (auto [column, speed] : llvm::zip_equal(columns, speeds))
    if (speed)
      column.push_back(*speed);
  auto formatCycles = [](const Measurement &result) {
    return result.failure.empty() ? withCommas(result.cycles) : result.failure;
  };
  return formatRow(name, llvm::map_to_vector(cycles, formatCycles),
                   llvm::map_to_vector(speeds, formatSpeed));
}

std::string Table::formatSummary() const {
  if (columns.empty())
    return "";
  std::string rows;
  for (auto [name, figure] : {std::pair("worst", &Summary::worst),
                              std::pair("median", &Summary::median),
                              std::pair("mean", &Summary::mean)}) {
    std::vector<std::string> cells;
    for (const std::vector<double> &column : columns)
      cells.push_back(column.empty() ? "-"
                                     : formatSpeed(Summary(column).*figure));
    rows +=
        formatRow(name, std::vector<std::string>(cycleTitles.size()), cells);
  }
  return rows;
}
