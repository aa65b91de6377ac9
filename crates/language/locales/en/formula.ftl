## Help

help-formula = Find the closed form and prove it
help-params = Params to fix, such as `k=3`; the rest stay symbolic
help-of = What to describe; by default the winner, or the margin in a scoring game
help-smtlib = Write the proof's obligations to this file, for an outside solver
help-check = Prove or refute a claim, or find an input on which a program is wrong
help-claim = Such as "Bob wins iff n % 4 == 0"

## Formulas

formula-proved = proved { $scope }, by induction over automata of up to { $states } states in { $numeration }
formula-only-automaton = proved { $scope }, as an automaton in { $numeration }; no short formula was proved equal to it
formula-unproved = This formula agrees with it at all { $count } positions tried, but is not itself proved:
formula-reduced = proved { $scope }, in these steps:
formula-name-taken = On the left, `{ $name }` is the result. The rules use that name for something else, so `check` can read this only once that is renamed.
formula-repeated = One period: { $values }
formula-conjectured = conjectured, not proved: fitted to { $fitted } positions, then right at { $confirmed } others
conjecture-used = answered by a conjecture, which fits { $count } positions but is not proved: { $claim }
conjecture-nothing-fits = no conjecture: no short formula fits the small positions
conjecture-too-dear = no conjecture: fitting and testing one takes more than its share of the limits
conjecture-unreached = no conjecture: the small positions all lie below `{ $number }` on line { $line }, so they can't show what that rule does
conjecture-unlike-sample = no conjecture: one fits the small positions, but here a rule applies that never did there, or `given` or `start` fails
numeration-base = base { $base }
numeration-zeckendorf = Zeckendorf's numeration (sums of Fibonacci numbers)
numeration-places = the numeration with places { $places }, …
automaton-about = It has { $states } states, reads the digits of { $tracks } together from the highest, and accepts where `{ $accepts }`.
automaton-members = Some of the smallest that it accepts: { $members }
automaton-table = The next state for each state and digits; it starts in 1, `*` accepts and `-` rejects:
automaton-in-json = Its table is too large to show here; the JSON output has it.

formula-no-such-value = `{ $name }` is not one of winner, grundy, margin, first_score and second_score
formula-no-grundy = this game has no Grundy values: they need the same moves for both players, no scores or early endings, and a loss for the player with no move
formula-no-scores = this game has no `{ $name }`, as no move has a `gain` and no ending a `payoff`
formula-not-a-param = `{ $name }` is part of the state, and only params can be fixed
formula-use-solve = `whowins solve` answers for one position
    .page = { "" }
formula-not-found = no formula was found
formula-fix-params = fixing a param, such as `{ $sample }`, may help
    .page = tick the box above, to fix the params at their current values
formula-search-instead = `whowins solve` and `whowins judge` still answer by search
    .page = Explain, Play and Judge still answer by search
unproved-unsupported = no induction: the prover follows integer rules made of sums, comparisons, constant factors and bit operations; these use more
unproved-may-fail = no induction: a rule can fail, as by a division by zero, somewhere in range
unproved-may-not-end = no induction: the prover could not show that play always ends
unproved-no-pattern = no induction: no automaton learned from the tables could be proved
smtlib-out-of-reach = the obligations of this proof can't be written in linear arithmetic
smtlib-needs = `--smtlib` needs a linear formula for the winner of a game without draws, cycles or splits; fixing the params may give one
over-rules = `{ $file }` holds the rules; give `{ $option }` another file

## Claims

check-proved = proved { $scope }
check-exact = exact: it holds at all { $count } starting positions inside `given`
check-conjectured = conjectured, not proved: it holds at all { $count } positions tried
check-smallest = refuted (exact); the smallest counterexample is { $position }
check-small = refuted (exact); a small counterexample is { $position }
check-truth-wins = There { $player } wins.
check-truth-draw = There best play is a draw.
check-truth-values = There { $values }.
check-by-move = { $player } gets that with the move: { $name }
check-no-claim = there is no claim to check
check-no-claim-hint = give one after the game, such as "{ $sample }", or add a `claim` line to the rules
check-no-positions = no starting position was found that meets the ranges and `given`
formula-one-board = This is for one board. A sum is lost when the xor of its boards' values is 0: see `--of grundy`.
    .page = This is for one board. A sum is lost when the xor of its boards' Grundy values is 0.
check-one-board = This is for one board, not for sums of several.
range-hint = a proof covers every value in range, and `{ $name }` has no least value; if it has one, declare it: `{ $text }`
evidence-numbers = numbers up to { $largest }
evidence-lists = up to { $longest } items
evidence-lists-and-numbers = up to { $longest } items or numbers up to { $largest }
evidence-strong = the evidence is strong, and worth a submission: search agrees ({ $searched }), and so does one move of best play at { $steps } positions past that ({ $stepped })
evidence-fair = the evidence is fair: search agrees ({ $searched }), but nothing larger could be tested. Submit it if a wrong try costs little
evidence-weak = the evidence is weak: search reached only positions that are too small or too few to tell ({ $searched }). Don't submit it without an argument
conjecture-too-weak = no conjecture: `{ $claim }` fits, but { $evidence }
conjecture-contradicted = no conjecture: `{ $claim }` fits wherever search reaches, but contradicts itself after one move at { $position }
conjecture-fails-here = no conjecture: `{ $claim }` fits the small positions, but contradicts itself after one move at or near this one
conjecture-withdrawn = the conjecture that answered earlier cases has failed on a later one
conjecture-assumes = it assumes what this input shows: `{ $line }`
check-contradicted = the claim contradicts itself after one move at { $position }, which is too large for search to say what is true
check-contradicted-hint = it is probably false there or after one of those moves; a higher `--time-limit` may find where
    .page = it is probably false there or after one of those moves
clue-losing = small positions ({ $names }) that { $player } loses: { $positions }
clue-values = `{ $value }` at small positions ({ $names }): { $positions }
clue-order = the order of `{ $name }` made no difference
clue-near-miss = right { $share }% of the time: `{ $claim }`; wrong at { $positions }
move-target-proved = proved: the moves that win are those after which `{ $condition }`
move-target-conjectured = conjectured, not proved: the moves that win are those after which `{ $condition }`
move-choice = conjectured, not proved, of the first best move unless all lose: `{ $claim }`
move-not-found = no formula for the best move was found
clue-remainder = of `{ $name }`, only the remainder by { $modulus } made a difference
evidence-unused = the evidence is weak: the rule on line { $line } was never seen to apply where search reached ({ $searched }). Don't submit it without an argument
formula-none-short = The value has no short formula in the language.
