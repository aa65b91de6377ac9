## Games without values

values-none = this game has no values: { $cause }
values-not-with-scores = it is played for a score or a result, and values are for games that are won or lost
values-not-with-endings = this line ends the game while moves may be left, and values need play to go on until a player is stuck
values-not-with-passes = `no move: pass` lets a stuck player go on, and values need that player to lose
values-not-with-misere = its `no move:` line does not make the stuck player lose
values-not-with-finishes = this move wins or loses at once, and values need play to go on until a player is stuck
values-not-with-again = this move lets the player move again, and values need the players to take turns
values-not-with-cycles = with moves of either player in any order, this one leads back to { $position }
values-solve-instead = `whowins solve` still tells who wins
    .page = Explain still tells who wins
values-too-deep = the value nests more than { $most } levels of braces
values-too-long = the value has more than { $most } characters, so it is not written out

## The value command

help-value = Print the value of a position, who wins it with either player to move, and its temperature
help-value-output = Draw the thermograph to this .svg file
value-position = Position: { $position }. Positive values are good for { $left }, and negative ones for { $right }.
value-is = Value: { $value } (exact)
value-parts = It is the sum of { $count } parts: { $values }
value-mean = Mean: { $mean }
value-temperature = Temperature: { $temperature }
value-no-temperature = Temperature: none. The value is a number, so nobody gains by moving here.
value-written = The thermograph is in { $file }.
value-bad-extension = a thermograph is drawn as SVG, so { $file } has to end in .svg
values-wins-anyway = { $player } wins, whoever moves first.
values-fuzzy = Whoever moves first wins.
values-zero = Whoever moves first loses.
thermograph-title = Thermograph of { $value }
thermograph-tax = tax on each move
thermograph-good-for = good for { $player }
thermograph-wall = { $player } moves first
thermograph-top = mean { $mean }, temperature { $temperature }

## Sums

values-summary = Each independent part has a value, and the sum of the values tells who wins.
values-lesson = No move touches two parts of the position, so each part has a value of its own, and the values add up. A number counts spare moves: `1` is one for { $left }, and `-1` is one for { $right }. A part where both want to move is written `{"{"}A | B{"}"}`: { $left } can turn it into `A`, and { $right } into `B`. `*` is `{"{"}0 | 0{"}"}`, one move that either can take. { $left } wins a sum above 0 and { $right } one below 0, whoever starts. At exactly 0 the player to move loses, and in any other case that player wins.
values-here =
    { $count ->
        [one] This position is one part, worth { $sum }.
       *[other] The { $count } parts here are worth { $values }. Their sum is { $sum }.
    } { $outcome }
explain-values = The values of the parts
explain-column-value = Value
explain-column-temperature = Temperature

## Tables and formulas

table-value = Value
table-caption-of-values = { $value } at { $ranges }, where positive values are good for { $left } ({ $certainty })
table-temperature = Temperature
table-no-temperature = a number, which has no temperature
page-value = Value
page-temperature = Temperature
values-no-number = a formula needs values that are numbers, but { $position } is worth { $value }
values-table-instead = `whowins table --of value` and `whowins value` show the values
    .page = the map shows the values
values-conjectured = conjectured, not proved
values-signs-evidence = conjectured, not proved: right at the { $count } smallest positions, of up to { $longest } items
values-signs-meaning = `signs` counts + for true and - for false: 1 for each item until the sign first changes, and from there on 1/2, 1/4, 1/8 and so on
values-no-certificate = a formula for values is only conjectured, so there is no proof to write

## Emitted code

emit-worth-number = The value of a board: positive is good for { $player }.
emit-simplest = The simplest number strictly between two, in units of 2^-{ $places }. If there is none, the value is no such number, and the program stops.
emit-numbers = Each board is worth a number, and the sign of their sum tells who wins. The smallest boards all are; if a larger one is not, the program stops with an error.
