//===- Bits.cpp - Terms as bit vectors and floats -------------------------===//
//
// SMT-LIB agrees with RISC-V on every division but the signed quotient by zero.
// Its shifts do not wrap their distance, and its floats have one NaN and no
// conversion out of range, so those cases are spelt out.
//
//===----------------------------------------------------------------------===//

#include "Prover/Solver/Encoding.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::sysy;
using namespace mlir::sysy::prover;
using llvm::formatv;
using enum Opcode;

namespace {
class BitEncoder : public Encoder {
public:
  explicit BitEncoder(bool isExact) : isExact(isExact) {}

private:
  StringRef getCheck() const override {
    return "(check-sat-using (then simplify propagate-values solve-eqs "
           "fpa2bv simplify ackermannize_bv (cond is-qfbv qfbv smt)))";
  }
  std::string getSort(unsigned width) const override {
    return formatv("(_ BitVec {0})", width);
  }
  StringRef getLessOrEqual() const override { return "bvsle"; }
  std::string getLiteral(unsigned width, Word value) const override {
    return formatv("(_ bv{0} {1})", toUnsigned(width, value), width);
  }

  std::string define(Term term) override;
  std::string defineSum(Term sum);
  std::string defineOperation(Term term);
  std::string defineOnFloats(Term term);
  std::string defineOnDoubles(Term term);

  std::string applyToOperands(StringRef function, Term term) const {
    std::string text = "(" + function.str();
    for (Term operand : term->operands)
      text += " " + getName(operand);
    return text + ")";
  }

  std::string getFloat(Term term) const {
    return "((_ to_fp 8 24) " + getName(term) + ")";
  }

  /// The bits of `number`, a float of `width` bits.
  std::string getBits(unsigned width, const std::string &number) const {
    return formatv("(let ((f {0})) (ite (fp.isNaN f) {1} (fp.to_ieee_bv f)))",
                   number, width == 32 ? "#x7fc00000" : "#x7ff8000000000000");
  }

  const bool isExact;
};
} // namespace

static bool isHard(Term term) {
  if (term->kind != Kind::Operation)
    return term->kind != Kind::Sum;
  bool isEasyDivisor = term->operands.back()->isConstant() &&
                       llvm::isPowerOf2_64(term->operands.back()->value);
  return (term->opcode >= DivS && term->opcode <= RemU && !isEasyDivisor) ||
         (term->opcode >= IntToFloat && term->opcode <= FDiv);
}

std::string BitEncoder::define(Term term) {
  if (!isExact && isHard(term))
    return leaveOut(term);
  switch (term->kind) {
  case Kind::Sum:
    return defineSum(term);
  case Kind::Product:
    return applyToOperands("bvmul", term);
  case Kind::HighProduct:
    return formatv("((_ extract 127 64) (bvmul ((_ {0} 64) {1}) ((_ {0} 64) "
                   "{2})))",
                   term->opcode == ExtS ? "sign_extend" : "zero_extend",
                   getName(term->operands[0]), getName(term->operands[1]));
  case Kind::Widen:
    return getBits(64,
                   "((_ to_fp 11 53) RNE " + getFloat(term->operands[0]) + ")");
  case Kind::Double:
    return defineOnDoubles(term);
  default:
    return term->opcode >= IntToFloat ? defineOnFloats(term)
                                      : defineOperation(term);
  }
}

std::string BitEncoder::defineSum(Term sum) {
  std::string text = "(bvadd " + getLiteral(sum->width, sum->value);
  for (auto [part, coefficient] : llvm::zip(sum->operands, sum->coefficients))
    text += formatv(" (bvmul {0} {1})", getLiteral(sum->width, coefficient),
                    getName(part));
  return text + ")";
}

std::string BitEncoder::defineOperation(Term term) {
  const std::string &a = getName(term->operands.front()),
                    &b = getName(term->operands.back());
  auto shift = [&](StringRef function) -> std::string {
    return formatv("({0} {1} (bvand {2} {3}))", function, a, b,
                   getLiteral(term->width, term->width - 1));
  };
  // clang-format off
  switch (term->opcode) {
  case DivS:
    return formatv("(ite (= {1} {2}) {3} (bvsdiv {0} {1}))", a, b,
                   getLiteral(term->width, 0), getLiteral(term->width, -1));
  case RemS: return applyToOperands("bvsrem", term);
  case DivU: return applyToOperands("bvudiv", term);
  case RemU: return applyToOperands("bvurem", term);
  case And: return applyToOperands("bvand", term);
  case Or: return applyToOperands("bvor", term);
  case Xor: return applyToOperands("bvxor", term);
  case Shl: return shift("bvshl");
  case ShrS: return shift("bvashr");
  case ShrU: return shift("bvlshr");
  case Eq: return applyToOperands("=", term);
  case LtS: return applyToOperands("bvslt", term);
  case ExtS: return applyToOperands("(_ sign_extend 32)", term);
  case Trunc: return applyToOperands("(_ extract 31 0)", term);
  default: llvm_unreachable("no term has this opcode");
  }
  // clang-format on
}

std::string BitEncoder::defineOnFloats(Term term) {
  std::string a = getFloat(term->operands.front()),
              b = getFloat(term->operands.back());
  auto rounded = [&](StringRef function) {
    return getBits(32, formatv("({0} RNE {1} {2})", function, a, b));
  };
  // clang-format off
  switch (term->opcode) {
  case IntToFloat:
    return getBits(32, "((_ to_fp 8 24) RNE " + getName(term->operands[0]) + ")");
  case FloatToInt:
    return formatv("(ite (fp.lt (fp.abs {0}) ((_ to_fp 8 24) #x4f000000)) "
                   "((_ fp.to_sbv 32) RTZ {0}) "
                   "(ite (fp.isNegative {0}) #x80000000 #x7fffffff))", a);
  case FAdd: return rounded("fp.add");
  case FSub: return rounded("fp.sub");
  case FMul: return rounded("fp.mul");
  case FDiv: return rounded("fp.div");
  case FEqO: return formatv("(fp.eq {0} {1})", a, b);
  case FLtO: return formatv("(fp.lt {0} {1})", a, b);
  default: llvm_unreachable("no term has this opcode");
  }
  // clang-format on
}

std::string BitEncoder::defineOnDoubles(Term term) {
  std::string a = "((_ to_fp 11 53) " + getName(term->operands[0]) + ")",
              b = "((_ to_fp 11 53) " + getName(term->operands[1]) + ")";
  if (term->opcode == Trunc)
    return getBits(32, "((_ to_fp 8 24) RNE " + a + ")");
  return getBits(64, formatv("({0} RNE {1} {2})",
                             term->opcode == FMul ? "fp.mul" : "fp.div", a, b));
}

Script prover::encodeAsBits(const Question &question, bool isExact) {
  return BitEncoder(isExact).run(question);
}
