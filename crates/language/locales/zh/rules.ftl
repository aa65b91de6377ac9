## Reports

label-error = 错误
label-warning = 警告
label-out-of-reach = 超出能力范围
label-note = 说明
label-hint = 提示
place-in-long-line = { $file }，第 { $column } 列
did-you-mean = 是不是想写 `{ $name }`？
known-names = 这里可以写：{ $names }
write-instead = 请写成 `{ $text }`
choose-another-name = 请换一个名字
keep-one = 只保留一处即可

## Files

not-text = `{ $file }` 不是任何已知编码的文本
not-text-hint = 请另存为 UTF-8 编码的纯文本
file-too-large = `{ $file }` 超过了 { $megabytes } MB 的上限
too-deep = 表达式的嵌套超过了 { $limit } 层
too-deep-hint = 很长的式子可以改用列表或循环：`x in [1, 3, 4]`、`sum(… for i in …)`
rules-too-large = 展开所有 `let` 之后，规则超过了 { $limit } 个语法单元
rules-too-large-hint = 写在 `move` 或列表里的 `let` 子句只计算一次，不会展开
too-many-names = 规则中的名字超过了 { $limit } 个
too-many-names-hint = 请把同类的值放进一个列表

## Tokens

unknown-character = 这里不能出现 `{ $character }`
no-caret = 没有 `^` 这个运算符
no-caret-hint = 乘方写作 `10**9`，异或写作 `a xor b`
no-double-slash = 没有 `//` 这种写法
no-double-slash-hint = `/` 本身就向下取整；注释以 `#` 开头
semicolon-hint = 每行写一条语句；一步操作的多个效果用逗号隔开
dot-hint = 范围写作 `1..n`，列表长度写作 `len(xs)`
fractional-number = 只能使用整数
fractional-number-hint = 可以两边同乘：`a > 1.5*b` 写成 `2*a > 3*b`
number-too-large = 这个数超出了 128 位整数的范围
unclosed-text = 这个字符串缺少右引号
unclosed-text-hint = 请在同一行用 `"` 结束
bad-character = 单引号里只能有一个字符
bad-character-hint = 更长的字符串请用双引号：`"YES"`
misplaced-prime = `'` 要紧跟在名字后面
misplaced-prime-hint = 操作之后的元素写作 `xs'[i]`
unknown-escape = 无法识别这个转义
unclosed-brace = 这个 `{"{"}` 没有闭合
escape-hint = 可用的转义有 `\n`、`\t`、`\\`、`\"`、`\{"{"}` 和 `\{"}"}`

## Grammar

expected = 这里应当是{ $expected }，实际却是{ $found }
quoted = “{ $text }”
the-end-of-the-statement = 语句的结尾
a-name = 一个名字
a-player = 获胜者的名字
a-statement = 一条语句
a-quoted-text = 双引号括起的字符串
an-expression = 一个表达式
an-outcome = 一种结局
an-effect = 操作的效果
list-or-text = “list”或“text”
reserved-word = `{ $name }` 是关键字，不能用作名字
unknown-statement = 没有以 `{ $name }` 开头的语句
repeated-statement = `{ $name }` 写了两次
indent-hint = 这一行有缩进，会被当作上一条语句的续行；请去掉缩进
multiplication-hint = 乘号不能省略：`3*p`
equality-hint = 判断相等请写 `==`
conditional-hint = 条件表达式写作 `if C then A else B`
slice-hint = 切片写作 `xs[a..<b]`；要包含 `b` 则写 `xs[a..b]`
lose-hint = 请写出获胜的一方：`win opponent if …`
ending-hint = 请写 `win 名字 if 条件`；无法操作时的结局写作 `no move: win 名字`
move-hint = 操作先写子句，再写冒号和效果：`move for k in 1..3 if k != n: n -= k`
effect-hint = 效果可以是 `x = E`、`x += E`（以及 `-=`、`*=`、`/=`、`%=`）、`gain E`、`remove xs[i]`、`again`、`win`、`lose` 和 `split`
split-hint = 请写成 `split {"{"}n = a{"}"} {"{"}n = n - a{"}"}`，所有改动都放在花括号里
input-hint = 开头应为 `input:`、`input cases:`、`input repeat t:`、`input until eof:` 或 `input until n == 0:`
two-players = 游戏必须恰好有两名玩家
two-players-hint = 请写 `players Alice, Bob`，写在前面的是先手
shared-range = 这个范围只作用于 `{ $ranged }`，`{ $bare }` 没有范围
shared-range-hint = 请给 `{ $name }` 单独写范围，或者另起一行声明
value-in-declaration = 声明里不能写初值
value-in-declaration-hint = 请另起一行写 `start { $name } = …`
not-a-range = 这不是一个范围
not-a-range-hint = 范围写作 `0..9`（含 9）或 `0..<9`（不含 9）；声明里还可以写 `0..`

## Names

unknown-name = `{ $name }` 没有声明
unknown-player = `{ $name }` 不是玩家的名字
name-taken = 名字 `{ $name }` 已被占用
hidden-name = 这里的 `{ $name }` 会遮蔽另一个同名的 `{ $name }`
declare-first-hint = 请先用 `state { $name }` 或 `param { $name }` 声明
not-here = 这里不能使用 `{ $name }`
bound-hint = 范围的两端只能用参数；其他限制请写在操作的 `if` 里
prime-hint = `{ $name }'` 是操作之后的值，只能用在 `gain`、`again if`、`win if` 和 `lose if` 里
prime-on-constant = `{ $name }` 不会被操作改变，后面不能加 `'`
count-hint = `{ $name }` 只是输入里的计数；要在规则中使用，请声明 `param { $name }`
outputs-only-hint = 它只能出现在 `output` 要输出的值里，且 `after` 不能嵌套
result-hint = 求解结果只能用于 `claim`，以及 `output` 的值和 `if` 子句
no-scores = 只有含 `gain` 或 `payoff` 的游戏才有得分
no-grundy-values = 要有 SG 值，双方的操作必须相同，不含 `again`、得分和提前结束，且无法操作者输
recursive-let = `{ $name }` 的定义用到了它自己
recursive-let-hint = `let` 不能递归；通常可以改用 `sum(… for i in 1..n)` 这样的循环
argument-count = `{ $name }` 需要 { $wanted } 个参数，这里给了 { $given } 个
not-callable = `{ $name }` 不是函数
not-callable-hint = 取元素写作 `{ $name }[i]`，乘法写作 `{ $name } * (…)`
start-order = `{ $name }` 在得到初值之前就被使用了
start-order-hint = 请先给它赋值，再写用到它的值

## Types

type-integer = 整数
type-boolean = 条件
type-character = 字符
type-player = 玩家
type-list = 整数列表
type-text = 字符串
type-booleans = 条件列表
single-quotes-hint = 字符要用单引号：`'a'`
double-quotes-hint = 字符串要用双引号，如 `"a"`；`[c]` 可以把字符变成字符串
digit-hint = `c - '0'` 是数字字符对应的数值
count-matches-hint = 计数请写 `count(x > 0 for x in xs)`
open-range = 这个范围必须写出两端
open-range-hint = 请写成 `1..n`；只有声明和切片可以省略一端
bad-list-item = 列表里不能放{ $found }

## Moves and outcomes

no-moves = 游戏里没有任何 `move`
not-state = 操作不能改变 `{ $name }`
not-state-hint = 请用 `state { $name }` 声明
written-twice = `{ $name }` 被赋值了两次
written-twice-hint = 一步操作的各个效果同时发生，请把两处合并
split-not-alone = `split` 必须是这步操作唯一的效果
not-a-sum = 这个游戏不能拆成多个子游戏
decided-in-scoring-game = 得分游戏只按得分定胜负
bad-endless = 永不结束的对局既没有“轮到谁”，也没有得分
endless-hint = 请写 `endless: draw` 或 `endless: win 名字`
stuck-scorer = 一方无法操作时，另一方可能还能得分
old-value = 这里的 `{ $name }` 是操作之前的值
old-value-hint = 操作之后的值是 `{ $name }'`；如果确实要用旧值，请把这个效果写在前面
limit-as-range = 操作只会减小 `{ $name }`，而这个范围使它永远到不了 0
limit-as-range-hint = 范围是游戏规则的一部分；这里请写 `0..`，题面的数据范围写在 `given` 里

## Formats

not-yet-read = 输入还没有读到这个值
not-yet-read-hint = 请在 `input` 里先读入它
not-readable = `{ $name }` 是玩家或 `let` 的名字，不能从输入读入
declare-list-hint = 请用 `param { $name }: list` 或 `state { $name }: list` 声明
list-needs-length = 读入列表时要给出长度
list-needs-length-hint = 请写成 `n { $name }[n]`
integer-with-length = `{ $name }` 是一个整数，不是列表
integer-with-length-hint = 请声明 `{ $name }: list`；如果是多个子游戏，写作 `boards({ $name })[n]`
param-in-board = 参数 `{ $name }` 是所有子游戏共用的
param-in-board-hint = 要让每个子游戏各有一份，请声明为 `state`
read-twice = `{ $name }` 被读入了两次
unread-count = 从输入读入了 `{ $name }`，但它没有声明，也没有被用到
skip-hint = 要跳过一项，请写 `_`
rows-need-lengths = 二维列表需要两个长度
rows-need-lengths-hint = 请写 `{ $name }[n][m]`；若每行以自己的长度开头，写 `(k { $name }[k])[n]`
not-rows = `{ $name }` 不是二维的
not-rows-hint = 请声明为 `{ $name }: list of list` 或 `{ $name }: list of text`

## Lists

type-rows = 二维列表
type-words = 字符串列表
declaration-hint = 声明的写法：`n`、`n in 0..`、`xs: list`、`xs: list of 0..9`、`s: text`、`grid: list of list`、`words: list of text`
list-too-deep = 列表最多嵌套两层
bad-list-item-hint = 列表的元素可以是整数、字符、条件、整数列表或字符串
zero-or-one = 0 或 1
numbering-hint = `xs: list from 1` 表示下标从 1 开始

## Kinds of game

outcome-hint = 结局可以是 `win 名字`、`win to_move`、`win opponent`、`draw`、`NAME maximises VALUE`、`NAME minimises VALUE`、`payoff 分数` 或 `higher score wins`
pass-hint = 请写 `no move: pass`；要说明双方都无法行动时的结局，写 `no move: pass, then draw`
not-a-sum-hint = 多个子游戏的和不能计分、不能跳过，也没有 `win` 或 `lose` 效果；若一个子游戏就能结束游戏，写 `win opponent if … on any board`
decided-in-scoring-game-hint = 请用 `payoff 分数 if …` 结束；若要保留这一行，请说明何时按得分定胜负：`no move: higher score wins`
stuck-scorer-hint = 加上 `no move: pass` 让另一方继续，或加上 `no move: payoff 0` 就此结束
endless-scoring = 无尽的对局没有得分
endless-scoring-hint = 写成 `endless: scores stand`；若某位玩家认为无尽对局好过任何得分，则写 `endless: win NAME`
payoff-with-lead = 含有 `higher score wins` 的游戏不能用 `payoff`
payoff-with-lead-hint = 请在结束游戏的那一步里用 `gain` 加分
lead-hint = `lead` 是先手得分减后手得分，只能由 `gain` 改变
gain-reads-new-items = 有 `higher score wins` 时，`gain` 不能读取它在行动之后的值
gain-reads-new-items-hint = 请用行动之前的值来写分数
no-scores-with-lead = 含有 `higher score wins` 的游戏只求胜负，没有确定的最终得分；请改用 `winner`
margin-only = 含有 `endless` 的计分游戏只有 `margin`，没有各自的得分
never-endless = 它只用于含有 `endless` 的计分游戏；其他游戏请看 `winner`
no-turns = 只有不计分且没有 `endless: win` 的游戏才有最优对局的步数
chosen-hint = `after({ $name })` 是它在最佳操作中的值
joined-output-not-alone = 用 `sep` 连接各组数据的输出必须是唯一的 `output`
result-in-winning = `winning` 里的每一步都是必胜操作，没有可读取的结果
too-many-statements = 规则超过了 { $limit } 条语句
name-too-long = 这个名字超过了 { $limit } 个字符
file-too-large-hint = 数据应当放在输入里：`whowins judge GAME FILE`
    .page = 数据应放在“评测”的输入里
mixed-numbering = 这里的列表可能从 0 编号，也可能从 1 编号
mixed-numbering-hint = 两个列表要么都声明 `from 1`，要么都不声明
iff-hint = “当且仅当”写作 `iff`：`Bob wins iff n % 4 == 0`；只说一个方向则写 `n % 4 == 0 implies Bob wins`
graph-hint = 写成 `tree on 1..n: edges a b`、`tree on 1..n: parents p` 或 `graph on 1..n: edges a b`，后面可加 `, root r`、`, connected`、`, acyclic`、`, simple`
no-graph = `{ $name }` 需要知道图的边
for-each-hint = 一步改动多个元素要写 `for each`：`a[i] -= 1 for each i in chosen`
for-each-of-whole = `for each` 重复的是对某个元素的改动，而这里没有下标
for-each-of-whole-hint = 写成 `a[i] = … for each i in …`；要累加则写 `x += sum(… for i in …)`
remove-hint = 在操作中用 `remove a[i]` 删去一个元素
until-hint = 在 `input` 中，没有给出长度的数字或单词列表写作 `xs[until eol]` 或 `xs[until eof]`
bad-until = 只有每轮由单个数字或单词组成的列表才能读到行尾或文件末尾
wish-hint = 若一方希望 `result` 尽量大而另一方希望尽量小（也可以是单词或列表），用 `no move: Alice minimises s` 结束对局
wish-not-alone = 含 `maximises` 或 `minimises` 的游戏只由该值决定
wish-not-alone-hint = 所有结局都这样写；或者只用 `gain` 和 `payoff`
wishes-differ = 这里的值的类型或双方的目标与第一处 `maximises` 或 `minimises` 不同
wishes-differ-hint = 所有结局的值须为同一类型，且希望它大的是同一位玩家
wish-cycle-hint = `maximises` 和 `minimises` 要求对局必定结束；改用 `gain` 时，`endless: scores stand` 允许循环
result-only = 对局争夺的是单词、列表或大整数，因此只有 `result`
bad-fold = `fold` 需要一个步骤、若干子句和一个初值
fold-of-starts = `fold` 不能遍历初始局面
fold-of-starts-hint = 先列出结果：`fold(… for x in [grundy for n in 1..m] from …)`
count-call-hint = 写成 `count(x > 0 for x in xs)` 或 `count(xs, item)`；`len(xs)` 是全部元素的个数
big-hint = `given` 和 `big(…)` 中可以使用至多 10,000 位的整数
output-boards-hint = `boards` 也可以作为输出的子句：`output for m in 1..n boards {"{"}heap = a[i]{"}"} for i in 0..<m: winner`
bad-table = `table` 需要一个元素、一个遍历下标的循环和一个初始列表
bad-table-hint = 例如 `table(ways[i - 1] + ways[i - 2] for i in 2..n from ways = [1] * (n + 1))`
unclosed-sample-hint = 请用三个引号 `"""` 结束
sample-hint = 请写成 `sample "输入" gives "输出"`；多行字符串两端用 `"""`
bad-limit = 限制应写成 1 到一百万之间的整数，后跟 `s`、`ms` 或 `MB`
bad-limit-hint = 例如：`limits 1500 ms, 256 MB`
accept-hint = 请写 `accept any best move` 或 `accept any case`
bad-look = 这些变量不能显示为 `{ $look }`
bad-look-hint = 状态中的一个整数可写 `as heap` 或 `as number`，两个整数可写 `as sheet`；列表可写 `as cards`、`as heaps` 或 `as staircase`；多行可写 `as grid`，一维列表则要带上宽度：`show cells, w as grid`；任何变量都可写 `as nothing`
guessed-encoding = `{ $file }` 没有标明编码，已按 { $encoding } 读取
guessed-encoding-hint = 如果出现乱码，请另存为 UTF-8，这样总是可靠的
outside-given = 这个局面不满足 `given` 中的 `{ $condition }`
outside-given-hint = 仍会给出答案，但评测数据中不会有这样的局面
