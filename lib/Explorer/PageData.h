//===- PageData.h - The data that the page draws ----------------*- C++ -*-===//
//
// Listings, graphs and live ranges, each as the JSON that Page/*.js reads.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_LIB_EXPLORER_PAGEDATA_H
#define SYSY_LIB_EXPLORER_PAGEDATA_H

#include "SysY/Frontend/SourceFile.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/JSON.h"

namespace mlir::sysy::explorer {

namespace json = llvm::json;

/// Where something comes from in the source.
struct Origin {
  /// Or 0.
  unsigned line = 0;
  /// The lines of the inlined calls that brought it here, innermost first.
  SmallVector<unsigned, 2> calls = {};
};

Origin getOrigin(Location loc, const SourceFile &source);

/// A line of a listing.
struct Row {
  StringRef text;
  Origin origin = {};
};

/// One row for each line of `text`, none with a source line yet.
std::vector<Row> splitRows(StringRef text);

/// `text`, with a replacement for each byte that is not UTF-8.
json::Value toText(StringRef text);

/// Holds each distinct line once, since most lines outlive many passes.
class TextTable {
public:
  /// {texts: [index in the table], lines: [source line], calls: {row: [line]},
  /// omitted: count}
  json::Object makeListing(ArrayRef<Row> rows);
  json::Array takeTexts() { return std::move(texts); }

private:
  unsigned add(StringRef text);

  llvm::StringMap<unsigned> indices;
  json::Array texts;
};

/// A module as it prints, and where each op is in that text.
class PrintedModule {
public:
  PrintedModule(ModuleOp module, const SourceFile &source);

  StringRef getText() const { return text; }
  ArrayRef<Row> getRows() const { return rows; }
  size_t getRowOf(Operation *op) const {
    return positions.lookup(op).first - 1;
  }
  /// The row of the block's label. An entry block's may be its function's.
  size_t getRowOf(Block *block) const { return getRowOf(&block->front()) - 1; }
  std::string getName(Value value);

private:
  std::string text;
  std::vector<Row> rows;
  AsmState::LocationMap positions;
  AsmState state;
};

/// The distinct control-flow graphs that the functions have had.
class Graphs {
public:
  explicit Graphs(TextTable &table) : table(table) {}

  /// Gives the index of the graph of `body`, whose ops have no regions. If
  /// there are too many to lay out, the `essential` ones come first.
  unsigned add(Region &body, const PrintedModule &printed, bool essential);

  /// [{blocks: [listing], labels: {"from to": [case]}, omitted: count, layout:
  /// Graphviz's plain output}]
  llvm::Expected<json::Array> layOut();

private:
  struct Graph {
    json::Object data;
    std::string dot;
    size_t cost;
    bool essential;
  };

  TextTable &table;
  llvm::StringMap<unsigned> indices;
  std::vector<Graph> graphs;
};

/// {functions: [{name, first, last}], loops: [{first, last}]}, by source line.
json::Object makeOutline(ModuleOp module, const SourceFile &source);

/// For each function that has just been allocated,
///   {name, listing, places: [{name, kind, ranges}]}
/// with only the name if it is too large. A range lies in one block, and is
///   [value, first row, last row, live in, live out]
json::Array findLiveRanges(ModuleOp module, PrintedModule &printed,
                           TextTable &table);

} // namespace mlir::sysy::explorer

#endif // SYSY_LIB_EXPLORER_PAGEDATA_H
