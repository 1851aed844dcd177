//===- Listings.cpp - Lines of text, tied to lines of the source ----------===//

#include "PageData.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::explorer;

/// These keep the page of the largest program small enough to open at once.
constexpr size_t kMaxRows = 50'000, kMaxRowBytes = 1000;

Origin explorer::getOrigin(Location loc, const SourceFile &source) {
  if (auto fused = dyn_cast<FusedLoc>(loc);
      fused && !fused.getLocations().empty())
    return getOrigin(fused.getLocations().front(), source);
  if (auto inlined = dyn_cast<CallSiteLoc>(loc)) {
    Origin origin = getOrigin(inlined.getCallee(), source);
    Origin call = getOrigin(inlined.getCaller(), source);
    origin.calls.push_back(call.line);
    origin.calls.append(call.calls);
    return origin;
  }
  auto place = loc->findInstanceOf<FileLineColLoc>();
  return {place && place.getFilename() == source.getName() ? place.getLine()
                                                           : 0};
}

std::vector<Row> explorer::splitRows(StringRef text) {
  std::vector<Row> rows;
  for (StringRef line : llvm::split(text.rtrim('\n'), '\n'))
    rows.push_back({line});
  return rows;
}

json::Value explorer::toText(StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

unsigned TextTable::add(StringRef text) {
  std::string shortened;
  if (text.size() > kMaxRowBytes) {
    shortened = llvm::formatv("{0} … {1:N} more bytes are left out",
                              text.take_front(kMaxRowBytes),
                              text.size() - kMaxRowBytes);
    text = shortened;
  }
  auto [entry, isNew] = indices.try_emplace(text, texts.size());
  if (isNew)
    texts.push_back(toText(text));
  return entry->second;
}

json::Object TextTable::makeListing(ArrayRef<Row> rows) {
  json::Array shown, lines;
  json::Object calls;
  for (const Row &row : rows.take_front(kMaxRows)) {
    if (!row.origin.calls.empty())
      calls[std::to_string(shown.size())] = json::Array(row.origin.calls);
    shown.push_back(add(row.text));
    lines.push_back(row.origin.line);
  }
  size_t omitted = rows.size() - shown.size();
  return json::Object{{"texts", std::move(shown)},
                      {"lines", std::move(lines)},
                      {"calls", std::move(calls)},
                      {"omitted", omitted}};
}

PrintedModule::PrintedModule(ModuleOp module, const SourceFile &source)
    : state(module, OpPrintingFlags().assumeVerified(), &positions) {
  llvm::raw_string_ostream stream(text);
  module->print(stream, state);
  rows = splitRows(text);
  for (auto [op, position] : positions)
    if (op != module)
      rows[position.first - 1].origin = getOrigin(op->getLoc(), source);
}

std::string PrintedModule::getName(Value value) {
  std::string name;
  llvm::raw_string_ostream stream(name);
  value.printAsOperand(stream, state);
  return name;
}
