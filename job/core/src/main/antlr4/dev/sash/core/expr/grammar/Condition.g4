// A condition of --X.where or of a rule's "when". ConditionReader gives the tree its meaning and words the faults.
grammar Condition;

options { caseInsensitive = true; }

condition : comparison (AND comparison)* EOF ;
    // Parsing stops at the first fault. The tree up to it is returned, with the fault in its "exception".
    catch [ParseCancellationException stopped] {}

comparison : field COMPARATOR value ;

field : QUOTED | word ;
value : QUOTED | word ;

// No keyword is reserved: "and = and" compares a field with a text. Each keyword must be listed here.
word : WORD | AND ;

// The longest token wins, and of equally long ones the first.
AND : 'and' ;
COMPARATOR : '=' | '==' | '!=' | '<>' | '<' | '<=' | '>' | '>=' ;

// As in SQL, a doubled quote stands for itself.
QUOTED : SINGLE_OPENED '\'' | DOUBLE_OPENED '"' ;

// No rule takes these three, so each is a fault.
UNCLOSED : SINGLE_OPENED | DOUBLE_OPENED ;
BRACKETED : '(' LETTER* | (FIRST_LETTER LETTER*)? ')' ;
OTHER_SIGNS : [=!<>]+ ;

WORD : FIRST_LETTER LETTER* ;

// The characters of Blanks.isBlank.
BLANKS : [\u0000-\u0020\p{Z}]+ -> skip ;

fragment SINGLE_OPENED : '\'' (~'\'' | '\'\'')* ;
fragment DOUBLE_OPENED : '"' (~'"' | '""')* ;
fragment FIRST_LETTER : ~[\u0000-\u0020\p{Z}=!<>'"] ;
fragment LETTER : FIRST_LETTER | ['"] ;
