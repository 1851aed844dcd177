//===- Graphs.cpp - Control-flow graphs, laid out by Graphviz -------------===//
//
// Graphviz gets only numbered boxes and their sizes, all in one run, and says
// where the boxes and the edges go. The page fills in the text.
//
//===----------------------------------------------------------------------===//

#include "PageData.h"

#include "SysY/Dialect/RISCV/RISCV.h"
#include "SysY/Toolchain/Toolchain.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/StringSaver.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::explorer;

/// No reader follows more than this in one picture.
constexpr size_t kMaxBlocks = 200;
/// The page folds a block that is larger, until the reader opens it.
constexpr size_t kMaxBlockRows = 12, kMaxColumns = 42;
/// The size of a character, and the room around a block's text, in points.
/// Page/page.css agrees with them.
constexpr double kCharWidth = 6.7, kRowHeight = 15, kPadding = 16;
constexpr double kPointsPerInch = 72;

/// The cost of all the layouts together: a few seconds' worth.
constexpr size_t kLayoutBudget = 80'000;
/// Graphviz may take minutes to straighten the edges of a costlier graph.
constexpr size_t kMaxCostToStraighten = 4000;

using BlockNumbers = llvm::MapVector<Block *, size_t>;

/// Graphviz cuts an edge into a piece for each rank that it spans, and its time
/// grows with the square of their number.
static size_t getLayoutCost(Region &body, const BlockNumbers &numbers) {
  DenseMap<Block *, int> ranks;
  for (Block *block : llvm::ReversePostOrderTraversal(&body.front())) {
    if (!numbers.contains(block))
      continue;
    int rank = 0;
    for (Block *from : block->getPredecessors())
      rank = std::max(rank, ranks.lookup(from));
    ranks[block] = rank + 1;
  }
  size_t pieces = numbers.size();
  for (auto [block, rank] : ranks)
    for (Block *to : block->getSuccessors())
      pieces += std::abs(ranks.lookup_or(to, rank) - rank);
  return pieces + pieces * pieces / 1000;
}

/// Drops an op's dialect, and its types unless they are registers.
static std::string abridge(StringRef text, Operation &op) {
  StringRef dialect = op.getName().getDialectNamespace();
  auto [results, rest] = text.trim().split((dialect + ".").str());
  rest.consume_front("mlir.");
  if (dialect != "riscv" && !op.getNumSuccessors())
    rest = rest.rsplit(" : ").first.split(" overflow<").first;
  return (results + rest).str();
}

/// Gives a block's listing, and its width and height in points.
static std::tuple<json::Object, double, double>
drawBlock(Block &block, const PrintedModule &printed, TextTable &table) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver strings(allocator);
  StringRef label = printed.getRows()[printed.getRowOf(&block)].text.trim();
  std::vector<Row> rows = {{label.starts_with("^") ? label : "entry"}};
  rows.front().text = rows.front().text.split("  // ").first;
  for (Operation &op : block) {
    Row row = printed.getRows()[printed.getRowOf(&op)];
    rows.push_back({strings.save(abridge(row.text, op)), row.origin});
  }
  size_t columns = 0;
  for (const Row &row : rows)
    columns = std::max(columns, std::min(row.text.size(), kMaxColumns));
  return {table.makeListing(rows), double(columns) * kCharWidth + kPadding,
          double(std::min(rows.size(), kMaxBlockRows)) * kRowHeight +
              kPadding / 2};
}

/// What sends a switch along `edge`. Empty for any other branch.
static std::string getCaseName(BlockOperand &edge) {
  const unsigned index = edge.getOperandNumber();
  auto nameIn = [&](auto op) {
    return index == 0
               ? "default"
               : llvm::toString(
                     op.getCaseValues()->template getValues<APInt>()[index - 1],
                     10, /*Signed=*/true);
  };
  if (auto op = dyn_cast<cf::SwitchOp>(edge.getOwner()))
    return nameIn(op);
  if (auto op = dyn_cast<LLVM::SwitchOp>(edge.getOwner()))
    return nameIn(op);
  return isa<riscv::JumpTableOp>(edge.getOwner())
             ? "[" + std::to_string(index) + "]"
             : "";
}

static void printEdge(raw_ostream &dot, size_t from, size_t to, bool goesBack,
                      BlockOperand &edge) {
  StringRef color = "gray";
  if (edge.getOwner()->getNumSuccessors() == 2 && getCaseName(edge).empty())
    color = edge.getOperandNumber() == 0 ? "green" : "red";
  // A back edge is given reversed, so that a loop's header stays above its
  // body.
  dot << llvm::formatv("{0} -> {1} [color={2} style={3}]\n",
                       goesBack ? to : from, goesBack ? from : to, color,
                       goesBack ? "dashed" : "solid");
}

unsigned Graphs::add(Region &body, const PrintedModule &printed,
                     bool essential) {
  BlockNumbers numbers;
  for (Block &block : body)
    if (numbers.size() < kMaxBlocks)
      numbers.insert({&block, numbers.size()});

  std::string dot;
  llvm::raw_string_ostream stream(dot);
  DominanceInfo dominance;
  json::Array blocks;
  json::Object labels;
  for (auto [block, number] : numbers) {
    auto [listing, width, height] = drawBlock(*block, printed, table);
    blocks.push_back(std::move(listing));
    stream << llvm::formatv("{0} [width={1} height={2}]\n", number,
                            width / kPointsPerInch, height / kPointsPerInch);
    for (BlockOperand &edge : block->back().getBlockOperands()) {
      if (!numbers.contains(edge.get()))
        continue;
      // The cases that have one target share an edge.
      if (std::string name = getCaseName(edge); !name.empty()) {
        auto [label, isNew] = labels.try_emplace(
            llvm::formatv("{0} {1}", number, numbers.lookup(edge.get())).str(),
            json::Array());
        label->second.getAsArray()->push_back(std::move(name));
        if (!isNew)
          continue;
      }
      printEdge(stream, number, numbers.lookup(edge.get()),
                dominance.dominates(edge.get(), block), edge);
    }
  }

  json::Value data =
      json::Object{{"blocks", std::move(blocks)},
                   {"labels", std::move(labels)},
                   {"omitted", body.getBlocks().size() - numbers.size()}};
  auto [entry, isNew] = indices.try_emplace(
      llvm::formatv("{0}{1}", dot, data).str(), graphs.size());
  if (isNew)
    graphs.push_back({std::move(*data.getAsObject()), dot,
                      getLayoutCost(body, numbers), false});
  graphs[entry->second].essential |= essential;
  return entry->second;
}

static llvm::Expected<std::string> runGraphviz(StringRef input) {
  llvm::Expected<std::string> program = findTool(Tool::Dot);
  if (!program)
    return program.takeError();
  llvm::Expected<ScratchFolder> scratch = ScratchFolder::create();
  if (!scratch)
    return scratch.takeError();
  std::string path = scratch->file("graphs.dot");
  if (llvm::Error error = writeFile(path, input))
    return error;
  llvm::Expected<ProcessResult> result =
      runCaptured({.arguments = {*program, "-Tplain", "-Gnodesep=0.35",
                                 "-Granksep=0.45", "-Nshape=box",
                                 "-Nfixedsize=true", "-Nlabel=", "-Edir=none"},
                   .inputFile = path});
  if (!result)
    return result.takeError();
  if (!result->succeeded())
    return makeError("Graphviz failed: " + StringRef(result->errors).trim());
  return std::move(result->output);
}

llvm::Expected<json::Array> Graphs::layOut() {
  SmallVector<Graph *> chosen;
  std::string input;
  size_t spent = 0;
  for (bool essential : {true, false})
    for (Graph &graph : graphs) {
      if (graph.essential != essential || spent + graph.cost > kLayoutBudget)
        continue;
      spent += graph.cost;
      chosen.push_back(&graph);
      input +=
          llvm::formatv("digraph {{ nslimit={0}\n{1}}\n",
                        graph.cost > kMaxCostToStraighten ? 1 : 20, graph.dot);
    }

  llvm::Expected<std::string> output = runGraphviz(input);
  if (!output)
    return output.takeError();
  StringRef rest = *output;
  for (Graph *graph : chosen) {
    auto [layout, others] = rest.split("stop\n");
    graph->data["layout"] = layout.str();
    rest = others;
  }
  json::Array result;
  for (Graph &graph : graphs)
    result.push_back(std::move(graph.data));
  return result;
}
