//===- SysY.g4 - The syntax of SysY ---------------------------------------===//
//
// The rules are shaped so that the next token nearly always settles a choice,
// because ANTLR then generates a plain `switch` and never simulates its
// automaton. Three things are therefore left to ASTBuilder.cpp: the precedence
// of binary operators, that only a place is assigned to, and where `void` and
// `const` may stand.
//
// The builder reads a rule's parts through their labels, so the parser keeps
// no other links between nodes. A parse tree is several times as large as its
// AST, so each item's is turned into one, and freed, as soon as it is complete.
// The items are those of the program, of a block and of an initialiser's list.
//
//===----------------------------------------------------------------------===//

grammar SysY;

// Tokenizer.cpp gives the first type to an `else` that an `if` follows. A chain
// of them is then a loop in the parser, and no deeper than one `if`. The others
// are names, but in the dialects that have them as keywords, and `tensor` but
// before a type.
tokens { ELSE_BEFORE_IF, FOR, STATIC, TENSOR }

@parser::header {
#include "SysY/Frontend/AST.h"
}

@parser::declarations {
virtual void beginItem() = 0;
virtual void endItem(ItemContext &item) = 0;
virtual void endItem(BlockItemContext &item, BlockContext &block) = 0;
virtual void endItem(InitializerContext &item, InitializerContext &list) = 0;
}

program     : ({beginItem();} next=item {endItem(*$next.ctx);})* EOF ;
item        : func=function | decl=declaration ;

function    : isStatic=STATIC? isConst='const'? tensor=TENSOR? result=type name=NAME
              '(' (voidList='void' | params+=parameter (',' params+=parameter)*)? ')'
              body=block ;
parameter   : tensor=TENSOR? scalar=('int' | 'float') name=NAME
              (array='[' ']' ('[' sizes+=expr ']')*)? ;

declaration : isStatic=STATIC? isConst='const'? tensor=TENSOR? scalar=type
              defs+=definition (',' defs+=definition)* ';' ;
definition  : name=NAME ('[' sizes+=expr ']')* ('=' init=initializer)? ;
initializer locals [std::vector<mlir::sysy::ast::ExprPtr> elements]
            : value=expr
            | '{' ( {beginItem();} next=initializer {endItem(*$next.ctx, *$ctx);}
                    ({beginItem();} ',' next=initializer {endItem(*$next.ctx, *$ctx);})*
                    comma=','? )? '}' ;
type        : 'int' | 'float' | 'void' ;

block       locals [std::vector<mlir::sysy::ast::StmtPtr> statements]
            : '{' ({beginItem();} next=blockItem {endItem(*$next.ctx, *$ctx);})* '}' ;
blockItem   : decl=declaration | stmt=statement ;

statement   : (target=expr ('=' value=expr)?)? ';'
            | nested=block
            | 'if' conditions+=condition bodies+=statement
              (ELSE_BEFORE_IF 'if' conditions+=condition bodies+=statement)*
              ('else' bodies+=statement)?
            | 'while' conditions+=condition bodies+=statement
            | FOR head=forHead bodies+=statement
            | 'break' ';'
            | 'continue' ';'
            | 'return' value=expr? ';' ;
condition   : '(' value=expr ')' ;
forHead     : '(' initial=assignments? ';' test=expr? ';' step=assignments? ')' ;
assignments : targets+=expr '=' values+=expr (',' targets+=expr '=' values+=expr)* ;

expr        : operands+=operand
              ( ( '*' | '/' | '%' | '+' | '-' | '<' | '>' | '<=' | '>=' | '==' | '!='
                | '&&' | '||' | '@' ) operands+=operand )* ;
operand     : INT_LITERAL | FLOAT_LITERAL | BAD_NUMBER | STRING
            | NAME (call='(' (parts+=expr (',' parts+=expr)*)? ')' | ('[' parts+=expr ']')+)?
            | '(' parts+=expr ')'
            | ('+' | '-' | '!') inner=operand ;

CONST : 'const' ;  INT : 'int' ;    FLOAT : 'float' ;  VOID : 'void' ;
IF : 'if' ;        ELSE : 'else' ;  WHILE : 'while' ;
BREAK : 'break' ;  CONTINUE : 'continue' ;  RETURN : 'return' ;

LPAREN : '(' ;  RPAREN : ')' ;  LBRACKET : '[' ;  RBRACKET : ']' ;
LBRACE : '{' ;  RBRACE : '}' ;  COMMA : ',' ;     SEMICOLON : ';' ;
ASSIGN : '=' ;  NOT : '!' ;     AND : '&&' ;      OR : '||' ;
PLUS : '+' ;    MINUS : '-' ;   STAR : '*' ;      SLASH : '/' ;  PERCENT : '%' ;
LESS : '<' ;    GREATER : '>' ; LESS_EQUAL : '<=' ;  GREATER_EQUAL : '>=' ;
EQUAL : '==' ;  NOT_EQUAL : '!=' ;  AT : '@' ;

NAME          : [a-zA-Z_] [a-zA-Z_0-9]* ;
INT_LITERAL   : [1-9] [0-9]* | '0' [0-7]* | '0' [xX] [0-9a-fA-F]+ ;
FLOAT_LITERAL : ( ([0-9]* '.' [0-9]+ | [0-9]+ '.') ([eE] EXPONENT)?
                | [0-9]+ [eE] EXPONENT
                | '0' [xX] ([0-9a-fA-F]* '.' [0-9a-fA-F]+ | [0-9a-fA-F]+ '.'?) [pP] EXPONENT
                ) [fFlL]? ;
STRING        : '"' (~["\\\r\n] | '\\' (. | '\r\n'))* '"' ;
fragment EXPONENT : [+\-]? [0-9]+ ;

// The lexer sees every byte above 127 as 127. A backslash joins the next line
// to a comment, as in C, unless it may be the second half of a GBK character.
SPACE         : [ \t\r\n\f\u000B]+ ;
LINE_COMMENT  : '//' (~[\r\n\u007F] | '\u007F'+ ~[\r\n\u007F] | '\\' '\r'? '\n')* '\u007F'* ;
BLOCK_COMMENT : '/*' (~'*' | '*'+ ~[*/])* '*'+ '/' ;

// These are not SysY. They are tokens so that the error can say what they are.
BAD_NUMBER       : [0-9] [0-9a-zA-Z_.]* ;
UNCLOSED_STRING  : '"' (~["\\\r\n] | '\\' (. | '\r\n'))* ;
UNCLOSED_COMMENT : '/*' (~'*' | '*'+ ~[*/])* '*'* ;
CHARACTER        : '\'' (~['\\\r\n] | '\\' ~[\r\n])+ '\'' ;
DIRECTIVE        : '#' (~[/\r\n] | '/' ~[/*\r\n])* ;
C_OPERATOR       : [+\-*/%&|^] '=' | ('<<' | '>>') '='? | '->' | [&|^~?:.] ;
STRAY            : . ;
