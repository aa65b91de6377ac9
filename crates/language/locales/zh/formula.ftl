## Help

help-formula = 找出公式并加以证明
help-params = 要固定的参数，如 `k=3`；其余参数保持为符号
help-of = 要描述的量（`move` 是最佳操作，`value` 是局面的值）；默认为胜者，计分游戏中为分差
help-smtlib = 把待验证的证明条件写入此文件，交给外部求解器复核
help-check = 证明或推翻一个断言，或找出让程序出错的输入
help-claim = 例如 "Bob wins iff n % 4 == 0"

## Formulas

formula-proved = 已{ $scope }证明：{ $numeration }下的自动机通过了归纳验证，状态数不超过 { $states }
formula-only-automaton = 已{ $scope }证明，结论是一个自动机（{ $numeration }）；未能证明有简短的公式与之等价
formula-unproved = 下面的公式在试过的 { $count } 个局面上都与之相符，但公式本身未经证明：
formula-reduced = 已{ $scope }证明，步骤如下：
formula-name-taken = 等号左边的 `{ $name }` 指结果。规则里另有同名的量，改名之后 `check` 才能读懂这个公式。
formula-repeated = 一个周期：{ $values }
formula-conjectured = 仅为猜想，未经证明：由 { $fitted } 个局面拟合得到，又在另外 { $confirmed } 个局面上成立
conjecture-used = 答案来自猜想，它符合 { $count } 个局面，但未经证明：{ $claim }
conjecture-nothing-fits = 没有猜想：没有简短的公式符合小规模的局面
conjecture-too-dear = 没有猜想：拟合与检验所需的计算超出了分给它的份额
conjecture-unreached = 没有猜想：小规模的局面都小于第 { $line } 行的 `{ $number }`，看不出这条规则的作用
conjecture-unlike-sample = 没有猜想：有公式符合小规模的局面，但这里触发了那些局面从未触发的规则，或不满足 `given`、`start`
numeration-base = { $base } 进制
numeration-zeckendorf = 齐肯多夫表示（斐波那契进制）
numeration-places = 位权为 { $places }, … 的进位制
automaton-about = 它有 { $states } 个状态，从最高位起同时读入 { $tracks } 的各位，恰在 `{ $accepts }` 时接受。
automaton-members = 它接受的一些最小的取值：{ $members }
automaton-table = 转移表如下；从状态 1 出发，`*` 为接受状态，`-` 表示拒绝：
automaton-in-json = 转移表太大，这里不列出；JSON 输出中有完整的表。

formula-no-such-value = `{ $name }` 不是 winner、grundy、margin、first_score、second_score 之一
formula-no-grundy = 这个游戏没有 SG 值：SG 值要求双方操作相同、不计分、不会提前结束，且无法行动者判负
formula-no-scores = 这个游戏没有 `{ $name }`：规则里既无 `gain` 也无 `payoff`
formula-not-a-param = `{ $name }` 是状态变量，而只有参数可以固定
formula-use-solve = 求单个局面的结果请用 `whowins solve`
    .page = { "" }
formula-not-found = 没有找到公式
formula-fix-params = 可以试着固定参数，如 `{ $sample }`
    .page = 勾选上方的选项，把参数固定为当前的值
formula-search-instead = `whowins solve` 和 `whowins judge` 仍可通过搜索给出答案
    .page = “讲解”“对弈”和“评测”仍可通过搜索作答
unproved-unsupported = 无法归纳：证明器只能处理由加减、比较、常数倍和位运算构成的整数规则，这份规则超出了此范围
unproved-may-fail = 无法归纳：规则在取值范围内的某处可能出错（如除以零）
unproved-may-not-end = 无法归纳：证明器未能证明对局一定会结束
unproved-no-pattern = 无法归纳：从打表结果学到的自动机都未能通过证明
smtlib-out-of-reach = 这个证明的条件无法用线性算术写出
smtlib-needs = `--smtlib` 要求胜负有线性公式，且游戏没有平局、循环和分裂；固定参数或许可行
over-rules = `{ $file }` 是规则文件，请给 `{ $option }` 换一个文件

## Claims

check-proved = 已{ $scope }证明
check-exact = 已穷举：在 `given` 范围内的全部 { $count } 个初始局面上成立
check-conjectured = 猜想，未经证明：在试过的 { $count } 个局面上都成立
check-smallest = 不成立（已确证）；最小反例为 { $position }
check-small = 不成立（已确证）；一个较小的反例为 { $position }
check-truth-wins = 该局面下 { $player } 必胜。
check-truth-draw = 该局面下双方最优则为平局。
check-truth-values = 该局面下 { $values }。
check-by-move = { $player } 的操作：{ $name }
check-no-claim = 没有可检查的断言
check-no-claim-hint = 请在游戏名后给出断言，如 "{ $sample }"，或在规则中加一行 `claim`
check-no-positions = 找不到同时满足取值范围和 `given` 的初始局面
formula-one-board = 这是单个子游戏的公式。多个子游戏的 SG 值异或和为 0 时先手必败，见 `--of grundy`。
    .page = 这是单个子游戏的公式。各子游戏 SG 值的异或为 0 时，它们的和必败。
check-one-board = 这只针对单个子游戏，不涉及多个子游戏的和。
range-hint = 证明要覆盖取值范围内的所有值，而 `{ $name }` 没有下界；若它有下界，请声明：`{ $text }`
evidence-numbers = 数值不超过 { $largest }
evidence-lists = 至多 { $longest } 个元素
evidence-lists-and-numbers = 元素至多 { $longest } 个，或数值最大到 { $largest }
evidence-strong = 证据较强，值得提交：与搜索一致（{ $searched }），在搜索够不着的 { $steps } 个局面上，向前推一步也自洽（{ $stepped }）
evidence-fair = 证据一般：与搜索一致（{ $searched }），但更大的局面无法检验。如果错一次代价不大，可以提交
evidence-weak = 证据很弱：搜索够得着的局面太小或太少，不足为凭（{ $searched }）。没有论证之前不要提交
conjecture-too-weak = 没有猜想：`{ $claim }` 与样本吻合，但{ $evidence }
conjecture-contradicted = 没有猜想：`{ $claim }` 在搜索够得着的局面上都成立，但在 { $position } 走一步之后就自相矛盾
conjecture-fails-here = 没有猜想：`{ $claim }` 与小局面吻合，但在这个局面或其附近走一步之后就自相矛盾
conjecture-withdrawn = 回答前面各组数据的猜想，在后面的一组上不成立
conjecture-assumes = 它假定了这份输入所呈现的性质：`{ $line }`
check-contradicted = 该断言在 { $position } 走一步之后就自相矛盾，而这个局面太大，搜索无法给出真值
check-contradicted-hint = 它很可能在这个局面或其某个后继局面上不成立；调大 `--time-limit` 也许能找到具体位置
    .page = 它很可能在该局面或其中某一步之后不成立
clue-losing = { $player } 必败的小局面（{ $names }）：{ $positions }
clue-values = 小局面（{ $names }）的 `{ $value }`：{ $positions }
clue-order = `{ $name }` 的顺序没有影响
clue-near-miss = { $share }% 的局面符合 `{ $claim }`；例外有 { $positions }
move-target-proved = 已证明：必胜的操作就是走完之后满足 `{ $condition }` 的那些
move-target-conjectured = 仅为猜想，未经证明：必胜的操作就是走完之后满足 `{ $condition }` 的那些
move-choice = 仅为猜想，未经证明：只要不是必败，排在最前的最佳操作满足 `{ $claim }`
move-not-found = 没有找到最佳操作的公式
clue-remainder = `{ $name }` 只有除以 { $modulus } 的余数有影响
evidence-unused = 证据很弱：在搜索够得着的局面里（{ $searched }），从未见到第 { $line } 行的规则生效。没有论证之前不要提交
formula-none-short = 这个值无法用本语言写成简短的公式。
