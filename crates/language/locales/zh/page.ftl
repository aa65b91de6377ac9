## The workbench's own words. web/ bundles these files, so `npm run build` must follow a change.

page-games = 游戏库
page-open = 打开
page-save = 保存
page-copy-link = 复制链接
page-other-language = English
page-light = 浅色主题
page-dark = 深色主题
page-close = 关闭
page-copy = 复制
page-copied = 已复制
page-working = 计算中……
page-why = 原因和建议
page-line = 第 { $line } 行
page-offline = 与服务端的连接已断开。内容都还在，重新运行 `whowins serve` 即可继续。
page-too-large = 工作台在这里最多接受 { $megabytes } MB；更大的请用命令行
page-drafts = 我的草稿
page-win-or-lose = 胜负游戏
page-scoring = 计分游戏
page-licenses = 本页所用库的许可证
page-proved = 已证明
page-proved-meaning = 对任意规模都成立。
page-exact = 精确结果
page-exact-meaning = 由穷举搜索得到。
page-conjectured = 仅为猜想
page-conjectured-meaning = 与试过的局面都相符，但没有证明。

## Rules, position and formula

page-rules = 规则
page-position = 局面
page-position-hint = 可输入 1e18 这样的大数
page-reset-position = 恢复示例局面
page-other-boards = 同时进行的其他子游戏
page-other-boards-sample = 更多子游戏：{ $board } + …
page-formula = 公式
page-copy-formula = 复制公式
page-fix-params = 只针对当前的 { $names }
page-automaton = 自动机
page-claim = 你的断言
page-wrong-at = 在 { $names } = { $values } 处不成立
page-show-counterexample = 跳到这个局面

## The map

page-map = 打表
page-moves = 各种操作
page-map-keys = 局面表。方向键移动，回车选定，加号和减号缩放，Home 键回到起点。
page-show = 显示
page-winner = 胜负
page-grundy = SG 值
page-margin = 分差
page-score-of = { $player } 的得分
page-rows = 行
page-columns = 列
page-no-axis = 无
page-wrap = 每行
page-to-move = 轮到
page-player-to-move = 轮到 { $player } 走
page-zoom-in = 放大
page-zoom-out = 缩小
page-home = 回到起点
page-wins = { $player } 必胜
page-wins-by = { $player } 多 { $margin } 分
page-draw = 平局
page-grundy-zero = 0：必败态
page-goal = 目标局面
page-claim-wrong = 断言不成立
page-best-move = 最优操作
page-game-over = 游戏在此结束。
page-more-moves = 还有 { $count } 种操作
page-many-more-moves = 还有很多操作没有列出
page-rules-fail = 规则在此出错
page-missing = 请在“局面”里填上 `{ $names }` 的值，或在规则里加一行 `example`。
page-no-rules = 规则无误后，这里就会显示表格。

## The side panels

page-explain = 讲解
page-steps = 填表
page-one-table = `{ $own }` 是当前行动方最终能领先的分数。
page-two-tables = `{ $own }` 是当前行动方的得分，`{ $other }` 是另一方的得分。
page-abridged = 整局太大，这里只演示从 `{ $position }` 开始的残局。
page-first-step = 第一步
page-step-back = 上一步
page-run = 自动播放
page-pause = 暂停
page-next-step = 下一步
page-last-step = 最后一步
page-move = 操作
page-reads = 依赖
page-worth = 取值
page-ends-game = 游戏结束
page-best-path = 带下划线的格子是最优对局经过的路径。
page-play = 对弈
page-play-as = 你执
page-hint = 提示
page-undo = 悔棋
page-restart = 重新开始
page-your-turn = 轮到你了
page-your-moves = 可选的操作
page-you-win = 你赢了
page-you-lose = 你输了
page-type-move = 或输入其他操作，例如：{ $sample }
page-play-typed = 走这一步
page-play-on-map = 也可以直接点击表中要去的格子。
page-opponent-is-perfect = 对手按最优策略行棋。
page-judge = 评测
page-input = 输入
page-output = 输出
page-paste-input = 把题目的输入粘贴到这里
page-code = 代码
page-target = 语言
page-style = 写法
page-result = 结果：{ $value }
page-style-best = 最优
page-style-recursion = 递归
page-style-memo = 记忆化
page-style-table = 递推表
page-style-rolling = 滚动数组
page-broken-down = 求解器在这个问题上出错了；更小的局面也许可以
page-not-a-number = 这不是 64 位以内的整数，{ $name } 仍为 { $value }。

## Drafts

page-new = 新建
page-new-comment = 每次取 1 到 3 个。请把这几行换成你自己的规则。
page-rename = 重命名
page-delete = 删除
page-confirm-delete = 要删除草稿 { $name } 吗？
page-store-full = 浏览器已没有空间保存这份草稿。请把它保存为文件，或在游戏库中删除一些草稿。

## Boards

page-new-value = { $name } 的新值
page-pick-on = 从这里开始的操作不止一个。请再点一次这里，或点下一处，或从下面选择：
page-cancel = 取消
page-small-losses = { $count } 个小局面中 { $player } 必败的
page-no-small-losses = { $count } 个小局面中没有 { $player } 必败的
page-no-spoilers = 对弈时不显示各操作的胜负。
