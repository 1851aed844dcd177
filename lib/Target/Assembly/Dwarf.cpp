//===- Dwarf.cpp - Describe functions and variables -----------------------===//
//
// SysY's types are C's, so the program is described as C. Each entry is written
// from a list of attributes, and entries of the same shape share the
// abbreviation that spells that shape out.
//
//===----------------------------------------------------------------------===//

#include "DebugInfo.h"

#include "SysY/Dialect/SysY/SysYOps.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/LEB128.h"

#include <map>

using namespace mlir;
using namespace mlir::riscv;
using namespace llvm::dwarf;

constexpr int kDwarfVersion = 4;

namespace {
/// An attribute of an entry, as the directives that give its value.
struct Field {
  llvm::dwarf::Attribute name;
  Form form;
  SmallVector<std::pair<StringRef, std::string>, 1> directives;
};
using Fields = SmallVector<Field, 8>;
} // namespace

static Field text(llvm::dwarf::Attribute name, StringRef value) {
  std::string quoted;
  llvm::raw_string_ostream(quoted) << Quoted{value};
  return {name, DW_FORM_string, {{".string", quoted}}};
}

static Field number(llvm::dwarf::Attribute name, uint64_t value) {
  return {name, DW_FORM_udata, {{".uleb128", std::to_string(value)}}};
}

static Field address(const Writer &out, llvm::dwarf::Attribute name,
                     StringRef label) {
  return {name, DW_FORM_addr, {{out.getAddressDirective(), label.str()}}};
}

static Field sectionOffset(llvm::dwarf::Attribute name, StringRef label) {
  return {name, DW_FORM_sec_offset, {{".4byte", label.str()}}};
}

/// An expression of one operation, with an operand of `size` bytes.
static Field expression(llvm::dwarf::Attribute name, LocationAtom operation,
                        unsigned size = 0, StringRef directive = "",
                        const std::string &operand = "") {
  Field field{name,
              DW_FORM_exprloc,
              {{".byte", std::to_string(1 + size)},
               {".byte", std::to_string(operation)}}};
  if (size)
    field.directives.emplace_back(directive, operand);
  return field;
}

/// A symbol's name in the source, without what made it unique.
static StringRef sourceName(StringRef symbol) {
  return symbol.split('.').first;
}

namespace {
class DwarfPrinter {
public:
  DwarfPrinter(Writer &out, const llvm::MapVector<StringAttr, unsigned> &files)
      : out(out), files(files) {}

  void print(ModuleOp module, ArrayRef<DebugInfo::Function> functions);

private:
  using Stretch = DebugInfo::Stretch;

  void entry(Tag tag, const Fields &fields, bool hasChildren = false);
  void endChildren() { out.line(".byte", 0); }
  Field typeField(Type type);
  Fields declaration(StringRef name, Location loc, Type type);
  void printType(Type type, const std::string &label);
  void printGlobal(GlobalOp global);
  void printVariable(const Variable &variable, FuncOp func);
  void printFunction(const DebugInfo::Function &function);
  void printScopes(const DebugInfo::Function &function);
  void printAbbreviations();
  void printRanges();

  Writer &out;
  const llvm::MapVector<StringAttr, unsigned> &files;
  /// The number for each shape: a tag, whether it has children, and forms.
  std::map<std::vector<unsigned>, size_t> abbreviations;
  llvm::MapVector<Type, std::string> types;
  /// The label and the code of each scope.
  std::vector<std::pair<std::string, std::vector<Stretch>>> ranges;
};
} // namespace

void DebugInfo::print(ModuleOp module) {
  if (!files.empty())
    DwarfPrinter(out, files).print(module, functions);
}

void DwarfPrinter::print(ModuleOp module,
                         ArrayRef<DebugInfo::Function> functions) {
  out.blankLine();
  out.line(".section", ".debug_info");
  out.label(".Lunit");
  out.line(".4byte", ".Lunit.end - .Lunit - 4");
  out.line(".2byte", kDwarfVersion);
  out.line(".4byte", ".Labbreviations");
  out.line(".byte", out.getWordBytes());
  // A debugger that runs elsewhere finds a relative name from here.
  SmallString<128> folder;
  std::ignore = llvm::sys::fs::current_path(folder);
  entry(DW_TAG_compile_unit,
        {text(DW_AT_producer, "sysyc"), number(DW_AT_language, DW_LANG_C99),
         text(DW_AT_name, files.front().first), text(DW_AT_comp_dir, folder),
         address(out, DW_AT_low_pc, DebugInfo::kCodeBegin),
         address(out, DW_AT_high_pc, DebugInfo::kCodeEnd),
         sectionOffset(DW_AT_stmt_list, ".Llines")},
        /*hasChildren=*/true);
  for (GlobalOp global : module.getOps<GlobalOp>())
    printGlobal(global);
  for (const DebugInfo::Function &function : functions)
    printFunction(function);
  // Printing a type may ask for another.
  for (size_t index = 0; index < types.size(); ++index) {
    auto [type, label] = types.begin()[static_cast<ptrdiff_t>(index)];
    printType(type, label);
  }
  endChildren();
  out.label(".Lunit.end");

  printAbbreviations();
  printRanges();
  out.line(".section", ".debug_line");
  out.label(".Llines");
}

void DwarfPrinter::entry(Tag tag, const Fields &fields, bool hasChildren) {
  std::vector<unsigned> shape = {tag, hasChildren};
  for (const Field &field : fields)
    shape.insert(shape.end(), {field.name, field.form});
  size_t code =
      abbreviations.try_emplace(shape, abbreviations.size() + 1).first->second;
  out.line(".uleb128", Twine(code) + "\t# " + TagString(tag));
  for (const Field &field : fields)
    for (const auto &[directive, operand] : field.directives)
      out.line(directive, operand);
}

void DwarfPrinter::printAbbreviations() {
  out.line(".section", ".debug_abbrev");
  out.label(".Labbreviations");
  // For RISC-V, the GNU assembler takes one number in each `.uleb128`.
  for (const auto &[shape, code] : abbreviations) {
    out.line(".uleb128", code);
    for (unsigned part : shape)
      out.line(".uleb128", part);
    out.line(".byte", 0, 0);
  }
  out.line(".byte", 0);
}

Field DwarfPrinter::typeField(Type type) {
  if (auto ref = dyn_cast<sysy::RefType>(type); ref && ref.isScalar())
    type = ref.getElementType();
  std::string &label = types[type];
  if (label.empty())
    label = out.makeLabel();
  return {DW_AT_type, DW_FORM_ref4, {{".4byte", label + " - .Lunit"}}};
}

void DwarfPrinter::printType(Type type, const std::string &label) {
  out.label(label);
  auto ref = dyn_cast<sysy::RefType>(type);
  if (!ref) {
    entry(DW_TAG_base_type,
          {text(DW_AT_name, type.isF32() ? "float" : "int"),
           number(DW_AT_encoding, type.isF32() ? DW_ATE_float : DW_ATE_signed),
           number(DW_AT_byte_size, sysy::RefType::kElementBytes)});
  } else if (!ref.isSized()) {
    entry(DW_TAG_pointer_type,
          {typeField(sysy::RefType::get(ref.getShape().drop_front(),
                                        ref.getElementType())),
           number(DW_AT_byte_size, out.getWordBytes())});
  } else {
    entry(DW_TAG_array_type, {typeField(ref.getElementType())}, true);
    for (int64_t size : ref.getShape())
      entry(DW_TAG_subrange_type, {number(DW_AT_count, size)});
    endChildren();
  }
}

Fields DwarfPrinter::declaration(StringRef name, Location loc, Type type) {
  Fields fields = {text(DW_AT_name, name)};
  if (FileLineColLoc at = sourcePositionOf(loc))
    fields.append({number(DW_AT_decl_file, files.lookup(at.getFilename())),
                   number(DW_AT_decl_line, at.getLine())});
  if (type)
    fields.push_back(typeField(type));
  return fields;
}

void DwarfPrinter::printGlobal(GlobalOp global) {
  auto name = global->getAttrOfType<StringAttr>(kNameAttr);
  auto type = global->getAttrOfType<TypeAttr>(kTypeAttr);
  if (!name || !type)
    return;
  Fields fields = declaration(name, global.getLoc(), type.getValue());
  fields.push_back(expression(DW_AT_location, DW_OP_addr, out.getWordBytes(),
                              out.getAddressDirective(),
                              out.symbol(global.getName())));
  entry(DW_TAG_variable, fields);
}

void DwarfPrinter::printVariable(const Variable &variable, FuncOp func) {
  int64_t offset = variable.offset - static_cast<int64_t>(func.getFrame());
  Fields fields =
      declaration(variable.name, variable.loc, variable.type.getValue());
  fields.push_back(expression(DW_AT_location, DW_OP_fbreg,
                              llvm::getSLEB128Size(offset), ".sleb128",
                              std::to_string(offset)));
  entry(variable.isParameter ? DW_TAG_formal_parameter : DW_TAG_variable,
        fields);
}

static DebugInfo::Position declaredAt(const Variable &variable) {
  FileLineColLoc at = sourcePositionOf(variable.loc);
  return at ? DebugInfo::Position(at.getLine(), at.getColumn())
            : DebugInfo::Position();
}

void DwarfPrinter::printFunction(const DebugInfo::Function &function) {
  FuncOp func = function.func;
  auto result = func->getAttrOfType<TypeAttr>(kTypeAttr);
  Fields fields = declaration(sourceName(func.getName()), func.getLoc(),
                              result ? result.getValue() : Type());
  fields.append({{DW_AT_prototyped, DW_FORM_flag_present, {}},
                 address(out, DW_AT_low_pc, out.symbol(func.getName())),
                 address(out, DW_AT_high_pc, function.end),
                 expression(DW_AT_frame_base, DW_OP_call_frame_cfa)});
  entry(DW_TAG_subprogram, fields, /*hasChildren=*/true);
  std::vector<Variable> variables = function.variables;
  std::ranges::stable_sort(variables, {}, declaredAt);
  for (const Variable &variable : variables)
    if (!variable.scope || variable.isParameter)
      printVariable(variable, func);
  printScopes(function);
  endChildren();
}

// A variable that may share its name or its room with another gets a block of
// its own, made of the code that comes from its scope in the source.
void DwarfPrinter::printScopes(const DebugInfo::Function &function) {
  using Position = DebugInfo::Position;
  std::multimap<Position, const Variable *> scoped;
  for (const Variable &variable : function.variables)
    if (variable.scope && !variable.isParameter)
      scoped.emplace(Position(variable.scope.getStartLine(),
                              variable.scope.getStartColumn()),
                     &variable);
  std::multimap<Position, const Stretch *> stretches;
  for (const Stretch &stretch : function.stretches)
    stretches.emplace(stretch.position, &stretch);

  SmallVector<Position> openUntil;
  for (auto [begin, variable] : scoped) {
    for (; !openUntil.empty() && openUntil.back() < begin; openUntil.pop_back())
      endChildren();
    Position end(variable->scope.getEndLine(), variable->scope.getEndColumn());
    openUntil.push_back(end);

    std::vector<const Stretch *> inside;
    for (auto next = stretches.lower_bound(begin);
         next != stretches.end() && next->first <= end; ++next)
      inside.push_back(next->second);
    llvm::sort(inside);
    auto &[label, code] = ranges.emplace_back(out.makeLabel(), 0);
    for (const Stretch *stretch : inside)
      if (!code.empty() && code.back().end == stretch->begin)
        code.back().end = stretch->end;
      else
        code.push_back(*stretch);

    entry(DW_TAG_lexical_block, {sectionOffset(DW_AT_ranges, label)}, true);
    printVariable(*variable, function.func);
  }
  for (; !openUntil.empty(); openUntil.pop_back())
    endChildren();
}

void DwarfPrinter::printRanges() {
  out.line(".section", ".debug_ranges");
  for (const auto &[label, code] : ranges) {
    out.label(label);
    // This pair says that the addresses which follow are absolute.
    out.line(out.getAddressDirective(), -1, 0);
    for (const Stretch &stretch : code)
      out.line(out.getAddressDirective(), stretch.begin, stretch.end);
    out.line(out.getAddressDirective(), 0, 0);
  }
}
