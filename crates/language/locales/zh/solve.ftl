## Help

help-whowins = 根据规则求解双人博弈，找出公式并加以证明
help-examples = 试一试：whowins formula fraction
help-solve = 判断局面的胜负，给出最优操作和一条最优对局
help-judge = 读入评测数据，输出答案
help-games = 列出内置游戏，或输出其中一个的规则
help-game = .game 文件，或内置游戏的名字
help-games-name = 要输出规则的游戏
help-position = 例如 `p=10 q=14`、`10 14`、`cards=70,100,1,4` 或 `n=3 + n=4`；默认使用规则里的 example
help-input = 评测输入文件；默认读标准输入
help-json = 输出一个 JSON 对象
help-language = 提示信息的语言；默认跟随系统
help-method = `search` 不使用证明和定理；`reference` 是最朴素的求解器
help-conjecture = 搜索不到时，允许使用未经证明的公式
help-time-limit = 超过这么多秒就放弃 [默认：10]
help-memory-limit = 内存超过这么多 MB 就放弃 [默认：1024，系统有上限时更小]
help-threads = 线程数 [默认：全部核心]

## The command line

bad-arguments = 命令行参数有误：{ $cause }
bad-seconds = 请给出一个正的秒数
no-such-game = `{ $name }` 既不是文件，也不是内置游戏
cannot-read = 无法读取 `{ $file }`：{ $cause }
cannot-write = 无法写出结果：{ $cause }
games-footer = 运行 `whowins games 名字 > my.game`，即可在它的规则上修改。
progress-known = 正在搜索 { $bar }，约剩 { $eta }
progress-unknown = { $spinner } 正在搜索：已有 { $count } 个局面

## Solving

conjecture-hint = 加上 `--conjecture`，可以用这个未经证明的公式作答
    .page = { "" }
method-hint = 去掉 `--method`，还可以用证明和定理作答
    .page = { "" }
solve-position = { $position }，{ $player } 先手
solve-answer = { $result }（{ $certainty }）
scope-every-size = 对任意规模
scope-where = 在 { $premises } 的前提下
solve-wins = { $player } 必胜
solve-wins-by = { $player } 获胜：{ $more } 比 { $less }，多 { $margin } 分
solve-tie = 平局：双方各得 { $score } 分
solve-draw = 平局
solve-by-theorem = 已{ $scope }证明，规则满足定理的条件
solve-by-proof = 已{ $scope }证明
solve-by-search = 精确结果，由搜索得到
solve-by-conjecture = 仅为猜想，未经证明
solve-grundy = SG 值：{ $value }
solve-over = 游戏已经结束。
solve-every-move-loses = { $player } 无论怎么走都会输。
solve-no-move-found = 在限制之内没有找到最优操作。
solve-best-moves = 最优操作：{ $moves }
solve-line = 一条最优对局：
solve-wins-endless = { $player } 胜，因为对局永不结束
solve-wins-by-margin = { $player } 胜，领先 { $margin } 分

## What is within reach

forecast-fits = 据估算，在当前限制内搜索大约能做到 { $position }
largest-tried = 把局面逐步缩小后简短试算，能解出的最大一个是 { $position }，用时 { $seconds } 秒
conjecture-on-offer = 猜想（与 { $count } 个小局面相符，未经证明）：{ $claim }
table-on-offer = `whowins table` 可以画出小规模的局面，也许能看出规律
    .page = { "" }

## Completions

help-completions = 输出用于补全命令和选项的 shell 脚本
help-shell = 要加载该脚本的 shell
long-needs-proof = 有数字超过 64 位，而没有关于胜者的证明能覆盖它
long-needs-proof-hint = `whowins formula` 会显示这个游戏已证明的公式
    .page = { "" }
solve-result = 结果为 { $value }
help-usage = 用法：
help-commands = 命令
help-arguments = 参数
help-options = 选项
help-help = 显示帮助
help-version = 显示版本
help-help-command = 显示本帮助，或某个命令的帮助
