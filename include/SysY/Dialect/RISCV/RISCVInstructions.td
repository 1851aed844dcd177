//===- RISCVInstructions.td - Regular instructions ---------*- tablegen -*-===//
//
// One line for each instruction that fits a format of RISCVBase.td.
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_DIALECT_RISCV_RISCVINSTRUCTIONS_TD
#define SYSY_DIALECT_RISCV_RISCVINSTRUCTIONS_TD

include "SysY/Dialect/RISCV/RISCVBase.td"

// RV64I.
def AddOp : RType<"add", "rd = rs1 + rs2">;
def AddWOp : RType<"addw", "rd = sext32(rs1 + rs2)">;
def SubOp : RType<"sub", "rd = rs1 - rs2">;
def SubWOp : RType<"subw", "rd = sext32(rs1 - rs2)">;
def AndOp : RType<"and", "rd = rs1 & rs2">;
def OrOp : RType<"or", "rd = rs1 | rs2">;
def XorOp : RType<"xor", "rd = rs1 ^ rs2">;
def SllOp : RType<"sll", "rd = rs1 << rs2">;
def SllWOp : RType<"sllw", "rd = sext32(rs1 << rs2)">;
def SrlOp : RType<"srl", "rd = rs1 >>u rs2">;
def SrlWOp : RType<"srlw", "rd = sext32(zext32(rs1) >> rs2)">;
def SraOp : RType<"sra", "rd = rs1 >> rs2">;
def SraWOp : RType<"sraw", "rd = sext32(rs1) >> rs2">;
def SltOp : RType<"slt", "rd = rs1 < rs2">;
def SltUOp : RType<"sltu", "rd = rs1 <u rs2">;

def AddIOp : IType<"addi", "rd = rs1 + imm", I64Prop, [OffsetFits]>;
def AddIWOp : IType<"addiw", "rd = sext32(rs1 + imm)">;
def AndIOp : IType<"andi", "rd = rs1 & imm">;
def OrIOp : IType<"ori", "rd = rs1 | imm">;
def XorIOp : IType<"xori", "rd = rs1 ^ imm">;
def SltIOp : IType<"slti", "rd = rs1 < imm">;
def SltIUOp : IType<"sltiu", "rd = rs1 <u imm">;
def SllIOp : IType<"slli", "rd = rs1 << imm", Shift64>;
def SllIWOp : IType<"slliw", "rd = sext32(rs1 << imm)", Shift32>;
def SrlIOp : IType<"srli", "rd = rs1 >>u imm", Shift64>;
def SrlIWOp : IType<"srliw", "rd = sext32(zext32(rs1) >> imm)", Shift32>;
def SraIOp : IType<"srai", "rd = rs1 >> imm", Shift64>;
def SraIWOp : IType<"sraiw", "rd = sext32(rs1) >> imm", Shift32>;

def LwOp : LoadType<"lw", "rd = sext32(memory32[rs1 + imm])", IntReg>;
def LdOp : LoadType<"ld", "rd = memory64[rs1 + imm]", IntReg>;
def SwOp : StoreType<"sw", "memory32[rs1 + imm] = rs2", IntReg>;
def SdOp : StoreType<"sd", "memory64[rs1 + imm] = rs2", IntReg>;

// M. No division traps.
def MulOp : RType<"mul", "rd = rs1 * rs2", "Multiply">;
def MulWOp : RType<"mulw", "rd = sext32(rs1 * rs2)", "Multiply">;
def MulHOp : RType<"mulh", "rd = (rs1 * rs2) >> 64", "Multiply">;
def MulHUOp : RType<"mulhu", "rd = (rs1 *u rs2) >> 64", "Multiply">;
def DivOp : RType<"div", "rd = rs1 / rs2", "Divide">;
def DivWOp : RType<"divw", "rd = sext32(sext32(rs1) / sext32(rs2))", "Divide">;
def DivUOp : RType<"divu", "rd = rs1 /u rs2", "Divide">;
def DivUWOp : RType<"divuw", "rd = sext32(zext32(rs1) / zext32(rs2))", "Divide">;
def RemOp : RType<"rem", "rd = rs1 % rs2", "Divide">;
def RemWOp : RType<"remw", "rd = sext32(rs1) % sext32(rs2)", "Divide">;
def RemUOp : RType<"remu", "rd = rs1 %u rs2", "Divide">;
def RemUWOp : RType<"remuw", "rd = sext32(zext32(rs1) % zext32(rs2))", "Divide">;

// F and D. Doubles serve only for variadic arguments, reciprocals and spills.
def FAddOp : RType<"fadd.s", "rd = rs1 + rs2", "Float", FloatReg>;
def FSubOp : RType<"fsub.s", "rd = rs1 - rs2", "Float", FloatReg>;
def FMulOp : RType<"fmul.s", "rd = rs1 * rs2", "Float", FloatReg>;
def FDivOp : RType<"fdiv.s", "rd = rs1 / rs2", "FloatDivide", FloatReg>;
def FMulDOp : RType<"fmul.d", "rd = rs1 * rs2", "Float", FloatReg>;
def FDivDOp : RType<"fdiv.d", "rd = rs1 / rs2", "FloatDivide", FloatReg>;
def FEqOp : RType<"feq.s", "rd = rs1 == rs2", "Float", IntReg, FloatReg>;
def FLtOp : RType<"flt.s", "rd = rs1 < rs2", "Float", IntReg, FloatReg>;
def FLeOp : RType<"fle.s", "rd = rs1 <= rs2", "Float", IntReg, FloatReg>;
def FSgnJXOp : RType<"fsgnjx.s", "rd = signBit(rs2) ? -rs1 : rs1", "Float",
                     FloatReg>;
def FNegOp : Unary<"fneg.s", "rd = -rs1", FloatReg, FloatReg>;
def FCvtSWOp : Unary<"fcvt.s.w", "rd = float(sext32(rs1))", FloatReg, IntReg>;
def FCvtSLOp : Unary<"fcvt.s.l", "rd = float(rs1)", FloatReg, IntReg>;
def FCvtWSOp : Unary<"fcvt.w.s", "rd = truncate(rs1)", IntReg, FloatReg,
                     "Truncating">;
def FCvtDSOp : Unary<"fcvt.d.s", "rd = double(rs1)", FloatReg, FloatReg>;
def FCvtSDOp : Unary<"fcvt.s.d", "rd = float(rs1)", FloatReg, FloatReg>;
def FMvWXOp : Unary<"fmv.w.x", "rd = bits32(rs1)", FloatReg, IntReg>;
def FMvXWOp : Unary<"fmv.x.w", "rd = sext32(bits32(rs1))", IntReg, FloatReg>;
def FMvDXOp : Unary<"fmv.d.x", "rd = bits64(rs1)", FloatReg, IntReg>;
def FMvXDOp : Unary<"fmv.x.d", "rd = bits64(rs1)", IntReg, FloatReg>;
def FLwOp : LoadType<"flw", "rd = memory32[rs1 + imm]", FloatReg>;
def FLdOp : LoadType<"fld", "rd = memory64[rs1 + imm]", FloatReg>;
def FSwOp : StoreType<"fsw", "memory32[rs1 + imm] = rs2", FloatReg>;
def FSdOp : StoreType<"fsd", "memory64[rs1 + imm] = rs2", FloatReg>;

// Zba.
def Sh1AddOp : RType<"sh1add", "rd = (rs1 << 1) + rs2">;
def Sh2AddOp : RType<"sh2add", "rd = (rs1 << 2) + rs2">;
def Sh3AddOp : RType<"sh3add", "rd = (rs1 << 3) + rs2">;
def AddUWOp : RType<"add.uw", "rd = zext32(rs1) + rs2">;

// Zbb.
def MinOp : RType<"min", "rd = rs1 < rs2 ? rs1 : rs2">;
def MaxOp : RType<"max", "rd = rs1 < rs2 ? rs2 : rs1">;
def AndNOp : RType<"andn", "rd = rs1 & ~rs2">;
def OrNOp : RType<"orn", "rd = rs1 | ~rs2">;
def XnorOp : RType<"xnor", "rd = rs1 ^ ~rs2">;
def RorIWOp : IType<"roriw", "rd = sext32(rotateRight32(rs1, imm))", Shift32>;

#endif // SYSY_DIALECT_RISCV_RISCVINSTRUCTIONS_TD
