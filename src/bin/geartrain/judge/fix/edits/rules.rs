//! The edits, a row each. A row gives how often people make the slip, what kind of change mends it,
//! the languages that it is for (none means all), what to find, when it applies, and what to put.
//!
//! [`pattern`](super::pattern) says what can be found, [`conditions`](super::conditions) has the
//! conditions, and [`template`](super::template) and [`values`](super::values) say what can be put.

use super::Odds;
use super::conditions::*;
use super::pattern::Found;
use crate::judge::fix::change::Change;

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
pub(super) const IN_STATEMENTS: &[Rule] = rules! {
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
    Occasional Other [] "$name" => ["$NEAR_NAME"];
    Remote Other [] "$name" => ["$FAR_NAME"];
    Rare Other [] "$x" if is_lone_number is_last => ["$SUM_NEARBY", "$ARRAY_NEARBY[$INDEX_NEARBY]"];
    Common Contact [] "$n $gap $m" if are_the_contacts => ["$m$gap$n"];
    Remote Other [] "$n $gap $m" => ["$m$gap$n"];
    Occasional Term [] "$name $gap $n" if is_a_power => ["$n$gap$name"];
    Occasional Term [] "$n $gap $name" if is_a_power => ["$name$gap$n"];
    Occasional Other [] "$name $gap $other" if are_alike are_listed => ["$other$gap$name"];
    Remote Other [] "$name $gap $other" if are_alike => ["$other$gap$name"];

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
pub(super) const IN_DEFINITIONS: &[Rule] = rules! {
    Everyday Other [cpp] "«$name» {, )}" if is_lone_container follows_a_type => ["&$name"];
    Occasional Other [py] "" if defines_a_function => TopOfBody ["global $OUTER_VARIABLE"];
    // A recursion lacks the mark on the gear that it has reached.
    Rare Stop [] "" if defines_a_function => TopOfBody ["$OUTER_ARRAY[$PARAMETER] = $MARK"];
};

/// These are tried once.
pub(super) const IN_THE_FILE: &[Rule] = rules! {
    Everyday Other [py] "" => TopOfFile [
        "import $UNDEFINED", "from collections import $UNDEFINED", "from copy import $UNDEFINED", "from sys import $UNDEFINED"
    ];
    Everyday Other [js] "" => TopOfFile ["const $UNDEFINED = require('$UNDEFINED')"];
    Everyday Other [py] "" if recursion_is_too_deep, unless has_sys => TopOfFile ["import sys\nsys.setrecursionlimit(10**6)"];
};
