## The answer

help-explain = 讲解原因：给出必胜策略，或从递归推到 DP 表
help-markdown = 输出带 TeX 公式的 Markdown
explain-answer = 结论
explain-result = 局面 { $position }，{ $player } 先手：{ $result }（{ $certainty }）。
explain-draw = 平局
explain-scores = 双方都走最优时，{ $first } 得 { $own } 分，{ $second } 得 { $other } 分。
explain-formula-proved = 下面的公式已{ $scope }证明：
explain-formula-exact = 下面的公式是精确结果，已逐一验证 `given` 范围内的全部初始局面：
explain-formula-conjectured = 下面的公式仅为猜想：它符合 { $count } 个局面的打表结果，但没有证明。
explain-no-short-formula = 这个游戏已{ $scope }解出，但没有找到简短的公式。
explain-assuming = 以下策略是在 { $condition } 的前提下证明的。
explain-left-out = 这部分内容超出了限制，已略去。换一个小一些的局面，或放宽时间限制，就能看到。
explain-cut-short = 时间上限已到，本页的内容可能不全。时间更充裕时也许能给出更多。

## How the game ends

explain-goal = 目标局面
explain-end = 终止条件
explain-ending = 一旦 { $condition }，游戏立即结束：{ $outcome }。
explain-goals = 这些目标局面可以写成 { $family }，其中 { $range }。
explain-finish = 走 { $effects } 时，若 { $condition }，游戏结束：{ $outcome }。
explain-no-move = 轮到的一方无法操作时，{ $outcome }。
explain-endless = 如果对局永不结束，{ $outcome }。
explain-named-wins = { $player } 获胜
explain-to-move-wins = 该走的一方获胜
explain-to-move-loses = 该走的一方判负
explain-mover-wins = 走这一步的人获胜
explain-mover-loses = 走这一步的人判负
explain-drawn = 算作平局

## Strategies

explain-losing = 必胜态与必败态
explain-losing-are = 一个局面是必败态（轮到谁走谁输），当且仅当
explain-losing-leaves = 从必败态出发，无论怎么走都到不了另一个必败态。
explain-losing-enters = 其余局面都是必胜态：只要还能走，就有一步能走到必败态。
explain-losing-so = 这两点都已证明，并且对局一定会结束。所以必胜的一方只要每次都把必败态留给对手。
explain-losing-so-or-finish = 这里把直接获胜的一步也算作走到必败态，直接判负的一步则不算。这两点都已证明，并且对局一定会结束。
explain-strategy = { $player } 的必胜策略
explain-replies = 在后手必胜的局面里，{ $player } 只需跟着 { $opponent } 的操作应对：
explain-reply = { $opponent } 走 { $effects }，{ $player } 就走 { $reply }。
explain-replies-proved = 已经证明：只要游戏还没结束，这样的应手一定合法，而且走完仍是 { $player } 必胜的局面。
explain-replies-unless-goal = 如果 { $opponent } 自己走到了目标局面，或以别的方式结束了游戏，{ $player } 就已获胜，不必再应。已经证明：除此之外，这样的应手一定合法，而且走完仍是 { $player } 必胜的局面。
explain-repeat = 若开局时 { $condition }，先手 { $player } 只要还能走 { $play }，就一直这样走。
explain-repeats-proved = 等到不能这样走时，{ $player } 随便怎么走都能赢。无论对手如何应对，这一策略都已证明成立。
explain-one-move = 轮到 { $player } 且处于必胜态时，走 { $play } 一定合法，并能保持必胜。这一点已经证明。
explain-preferences = 轮到 { $player } 且处于必胜态时，按下面的顺序选第一个合法的操作，就能保持必胜。这一点已经证明。
explain-effects = { $effects }
explain-any-amount = { $effects }（取值任选）

## The invariant

explain-invariant = 不变量
explain-round = 不论对手怎么走，一来一回合起来都是 { $effects }。
explain-kept = 每个回合前后，{ $form } 保持不变。
explain-fixes-goal = 在目标局面上有 { $equation }。因此开局就定下了 { $player } 能够奔向的唯一目标。
explain-meanings = 各个条件的含义
explain-means = { $condition } 是说{ $meaning }。
explain-means-exists = 这个目标确实存在，即 { $range }
explain-means-whole = 解出的 { $index } 是整数
explain-means-ahead = 还没有越过这个目标，即 { $ahead }
explain-no-goal = 此时 { $invariant }，没有哪个目标局面取这个值。
explain-own-goal = 此时 { $invariant }，所以 { $index }，目标是 { $goal }。{ $place }
explain-goal-here = 当前局面本身就是目标。
explain-goal-behind = 它已经被越过，再走只会越来越远。
explain-goal-missed = 按回合走下去会恰好跨过它。
explain-goal-ahead = 它还在前方，再走 { $rounds } 个回合即可到达。

## The given position

explain-here = 当前局面
explain-holds = { $condition } 成立。
explain-fails = { $condition } 不成立。
explain-outside-formula = 这个局面不是规则允许的初始局面，上面的公式对它不适用。
explain-over = 游戏已经结束：{ $result }。
explain-moves-winning = 这是必胜态：{ $player } 只要有一步能赢就够了。不能取胜的操作，都列出了对手的破解：
explain-moves-losing = 这是必败态：对手不会配合，无论 { $player } 怎么走，{ $opponent } 都有办法应对。
explain-moves-drawing = { $player } 没有必胜的操作，但可以保持不败：
explain-more-moves = 可选的操作较多，这里只列出了一部分。
explain-ends-game = （游戏结束）
explain-moves-again = （不换人）
explain-column-own = { $player } 的操作
explain-column-result = 结果
explain-column-reply = { $player } 的应手
explain-line = 一条最优对局
explain-column-turn = 步数
explain-column-player = 玩家
explain-column-move = 操作
explain-column-gain = 得分
explain-column-position = 局面
explain-line-ends = 至此游戏结束，{ $result }。
explain-line-repeats = 这个局面之前出现过，对局可以这样一直循环下去。
explain-line-goes-on = 对局还在继续，后面从略。
explain-small = 小规模打表
explain-small-key = 下表是 { $player } 先手时的胜负：
explain-letter-won = 胜
explain-letter-lost = 负
explain-letter-drawn = 平
explain-grundy-short = SG

## Sums

explain-sums = SG 值与异或和
explain-sums-rule = 一个子游戏的 SG 值，是它所有后继的 SG 值中没有出现的最小非负整数（mex）；多个子游戏合起来，SG 值是各自的异或和。由 SG 定理，异或和为 0 的局面是必败态，其余都是必胜态。所以必胜策略就是每一步都把异或和变成 0。
explain-xor = 异或和
explain-column-board = 子游戏
explain-column-grundy = SG 值
explain-column-binary = 二进制
explain-xor-wins = 异或和不为 0，先手必胜：在第 { $number } 个子游戏 { $board } 上操作，把 SG 值从 { $value } 变成 { $target } 即可。按 SG 值的定义，更小的值总能一步走到。
explain-xor-loses = 异或和为 0，后手必胜：先手不论怎么走都会改变一个子游戏的 SG 值，异或和不再为 0，后手再把它变回 0。
explain-misere-all-fickle = 此时全部子游戏都是反转的，异或和为 { $xor }，所以 { $result }。
explain-misere-not-all-fickle = 此时有子游戏不是反转的，异或和为 { $xor }，所以 { $result }。

## The recursion of a scoring game

explain-recursion = 递归式
explain-two-functions = 设 { $own } 为从这个局面起先手能得的分，{ $other } 为后手能得的分。每走一步，先后手互换：
explain-margin-function = 设 { $own } 为从这个局面起的分差，即先手得分减去后手得分。换人走时，分差要变号：
explain-guard = 只有 { $condition } 时才能操作。
explain-ranges = 只考虑走完后仍满足 { $ranges } 的操作。
explain-replaced-item = { $sample } 表示把列表中的一项换掉之后得到的列表。
explain-payoff = { $player } 得 { $amount } 分，对另一方的分差则记为负
explain-no-payoff = 函数值为 0
explain-total-fixed = 能取 min，是因为无论怎么走，两人的得分之和都固定：自己拿得最多，就等于留给对手最少。总分不固定时，应改用分差来递推。
explain-total-varies = 两人的得分之和随操作而变，自己拿得最多并不等于留给对手最少，所以这里对分差递推。

## From the recursion to a table

explain-why-table = 为什么要用表
explain-calls = 不算已结束的局面，直接递归要调用 { $calls } 次，而不同的局面只有 { $positions } 个。用一张表，每个局面就只需算一次。
explain-no-repeats = 直接递归时，未结束的局面（共 { $positions } 个）各只遇到一次，所以对这组输入，用表省不了计算。
explain-number = { $number }
explain-at-least-power = 至少 10^{ $power }
explain-too-large = 这组输入的局面太多，无法统计，也画不下。换一组小的输入就能看到表格。
explain-smaller-game = 这组输入的局面太多，无法逐一统计。下面的计数、边界和顺序，都以对局后期可能出现的局面 { $position } 为例。
explain-steps = 四步改成动态规划
explain-base = 边界：{ $place }，在这里走一步游戏就结束。{ $values }
explain-base-diagonal = 对角线 { $equation }
explain-base-where = 满足 { $equation } 的格子
explain-base-last = 最后的那些局面
explain-base-values = 此时 { $values }。
explain-base-best-gain = 此时 { $own } 就是最优的那一步带来的得分。
explain-order-diagonal = 填表顺序：按 { $form } 从小到大，一条对角线一条对角线地填。每走一步它都会变小，所以要用的格子总是已经填好。
explain-order-rising = 填表顺序：按 { $form } 从小到大。每走一步它都会变小，所以要用的格子总是已经填好。
explain-order-falling = 填表顺序：按 { $form } 从大到小。每走一步它都会变大，所以要用的格子总是已经填好。
explain-order-none = 填表顺序：没有找到简单的顺序，交给记忆化搜索即可。
explain-reads = 依赖关系：每个格子依赖{ $cells }。
explain-reads-other = 依赖关系：每个格子依赖另一张表里{ $cells }。
explain-and = { $one } 和{ $other }
explain-cell = 格子 { $cell }
explain-cells = 所有格子 { $cell }（{ $loops }）
explain-cell-below = 下方的格子 { $cell }
explain-cell-above = 上方的格子 { $cell }
explain-cell-left = 左边的格子 { $cell }
explain-cell-right = 右边的格子 { $cell }
explain-answer-cell = 答案：{ $answer }。
explain-answer-cell-general = 答案：在格子 { $cell } 里，本例为 { $answer }。
explain-steps-checked = 边界和填表顺序已在上面统计的每个局面上逐一验证。
explain-tables = 填好的表
explain-tables-abridged = 整张表太大，这里只画出从 { $position } 开始的对局用到的部分。
explain-table-key = 方括号标出了最优对局经过的格子。
explain-tables-key = 方括号标出了最优对局经过的格子，每走一步就换到另一张表。

## Costs

explain-costs = 各种写法的代价
explain-column-style = 风格
explain-column-form = 写法
explain-column-work = 计算量
explain-column-memory = 空间
explain-form-recursion = 暴力递归
explain-form-memo = 记忆化搜索
explain-form-table = 一次开好的 DP 表
explain-form-rolling = 滚动数组
explain-form-linear = 线性做法
explain-cost-calls = { $count } 次调用
explain-cost-moves = { $count } 次转移
explain-cost-pass = 扫描一遍
explain-cost-stack = 递归栈
explain-cost-memo = { $count } 条记录，外加递归栈
explain-cost-cells = 用到 { $count } 个格子
explain-cost-row = 一个栈
explain-rolling = 每走一步，{ $form } 至多变化 { $reach }，更早算出的格子可以覆盖掉。
explain-emit = { $command } 可以把其中每一种写成程序。

## Cycles with scores, and sums that one board ends

explain-never-ends = 双方都最优时，对局永不结束。
explain-margin-alone = { $first } 的得分减去 { $second } 的得分是 { $margin }。
explain-cycles = 环
explain-cheapest-first = 对局可能回到先前的局面，因此无法按某个顺序填表。但每次得分都对 { $favoured } 有利，而且 { $favoured } 最希望对局永不结束。所以像 Dijkstra 算法那样从终局倒推，每次确定 { $favoured } 所得最少的局面：轮到 { $other } 时，最先确定的那个后继就是答案；轮到 { $favoured } 时，要等所有后继都确定。始终无法确定的局面，对局永不结束。
explain-sudden-sums = 一个子游戏就能结束整局游戏，所以先看能否立即获胜。若不能，那么让对手立即获胜的操作与无路可走一样糟，可以把它们删去。剩下的就是普通的游戏和：每个子游戏的值是其剩余操作到不了的最小非负整数，这些值的异或和不为 0 时，行动方恰好必胜。
explain-both-stuck = 无法操作的一方跳过。双方都无法操作时，{ $outcome }。
explain-moves-all-win = 下面每一种操作都能让 { $player } 获胜。
explain-scores-stand = 对局可能永不结束，此时已得的分数保持不变。循环中的操作没有得分，所以在彼此可达的一组局面中一直停留的价值为 0。把这些局面的值都设为 0，反复套用递推式直到不再变化：能强行走出去并获得更好结果的一方就会这样做。
explain-wish = { $large } 希望结果尽量大，{ $small } 希望结果尽量小；单词和列表按字典序比较。因此轮到 { $large } 时，局面的值是各操作结果中最大的，轮到 { $small } 时是最小的。
explain-the-result = 结果为 { $value }
explain-in-words = 读作：{ $words }。
explain-part = 此处 { $part } 为 { $value }。
explain-evidence = 就目前而言，{ $evidence }。
