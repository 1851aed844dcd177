//===- Debug.cpp - Variables as attributes --------------------------------===//
//
// A variable is a dictionary, so that it survives in a .mlir file.
//
//===----------------------------------------------------------------------===//

#include "SysY/Dialect/RISCV/Debug.h"

#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace mlir::riscv;

DictionaryAttr Variable::encode() const {
  Builder builder(name.getContext());
  NamedAttrList fields;
  fields.append("name", name);
  fields.append("type", type);
  fields.append("at", LocationAttr(loc));
  fields.append("offset", builder.getI64IntegerAttr(offset));
  if (scope)
    fields.append("scope", scope);
  if (isParameter)
    fields.append("parameter", builder.getUnitAttr());
  return fields.getDictionary(builder.getContext());
}

std::optional<Variable> Variable::decode(DictionaryAttr attribute) {
  auto name = attribute.getAs<StringAttr>("name");
  auto type = attribute.getAs<TypeAttr>("type");
  auto loc = attribute.getAs<LocationAttr>("at");
  auto offset = attribute.getAs<IntegerAttr>("offset");
  if (!name || !type || !loc || !offset || !offset.getValue().isIntN(32))
    return std::nullopt;
  return Variable{name,
                  type,
                  loc,
                  attribute.getAs<FileLineColRange>("scope"),
                  static_cast<int64_t>(offset.getValue().getZExtValue()),
                  attribute.contains("parameter")};
}
