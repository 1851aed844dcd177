//===- Vectors.td - The instructions of RVV 1.0 that we use ---------------===//
//
// Vector registers are chosen before selection, so here they are numbers and not
// values. An instruction's pattern has a letter for each of its operands, in the
// assembler's order:
//
//   d  a group that it writes      s  a group that it reads     a  both
//   D  a mask that it writes       m  a mask that it reads      0  the mask v0
//   x  an int register             f  a float register          p  an address
//   X  an int result               F  a float result
//
//===----------------------------------------------------------------------===//

#ifndef SYSY_DIALECT_RISCV_VECTORS_TD
#define SYSY_DIALECT_RISCV_VECTORS_TD

include "mlir/IR/OpBase.td"

// As RISCVBase.td has it, whose interface would be generated again.
def RISCVDialect : Dialect {
  let name = "riscv";
  let cppNamespace = "::mlir::riscv";
}

def VectorInstructionInterface : OpInterface<"VectorInstruction"> {
  let cppNamespace = "::mlir::riscv";
  let methods = [
    InterfaceMethod<"Its operands' letters.", "::llvm::StringRef", "getPattern">,
    InterfaceMethod<"The number of each vector register in the pattern.",
                    "::llvm::ArrayRef<int32_t>", "getRegisters">,
    InterfaceMethod<"How many registers a group has.", "uint32_t", "getGroup">,
    InterfaceMethod<"Whether `v0` chooses its lanes.", "bool", "getMasked">
  ];
}

class VType<string mnemonic, string pattern>
    : Op<RISCVDialect, mnemonic, [VectorInstructionInterface]> {
  let arguments = (ins Variadic<AnyType>:$scalars, DenseI32ArrayAttr:$registers,
                       I32Attr:$group, UnitAttr:$masked);
  let results = (outs Optional<AnyType>:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let extraClassDeclaration =
      "static ::llvm::StringRef getPattern() { return \"" # pattern # "\"; }";
  let extraClassDefinition = [{
    ParseResult $cppClass::parse(OpAsmParser &parser, OperationState &state) {
      return parseVectorInstruction(parser, state);
    }
    void $cppClass::print(OpAsmPrinter &printer) {
      printVectorInstruction(printer, *this);
    }
    LogicalResult $cppClass::verify() { return verifyVectorInstruction(*this); }
  }];
}

// With two vectors, and with a vector and a scalar.
multiclass OnInts<string name, string result = "d"> {
  def VVOp : VType<name # ".vv", result # "ss">;
  def VXOp : VType<name # ".vx", result # "sx">;
}
multiclass OnFloats<string name, string result = "d"> {
  def VVOp : VType<name # ".vv", result # "ss">;
  def VFOp : VType<name # ".vf", result # "sf">;
}

// Elements always have 32 bits, and lanes that are left out may be overwritten.
// The result, if it has one, is the new length.
def VSetOp : VType<"vsetvli", "x">;

defm VAdd : OnInts<"vadd">;
defm VSub : OnInts<"vsub">;
defm VMul : OnInts<"vmul">;
defm VMulH : OnInts<"vmulh">;
defm VDiv : OnInts<"vdiv">;
defm VRem : OnInts<"vrem">;
defm VDivU : OnInts<"vdivu">;
defm VRemU : OnInts<"vremu">;
defm VAnd : OnInts<"vand">;
defm VOr : OnInts<"vor">;
defm VXor : OnInts<"vxor">;
defm VSll : OnInts<"vsll">;
defm VSra : OnInts<"vsra">;
defm VSrl : OnInts<"vsrl">;
defm VMin : OnInts<"vmin">;
defm VMax : OnInts<"vmax">;
def VRSubOp : VType<"vrsub.vx", "dsx">;
def VMAccVVOp : VType<"vmacc.vv", "ass">;
def VMAccVXOp : VType<"vmacc.vx", "axs">;

defm VFAdd : OnFloats<"vfadd">;
defm VFSub : OnFloats<"vfsub">;
defm VFMul : OnFloats<"vfmul">;
defm VFDiv : OnFloats<"vfdiv">;
def VFRSubOp : VType<"vfrsub.vf", "dsf">;
def VFRDivOp : VType<"vfrdiv.vf", "dsf">;
def VFNegOp : VType<"vfneg.v", "ds">;
def VToFloatOp : VType<"vfcvt.f.x.v", "ds">;
def VToIntOp : VType<"vfcvt.rtz.x.f.v", "ds">;

defm VEq : OnInts<"vmseq", "D">;
defm VNe : OnInts<"vmsne", "D">;
defm VLt : OnInts<"vmslt", "D">;
defm VLe : OnInts<"vmsle", "D">;
defm VLtU : OnInts<"vmsltu", "D">;
defm VLeU : OnInts<"vmsleu", "D">;
def VGtOp : VType<"vmsgt.vx", "Dsx">;
def VGtUOp : VType<"vmsgtu.vx", "Dsx">;
defm VFEq : OnFloats<"vmfeq", "D">;
defm VFNe : OnFloats<"vmfne", "D">;
defm VFLt : OnFloats<"vmflt", "D">;
defm VFLe : OnFloats<"vmfle", "D">;
def VFGtOp : VType<"vmfgt.vf", "Dsf">;
def VFGeOp : VType<"vmfge.vf", "Dsf">;

def VMaskAndOp : VType<"vmand.mm", "Dmm">;
def VMaskOrOp : VType<"vmor.mm", "Dmm">;
def VMaskXorOp : VType<"vmxor.mm", "Dmm">;
def VMaskNotOp : VType<"vmnot.m", "Dm">;

// The terms, then the total so far.
def VSumOp : VType<"vredsum.vs", "dss">;
def VLeastOp : VType<"vredmin.vs", "dss">;
def VGreatestOp : VType<"vredmax.vs", "dss">;
def VOrderedSumOp : VType<"vfredosum.vs", "dss">;

def VMergeOp : VType<"vmerge.vvm", "dss0">;
def VMergeIntOp : VType<"vmerge.vxm", "dsx0">;
def VMergeFloatOp : VType<"vfmerge.vfm", "dsf0">;
def VSplatIntOp : VType<"vmv.v.x", "dx">;
def VSplatFloatOp : VType<"vfmv.v.f", "df">;
def VFirstIntOp : VType<"vmv.x.s", "Xs">;
def VFirstFloatOp : VType<"vfmv.f.s", "Fs">;
def VIdOp : VType<"vid.v", "d">;

// Whole registers, whatever the length is.
foreach group = [1, 2, 4, 8] in
  def VMove#group#Op : VType<"vmv" # group # "r.v", "ds">;

def VLoadOp : VType<"vle32.v", "dp">;
def VLoadStridedOp : VType<"vlse32.v", "dpx">;
def VGatherOp : VType<"vluxei32.v", "dps">;
def VLoadMaskOp : VType<"vlm.v", "Dp">;
def VStoreOp : VType<"vse32.v", "sp">;
def VStoreStridedOp : VType<"vsse32.v", "spx">;
def VScatterOp : VType<"vsoxei32.v", "sps">;
def VStoreMaskOp : VType<"vsm.v", "mp">;

#endif // SYSY_DIALECT_RISCV_VECTORS_TD
