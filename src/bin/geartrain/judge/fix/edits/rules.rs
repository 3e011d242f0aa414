//! The edits, a row each. `examples.rs` has an example for each row, in the same order.
//!
//! ```text
//! Odds  Change [languages] "find"  if these, unless those => Place ["put", "or put"];
//! Common Sign  []          "-",    unless follows_a_value =>       [""];
//! ```
//!
//! The [`Odds`] say how often people make the slip, and the [`Change`] which hints favour the edit. With
//! no language, a row is for all. With no [place](At), the new text replaces what was found.
//!
//! # What to find
//!
//! Spaces separate the tokens. `{a b}` is either of two tokens. An edit replaces what stands between `«`
//! and `»`, or else all that was found. The empty pattern is found once in each statement. A *hole* takes
//! some of the source, and stands for that in what is put.
//!
//! | Hole | What it takes |
//! |---|---|
//! | `$word`, `$string` | One word, or one string |
//! | `$n`, `$m` | One number |
//! | `$name`, `$other` | One name that the program defines |
//! | `$a`, `$b` | An operand: a name, a literal or a bracket, with its indices, calls and members |
//! | `$x` | An operand that starts with a name, and whose value is read |
//! | `$literal` | An operand that starts with a literal or a bracket |
//! | `$arguments` | A round bracket, and all that is in it |
//! | `$inside` | All that is in the bracket before it |
//! | `$condition` | The whole condition of an `if` or a `while` |
//! | `$clause` | All up to the next `and` or `or`, or the end of the expression |
//! | `$gap` | Any few tokens |
//!
//! # What to put
//!
//! A name in capitals makes one edit for each of its values. Round brackets around the whole are left out
//! where the place needs none.
//!
//! | Name | Its values |
//! |---|---|
//! | `$FOUND`, `$OTHER` | The token that was found, and each other token of its `{a b}` |
//! | `$TEETH`, `$MASK` | The tooth count, and a number with that many bits set |
//! | `$BOUND` | A comparison with an end of the train, such as `> 0` |
//! | `$OPPOSITE` | The condition for the other direction, such as `d == -1` |
//! | `$SEPARATOR` | A string of a newline, or of a space |
//! | `$UNDEFINED` | The name that the program crashed on |
//! | `$NUMBER`, `$CONTAINER`, `$ANY_NAME` | Each variable in scope of that kind, or of any |
//! | `$NUMBER_HERE`, `$QUEUE_HERE` | Each number, or each container with no index, in this statement |
//! | `$NEAR_NAME`, `$FAR_NAME` | Each name like the one found: from this statement or its header, or from elsewhere |
//! | `$INDEXER`, `$SUBSCRIPT` | Each variable that starts an index in what was found, or that whole `[index]` |
//! | `$ARRAY_NEARBY`, `$INDEX_NEARBY`, `$SUM_NEARBY` | Each array, index or longer index in the nearest statements |
//! | `$OUTER_VARIABLE`, `$OUTER_ARRAY` | Each variable, or flat array, from outside that this function uses |
//! | `$PARAMETER`, `$MARK` | Each parameter of this function; those, and truth as the author spells it |
//!
//! # When
//!
//! | Condition | It holds if |
//! |---|---|
//! | `is_operator` | The symbol works on values, and is no part of a type, a stream or a declaration |
//! | `starts_statement`, `is_last` | It starts its statement, or ends its expression |
//! | `follows_a_value`, `follows_a_type` | That stands just before it |
//! | `is_whole_value`, `is_first_term` | No operator stands beside it, or nothing has been added to it |
//! | `is_in_condition`, `is_a_clause` | It lies in a condition, or is one whole clause of that |
//! | `is_lone`, `is_lone_number`, `is_lone_container` | It is one token, which is of that kind |
//! | `is_read`, `is_plain_reading` | It is a call in a statement that reads the input, or is such a statement |
//! | `is_undefined`, `is_a_path`, `is_a_bare_sum` | It is the name that crashed, a file's path, or a sum with no `%` |
//! | `are_alike`, `are_listed`, `may_be_strings` | Its two ends are of one type, are neighbours in a list, or could be strings |
//! | `are_the_contacts`, `is_a_power` | Its two ends are the teeth of the mesh, or a base and an exponent |
//! | `is_updated` | A name at one of its ends is changed by `++`, `+=` or the like, other than as the step of a `for` |
//! | `passes_a_container` | A function of the program's is called on a container |
//! | `is_loop`, `is_busy_loop`, `is_if_in_loop` | The statement is a loop, a loop of several statements, or an `if` in a loop |
//! | `has_else`, `is_last_branch` | The `if` has an `else`, or no `if` follows this `else` |
//! | `defines_a_function` | The statement does |
//! | `imports_sys`, `has_sys` | This statement imports `sys`, or any does |
//! | `recursion_is_too_deep`, `output_is_wrong` | That is how the program fails |

use super::Odds;
use super::conditions::*;
use super::pattern::Found;
use crate::judge::fix::change::Change;

pub(super) struct Tables<'t> {
    pub in_statements: &'t [Rule],
    pub in_definitions: &'t [Rule],
    pub in_the_file: &'t [Rule],
}

pub(super) const TABLES: Tables<'_> = Tables {
    in_statements: IN_STATEMENTS,
    in_definitions: IN_DEFINITIONS,
    in_the_file: IN_THE_FILE,
};

#[derive(Clone, Copy)]
pub(super) struct Rule {
    pub odds: Odds,
    pub change: Change,
    pub languages: &'static [&'static str],
    pub find: &'static str,
    /// Each condition comes with whether it must hold, or must not.
    pub when: &'static [(bool, Condition)],
    pub at: At,
    /// Each of these is an edit of its own.
    pub put: &'static [&'static str],
}

type Condition = fn(&Found<'_>) -> bool;

/// Where the new text goes. Anywhere but in place of what was found, it is a statement with no `;`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum At {
    Found,
    After,
    TopOfBody,
    EndOfBodies,
    Else,
    TopOfFile,
}

macro_rules! rules {
    ($(
        $odds:ident $change:ident [$($language:ident)*] $find:literal
        $(if $($when:ident)+)? $(, unless $($unless:ident)+)? => $($at:ident)? [$($put:literal),+];
    )*) => {
        &[$(Rule {
            odds: Odds::$odds,
            change: Change::$change,
            languages: &[$(stringify!($language)),*],
            find: $find,
            when: &[$($((true, $when),)+)? $($((false, $unless),)+)?],
            at: [$(At::$at,)? At::Found][0],
            put: &[$($put),+],
        }),*]
    };
}

/// These are tried on each statement, and on the header of each `if` and each loop.
const IN_STATEMENTS: &[Rule] = rules! {
    // An operator or a word is mistaken for another.
    Everyday Bound [] "{< <=}" if is_operator => ["$OTHER"];
    Everyday Bound [] "{> >=}" if is_operator => ["$OTHER"];
    Everyday Other [] "{== !=}" => ["$OTHER"];
    Everyday Other [] "{=== !==}" => ["$OTHER"];
    Common Bound [] "{< >}" if is_operator => ["$OTHER"];
    Common Bound [] "{<= >=}" => ["$OTHER"];
    Common Sign [] "{+ -}" if is_operator => ["$OTHER"];
    Common Sign [] "{++ --}" => ["$OTHER"];
    Common Sign [] "{+= -=}" => ["$OTHER"];
    Common Stop [] "{break continue}" => ["$OTHER"];
    Common Other [] "{&& ||}" => ["$OTHER"];
    Common Other [py] "{and or}" => ["$OTHER"];
    Common Other [] "{true false}" => ["$OTHER"];
    Common Other [py] "{True False}" => ["$OTHER"];
    Common Other [] "{'0' '1'}" => ["$OTHER"];
    Common Other [] "{\"0\" \"1\"}" => ["$OTHER"];
    Common Other [] "=" if is_in_condition => ["=="];
    Common Other [] "$a «==»" if starts_statement => ["="];
    Common Other [py js] "{* **}" if is_operator => ["$OTHER"];
    Common Other [py] "{/ //}" => ["$OTHER"];
    Common Other [py] "{// %}" if is_operator => ["$OTHER"];
    Common Other [py] "elif" => ["if"];
    Common Other [py] "if" if starts_statement => ["elif"];
    Common Other [js] "{=== ==}" => ["$OTHER"];
    Common Other [js] "{!== !=}" => ["$OTHER"];
    Common Other [js] "const" => ["let"];
    Common Other [js] "{of in}" => ["$OTHER"];
    Occasional Other [] "{<< >>}" if is_operator => ["$OTHER"];
    Occasional Other [] "{<<= >>=}" => ["$OTHER"];
    Occasional Other [] "{& | ^}" if is_operator => ["$OTHER"];
    Occasional Other [] "{* / %}" if is_operator => ["$OTHER"];
    Occasional Other [] "{* ^ <<}" if is_operator => ["$OTHER"];
    Occasional Other [] "{+ *}" if is_operator => ["$OTHER"];
    Occasional Other [] "{= +=}" if is_operator => ["$OTHER"];
    Occasional Sign [] "{+= *=}" => ["$OTHER"];
    Rare Bound [] "{== <= >=}" => ["$OTHER"];
    Rare Bound [] "{!= < >}" if is_operator => ["$OTHER"];
    Rare Bound [] "{< >=}" if is_operator => ["$OTHER"];
    Rare Bound [] "{> <=}" if is_operator => ["$OTHER"];
    Rare Bound [] "{if while}", unless has_else => ["$OTHER"];

    // A method is mistaken for the one at the other end.
    Common Other [cpp] "{push_back push_front}" => ["$OTHER"];
    Common Other [cpp] "{pop_back pop_front}" => ["$OTHER"];
    Common Other [cpp] "{front back}" => ["$OTHER"];
    Common Other [cpp] "{begin end}" => ["$OTHER"];
    Common Other [cpp] "{first second}" => ["$OTHER"];
    Common Other [java] "{addFirst addLast}" => ["$OTHER"];
    Common Other [java] "{offerFirst offerLast}" => ["$OTHER"];
    Common Other [java] "{pollFirst pollLast}" => ["$OTHER"];
    Common Other [java] "{removeFirst removeLast}" => ["$OTHER"];
    Common Other [java] "{getFirst getLast}" => ["$OTHER"];
    Common Other [java] "{peekFirst peekLast}" => ["$OTHER"];
    Common Other [java] "{print println}" => ["$OTHER"];
    Common Other [java] "{next nextLine}" => ["$OTHER"];
    Common Other [js] "{push unshift}" => ["$OTHER"];
    Common Other [js] "{pop shift}" => ["$OTHER"];
    Common Other [py] "{append appendleft}" => ["$OTHER"];
    Common Other [py] "{pop popleft}" => ["$OTHER"];

    // An operator does not do what it seems to.
    Common Other [java] "$a != $b" if may_be_strings => ["!$a.equals($b)"];
    Common Other [java] "$a == $b" if may_be_strings => ["$a.equals($b)"];
    Everyday Term [] "2 ^ $a" => ["(1 << $a)"];
    Occasional Term [] "$a << 1" => ["(($a << 1) & $MASK)"];
    Occasional Term [] "$a <<= 1" => ["$a = ($a << 1) & $MASK"];

    // One name stands for another, or two things have changed places.
    Common Other [] "$name" if is_undefined => ["$ANY_NAME"];
    Occasional Other [] "$name", unless is_updated => ["$NEAR_NAME"];
    Remote Other [] "$name", unless is_updated => ["$FAR_NAME"];
    Rare Other [] "$x" if is_lone_number is_last => ["$SUM_NEARBY", "$ARRAY_NEARBY[$INDEX_NEARBY]"];
    Common Contact [] "$n $gap $m" if are_the_contacts => ["$m$gap$n"];
    Remote Other [] "$n $gap $m" => ["$m$gap$n"];
    Occasional Term [] "$name $gap $n" if is_a_power => ["$n$gap$name"];
    Occasional Term [] "$n $gap $name" if is_a_power => ["$name$gap$n"];
    Occasional Other [] "$name $gap $other" if are_alike are_listed, unless is_updated => ["$other$gap$name"];
    Remote Other [] "$name $gap $other" if are_alike, unless is_updated => ["$other$gap$name"];

    // A value has the wrong type. What has just been read is the likeliest to.
    Common Text [] "{== != === !==} «{0 1}»" => ["'$FOUND'"];
    Common Text [] "{'0' \"0\"}" => ["0"];
    Common Text [] "{'1' \"1\"}" => ["1"];
    Common Text [c cpp java] "$x" if is_read => ["($x - '0')"];
    Rare Text [c cpp java] "$x", unless is_lone => ["($x - '0')"];
    Rare Text [java] "= «$x»", unless is_lone_number => ["$x.clone()"];
    Common Text [js] "$x" if is_read => ["Number($x)", "[...$x]", "$x.trim()", "$x.map(Number)"];
    Rare Text [js] "$x" => ["Number($x)", "[...$x]", "$x.trim()", "$x.map(Number)"];
    Common Text [py] "$x" if is_read => ["int($x)", "list($x)", "$x.strip()", "$x.split()"];
    Rare Text [py] "$x" => ["int($x)", "list($x)", "$x.strip()", "$x.split()"];
    Occasional Text [py js] ". $word $arguments" => [""];
    Common Text [py js] "$string" if is_a_path => ["0"];

    // A value lacks a sign, a term or a bound, or has one too many.
    Common Sign [] "$x" if is_whole_value, unless is_lone_container => ["-$x"];
    Common Sign [] "-", unless follows_a_value => [""];
    Occasional Term [] "$x" if is_first_term, unless is_lone_container => ["($x - 1)", "($x + 1)"];
    Rare Term [] "$x", unless is_lone_container => ["($x - 1)", "($x + 1)"];
    Common Term [] "{+ -} $literal" if follows_a_value => [""];
    Rare Term [] "{+ - * %} $a" if follows_a_value => [""];
    Rare Term [] "[ «$inside» ]" if is_a_bare_sum => ["($inside) % $TEETH"];
    Occasional Term [] "( «$inside» ) %" => ["$inside + $TEETH"];
    Common Term [] "" if is_plain_reading => After ["$NUMBER_HERE -= 1"];

    // A condition is the wrong way round, or lacks a guard, or has one too many.
    Common Other [] "{! not}" => [""];
    Rare Other [py] "$x" if is_a_clause, unless is_lone_container => ["not $x"];
    Rare Other [c cpp java js] "$x" if is_a_clause, unless is_lone_container => ["!$x"];
    Rare Other [] "{&& || and or} $clause" => [""];
    Common Order [] "«else» if" => [""];
    Occasional Bound [py] "$condition" => ["$INDEXER $BOUND and $condition"];
    Occasional Bound [c cpp java js] "$condition" => ["$INDEXER $BOUND && $condition"];
    Rare Stop [py] "$condition" => ["$condition and not $CONTAINER$SUBSCRIPT"];
    Rare Stop [c cpp java js] "$condition" => ["$condition && !$CONTAINER$SUBSCRIPT"];
    Occasional Stop [py] "else" if is_last_branch => ["elif $OPPOSITE"];
    Occasional Stop [c cpp java js] "else" if is_last_branch => ["else if ($OPPOSITE)"];

    // A loop goes on too long, or keeps what its last round left.
    Common Stop [] "" if is_if_in_loop, unless has_else => Else ["break"];
    Rare Stop [] "" if is_if_in_loop => EndOfBodies ["break"];
    Rare Stop [] "while" if starts_statement => EndOfBodies ["$NUMBER_HERE -= 1", "$NUMBER_HERE += 1", "$QUEUE_HERE.pop()"];
    Common Reset [c cpp] "memset ( $a , 0 , «$clause»" => ["sizeof($a)"];
    Rare Reset [c] "" if is_busy_loop => TopOfBody ["memset($CONTAINER, 0, sizeof $CONTAINER)"];
    Rare Reset [cpp] "" if is_busy_loop => TopOfBody ["$CONTAINER.clear()", "for (auto &each : $CONTAINER) each = {}"];
    Rare Reset [java] "" if is_busy_loop =>
        TopOfBody ["java.util.Arrays.fill($CONTAINER, 0)", "java.util.Arrays.fill($CONTAINER, false)", "$CONTAINER.clear()"];
    Rare Reset [js] "" if is_busy_loop => TopOfBody ["$CONTAINER.fill(0)", "$CONTAINER.length = 0", "$CONTAINER.clear()"];
    Rare Reset [py] "" if is_busy_loop => TopOfBody ["$CONTAINER[:] = [0] * len($CONTAINER)", "$CONTAINER.clear()"];
    Rare Sign [] "" if is_busy_loop => TopOfBody ["$NUMBER = -$NUMBER"];
    Remote Reset [] "" if is_busy_loop => TopOfBody ["$NUMBER = 0"];

    // A gear is turned in a copy, which is then thrown away.
    Occasional Other [] "«$name» ( $a" if passes_a_container starts_statement => ["$a = $name"];
    Everyday Other [cpp] "«$word» :" if is_loop follows_a_type => ["&$word"];

    // The answer has too much text around it, or too little.
    Common Text [] "$string {, << +}" if output_is_wrong => [""];
    Everyday Text [] "( «$string» )" if output_is_wrong => [""];
    Common Text [] "<< «$x»" if output_is_wrong => ["$x << $SEPARATOR"];
    Common Text [] "{+ (} «$x»" if output_is_wrong => ["$x + $SEPARATOR"];

    Everyday Other [py] "" if imports_sys recursion_is_too_deep => After ["sys.setrecursionlimit(10**6)"];
};

/// These are tried on the header of each function.
const IN_DEFINITIONS: &[Rule] = rules! {
    Everyday Other [cpp] "«$name» {, )}" if is_lone_container follows_a_type => ["&$name"];
    Occasional Other [py] "" if defines_a_function => TopOfBody ["global $OUTER_VARIABLE"];
    // A recursion lacks the mark on the gear that it has reached.
    Rare Stop [] "" if defines_a_function => TopOfBody ["$OUTER_ARRAY[$PARAMETER] = $MARK"];
};

/// These are tried once.
const IN_THE_FILE: &[Rule] = rules! {
    Everyday Other [py] "" => TopOfFile [
        "import $UNDEFINED", "from collections import $UNDEFINED", "from copy import $UNDEFINED", "from sys import $UNDEFINED"
    ];
    Everyday Other [js] "" => TopOfFile ["const $UNDEFINED = require('$UNDEFINED')"];
    Everyday Other [py] "" if recursion_is_too_deep, unless has_sys => TopOfFile ["import sys\nsys.setrecursionlimit(10**6)"];
};
