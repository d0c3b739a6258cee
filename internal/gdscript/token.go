package gdscript

type kind uint8

const (
	tEOF kind = iota
	tNewline
	tIndent
	tDedent

	tAnnotation
	tInt
	tFloat
	tString
	tNull
	tTrue
	tFalse

	// From tName to tYield are words, any of which may follow a "." or a "$".
	// Up to tWhen they may be declared as names too.
	tName
	tMatch
	tWhen
	tAnd
	tAs
	tAssert
	tAwait
	tBreak
	tBreakpoint
	tClass
	tClassName
	tConst
	tContinue
	tElif
	tElse
	tEnum
	tExtends
	tFor
	tFunc
	tIf
	tIn
	tIs
	tNamespace
	tNot
	tOr
	tPass
	tPreload
	tReturn
	tSelf
	tSignal
	tStatic
	tSuper
	tTrait
	tUnderscore
	tVar
	tVoid
	tWhile
	tYield

	tOpenParen
	tCloseParen
	tOpenBracket
	tCloseBracket
	tOpenBrace
	tCloseBrace
	tComma
	tColon
	tSemicolon
	tDot
	tDotDot
	tEllipsis
	tArrow
	tDollar
	tQuestion
	tBang
	tTilde
	tAndAnd
	tOrOr
	tEqual
	tNotEqual
	tLess
	tLessEqual
	tGreater
	tGreaterEqual
	tPipe
	tCaret
	tAmpersand
	tShiftLeft
	tShiftRight
	tPlus
	tMinus
	tStar
	tSlash
	tPercent
	tPower
	tAssign
	tCompoundAssign
	kindCount
)

type token struct {
	Span
	kind kind
}

func (k kind) isLayout() bool { return k >= tNewline && k <= tDedent }
func (k kind) isName() bool   { return k >= tName && k <= tWhen }
func (k kind) isWord() bool   { return k >= tName && k <= tYield }

// endsOperand tells whether a sign after this token is an operator, and not part of a number.
func (k kind) endsOperand() bool {
	return k >= tInt && k <= tName || k == tSelf || k == tCloseParen || k == tCloseBracket || k == tCloseBrace
}

type spelling struct {
	text string
	kind kind
}

// spellings lists keywords and punctuation by their first byte, a longer one before its prefixes.
var spellings = func() (byFirst [256][]spelling) {
	for _, s := range []spelling{
		{"null", tNull}, {"true", tTrue}, {"false", tFalse}, {"match", tMatch}, {"when", tWhen},
		{"and", tAnd}, {"as", tAs}, {"assert", tAssert}, {"await", tAwait}, {"break", tBreak},
		{"breakpoint", tBreakpoint}, {"class", tClass}, {"class_name", tClassName}, {"const", tConst},
		{"continue", tContinue}, {"elif", tElif}, {"else", tElse}, {"enum", tEnum}, {"extends", tExtends},
		{"for", tFor}, {"func", tFunc}, {"if", tIf}, {"in", tIn}, {"is", tIs}, {"namespace", tNamespace},
		{"not", tNot}, {"or", tOr}, {"pass", tPass}, {"preload", tPreload}, {"return", tReturn},
		{"self", tSelf}, {"signal", tSignal}, {"static", tStatic}, {"super", tSuper}, {"trait", tTrait},
		{"_", tUnderscore}, {"var", tVar}, {"void", tVoid}, {"while", tWhile}, {"yield", tYield},

		{"**=", tCompoundAssign}, {"<<=", tCompoundAssign}, {">>=", tCompoundAssign}, {"+=", tCompoundAssign},
		{"-=", tCompoundAssign}, {"*=", tCompoundAssign}, {"/=", tCompoundAssign}, {"%=", tCompoundAssign},
		{"&=", tCompoundAssign}, {"|=", tCompoundAssign}, {"^=", tCompoundAssign},
		{"...", tEllipsis}, {"..", tDotDot}, {"->", tArrow}, {"&&", tAndAnd}, {"||", tOrOr}, {"==", tEqual},
		{"!=", tNotEqual}, {"<=", tLessEqual}, {">=", tGreaterEqual}, {"<<", tShiftLeft}, {">>", tShiftRight},
		{"**", tPower}, {"(", tOpenParen}, {")", tCloseParen}, {"[", tOpenBracket}, {"]", tCloseBracket},
		{"{", tOpenBrace}, {"}", tCloseBrace}, {",", tComma}, {":", tColon}, {";", tSemicolon}, {".", tDot},
		{"$", tDollar}, {"?", tQuestion}, {"!", tBang}, {"~", tTilde}, {"<", tLess}, {">", tGreater},
		{"|", tPipe}, {"^", tCaret}, {"&", tAmpersand}, {"+", tPlus}, {"-", tMinus}, {"*", tStar},
		{"/", tSlash}, {"%", tPercent}, {"=", tAssign},
	} {
		byFirst[s.text[0]] = append(byFirst[s.text[0]], s)
	}
	return byFirst
}()
